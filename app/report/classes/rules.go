package classes

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// The tables of what decides a fight besides the classes' stats.
const (
	BonusesID = "bonuses"
	RulesID   = "rules"
)

// listedBonuses is how many bonuses [AlsoDeciding] spells out.
const listedBonuses = 3

// bonusesInPlay lists the bonuses that some class in play deals to some class in play.
func bonusesInPlay(r *project.Roster) []project.Bonus {
	anyInPlay := func(matches func(*project.Class) bool) bool {
		for i := range r.Classes {
			if c := &r.Classes[i]; !c.Benched && matches(c) {
				return true
			}
		}
		return false
	}
	var bonuses []project.Bonus
	for _, b := range r.Bonuses {
		if anyInPlay(b.DealtBy) && anyInPlay(b.TakenBy) {
			bonuses = append(bonuses, b)
		}
	}
	return bonuses
}

// ruleTables lists the bonuses in play, if there are any, and the rules.
func ruleTables(r *project.Roster) []report.Block {
	rules := &report.Table{Columns: []report.Column{{Key: "rule", Heading: "Rule"}, {Key: "value", Heading: "Set to"}}}
	rules.Add(report.Text("Who fires first"), report.Text(project.Orders[r.Rules.Order].Label))
	for _, field := range project.RuleFields {
		rules.Add(report.Text(field.Label), report.Number(field.Of(r.Rules), field.Unit))
	}
	// The stats have no column for a multiplier that every class leaves at its default.
	if used := project.UsedStats(r.Classes); slices.Contains(used, project.CritChance) && !slices.Contains(used, project.CritMultiplier) {
		field := project.CritMultiplier.Field()
		rules.Add(report.Text(field.Label), report.Number(field.Default, field.Unit))
	}
	rules.Add(report.Text("Require true counters"), report.Text(yesNo(r.Rules.TrueCounters)))
	rulesBlock := report.Block{ID: RulesID, Title: "Rules", Caption: "These hold for every fight", Table: rules}

	bonuses := &report.Table{Columns: []report.Column{
		{Key: "attacker", Heading: "Attacker"}, {Key: "defender", Heading: "Defender"}, {Key: "multiplier", Heading: "Multiplier"},
	}}
	for _, b := range bonusesInPlay(r) {
		bonuses.Add(
			report.Text(cmp.Or(b.Attacker, "any of type "+b.AttackType)),
			report.Text(cmp.Or(b.Defender, "any of type "+b.ArmourType)),
			report.Number(b.Multiplier, project.Times),
		)
	}
	if len(bonuses.Rows) == 0 {
		return []report.Block{rulesBlock}
	}
	caption := "Each bonus that matches multiplies the attacker’s damage, after armour"
	return []report.Block{{ID: BonusesID, Title: "Bonuses", Caption: caption, Table: bonuses}, rulesBlock}
}

// AlsoDeciding names what decides the roster's fights besides hit points, damage,
// accuracy and the turn order. It is empty if nothing else does.
func AlsoDeciding(r *project.Roster) string {
	var parts []string
	if bonuses := bonusesInPlay(r); len(bonuses) > listedBonuses {
		parts = append(parts, report.Count(len(bonuses), "bonus", "bonuses"))
	} else {
		for _, b := range bonuses {
			parts = append(parts, BonusName(b))
		}
	}
	for _, field := range project.RuleFields {
		if v := field.Of(r.Rules); v != field.Default {
			parts = append(parts, strings.ToLower(field.Label)+" "+field.Format(v))
		}
	}
	inPlay := slices.DeleteFunc(slices.Clone(r.Classes), func(c project.Class) bool { return c.Benched })
	var stats []string
	if slices.ContainsFunc(inPlay, func(c project.Class) bool { return c.Dice != "" }) {
		stats = append(stats, "dice")
	}
	if slices.ContainsFunc(inPlay, func(c project.Class) bool { return c.Curve != "" }) {
		stats = append(stats, "damage curves")
	}
	for _, stat := range project.UsedStats(inPlay) {
		if stat >= project.PlainStats && stat != project.Cost {
			stats = append(stats, strings.ToLower(stat.Field().Label))
		}
	}
	if len(stats) > 0 {
		parts = append(parts, strings.Join(stats, ", "))
	}
	return strings.Join(parts, " · ")
}

// OtherStats is what a class has besides hit points, damage and accuracy, where it
// is not the default: "Dice 2d6 · Armour 3". It is empty for a plain class.
func OtherStats(c *project.Class) string {
	var parts []string
	addText := func(label, text string) {
		if text != "" {
			parts = append(parts, label+" "+text)
		}
	}
	addText("Dice", c.Dice)
	addText("Damage curve", c.Curve)
	for stat := project.PlainStats; stat < project.StatCount; stat++ {
		field := stat.Field()
		if v := *field.Ref(c); v != field.Default || stat == project.CritMultiplier && c.CritChance > 0 {
			addText(field.Label, field.Format(v))
		}
	}
	addText("Attack type", c.AttackType)
	addText("Armour type", c.ArmourType)
	return strings.Join(parts, " · ")
}

// fixedBonusAdvice names the bonuses that a search could not change, since one of
// them may be why it failed. It is empty if there are none.
func fixedBonusAdvice(r *project.Roster) string {
	var fixed []string
	for _, b := range bonusesInPlay(r) {
		if !b.Limits.IsSet() && b.Multiplier != 1 {
			fixed = append(fixed, BonusName(b))
		}
	}
	if len(fixed) == 0 {
		return ""
	}
	return "Balance changes no bonus that has no limits: " + joinSome(fixed, listedBonuses) + "."
}
