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

// builtInRuleFields lists the least damage and the armour scale, unless a damage formula takes their place.
func builtInRuleFields(r *project.Roster) []project.Field[project.Rules] {
	if r.ReadsDice() {
		return project.RuleFields
	}
	return nil
}

// OwnRule is one of the designer's own rules, in words.
type OwnRule struct{ Key, Label, Value string }

// OwnRules lists the turn rules that are not the usual ones, the variables, the formulas, the counters and the effects.
func OwnRules(r *project.Roster) (own []OwnRule) {
	if usual := (project.Rules{}); r.Rules.Turns != usual.Turns {
		own = append(own, OwnRule{"turns", "Who leads is settled", project.TurnRules[r.Rules.Turns].Label})
	}
	if r.Rules.AlternateShots {
		own = append(own, OwnRule{"alternate_shots", "Shots alternate", "yes"})
	}
	if limit := r.Rules.Clock.Quantity(project.TimeLimitField.Quantity); r.Rules.TimeLimit > 0 {
		own = append(own, OwnRule{limit.Key, limit.Label, limit.Format(r.Rules.TimeLimit)})
	}
	for _, v := range r.Variables {
		own = append(own, OwnRule{"variables." + v.Key, v.Key, project.Decimal(v.Value)})
	}
	for _, f := range r.Formulas {
		own = append(own, OwnRule{"formulas." + f.Name, f.Name, f.Text})
	}
	for _, c := range r.Counters {
		own = append(own, OwnRule{"counters." + c.Key, c.Key + " starts at", cmp.Or(c.Start, "0")})
	}
	for _, e := range r.Effects {
		own = append(own, OwnRule{"effects." + e.Name, e.Name, e.Text(r.Rules.Clock)})
	}
	return own
}

// ruleTables lists the bonuses in play, if there are any, and the rules.
func ruleTables(r *project.Roster) []report.Block {
	rules := &report.Table{Columns: []report.Column{{Key: "rule", Heading: "Rule"}, {Key: "value", Heading: "Set to"}}}
	rules.Add(report.Text("Who fires first"), report.Text(project.Orders[r.Rules.Order].Label))
	for _, field := range builtInRuleFields(r) {
		rules.Add(report.Text(field.Label), report.Number(field.Of(r.Rules), field.Unit))
	}
	for _, rule := range OwnRules(r) {
		rules.Add(report.Text(rule.Label), report.Text(rule.Value))
	}
	// The stats have no column for a multiplier that every class leaves at its default.
	if used := r.UsedStats(); slices.Contains(used, project.CritChance) && !slices.Contains(used, project.CritMultiplier) {
		field := r.Field(project.CritMultiplier)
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
	if r.HasOwnRules() {
		parts = append(parts, "the game’s own rules")
	}
	for _, v := range r.Variables {
		parts = append(parts, v.Key+" "+project.Decimal(v.Value))
	}
	for _, field := range builtInRuleFields(r) {
		if v := field.Of(r.Rules); v != field.Default {
			parts = append(parts, strings.ToLower(field.Label)+" "+field.Format(v))
		}
	}
	inPlay := slices.DeleteFunc(slices.Clone(r.Classes), func(c project.Class) bool { return c.Benched })
	var stats []string
	if r.ReadsDice() && slices.ContainsFunc(inPlay, func(c project.Class) bool { return c.Dice != "" }) {
		stats = append(stats, "dice")
	}
	if r.ReadsDice() && slices.ContainsFunc(inPlay, func(c project.Class) bool { return c.Curve != "" }) {
		stats = append(stats, "damage curves")
	}
	for _, stat := range r.FightStats() {
		field := r.Field(stat)
		isUsed := slices.ContainsFunc(inPlay, func(c project.Class) bool { return field.Of(c) != field.Default })
		if isUsed && stat.IsBuiltIn() && !stat.IsPlain() {
			stats = append(stats, strings.ToLower(field.Label))
		}
	}
	if len(stats) > 0 {
		parts = append(parts, strings.Join(stats, ", "))
	}
	return strings.Join(parts, " · ")
}

// OtherStats is what a class has besides the roster's main stats, where it is not the default
// and bears on a fight or is its cost: "Dice 2d6 · Armour 3". It is empty for a plain class.
func OtherStats(r *project.Roster, c *project.Class) string {
	var parts []string
	addText := func(label, text string) {
		if text != "" {
			parts = append(parts, label+" "+text)
		}
	}
	if r.ReadsDice() {
		addText("Dice", c.Dice)
		addText("Damage curve", c.Curve)
	}
	main := r.MainStats()
	for _, stat := range slices.Concat(r.FightStats(), []project.Stat{project.Cost}) {
		field := r.Field(stat)
		v := *field.Ref(c)
		if !slices.Contains(main, stat) && (v != field.Default || stat == project.CritMultiplier && c.CritChance > 0) {
			addText(field.Label, field.Format(v))
		}
	}
	addText("Attack type", c.AttackType)
	addText("Armour type", c.ArmourType)
	addText("Tags", c.TagList())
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
