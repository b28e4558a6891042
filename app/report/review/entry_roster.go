package review

import (
	"cmp"
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/app/report/classes"
)

func classEntries(d *project.Design) []entry {
	return entriesOf(d.Classes, func(c *project.Class) entry {
		e := entry{name: c.Name, summary: classes.Summary(c), facts: numbers(project.ClassFields, c)}
		inPlay := flag("in_play", "In play", !c.Benched)
		if inPlay.gist = "back in play"; c.Benched {
			inPlay.gist = "out of play"
		}
		e.add(text("dice", "Dice", c.Dice), text("curve", "Damage curve", c.Curve),
			text("attack_type", "Attack type", c.AttackType), text("armour_type", "Armour type", c.ArmourType), inPlay)
		e.add(backstage(text("locked", "Locked", strings.Join(c.LockedKeys(), ", ")), text("notes", "Notes", c.Notes))...)
		e.add(statLimits(&c.Limits)...)
		return e
	})
}

func statLimits(all *[project.StatCount]project.Limits) (facts []fact) {
	for stat, l := range all {
		if f := project.ClassFields[stat]; l.IsSet() {
			facts = append(facts, limits("limits."+f.Key, f.Quantity, l))
		}
	}
	return facts
}

func rulesEntries(d *project.Design) []entry {
	e := entry{name: "Rules", facts: numbers(project.RuleFields, &d.Rules)}
	e.add(text("order", "Who fires first", lowered(project.Orders[d.Rules.Order].Label)))
	e.add(backstage(flag("true_counters", "True counters", d.Rules.TrueCounters))...)
	e.add(statLimits(&d.Limits)...)
	return []entry{e}
}

func bonusEntries(d *project.Design) []entry {
	return entriesOf(d.Bonuses, func(b *project.Bonus) entry {
		multiplier := project.MultiplierField.Quantity
		damage := number(multiplier, b.Multiplier)
		damage.label = "Damage"
		return entry{
			name:    cmp.Or(b.Attacker, b.AttackType) + " against " + cmp.Or(b.Defender, b.ArmourType),
			id:      strings.Join([]string{b.Attacker, b.AttackType, b.Defender, b.ArmourType}, "\n"),
			summary: multiplier.Format(b.Multiplier) + " damage",
			facts:   []fact{damage, limits("limits", multiplier, b.Limits)},
		}
	})
}

func targetID(t project.Target) string { return fmt.Sprintln(t.Class+"\n"+t.Against, t.Measure) }

func targetEntries(d *project.Design) []entry {
	return entriesOf(d.Targets, func(t *project.Target) entry {
		return entry{
			name: classes.TargetName(*t), id: targetID(*t), summary: classes.TargetBand(*t),
			facts: []fact{number(project.Measures[t.Measure], t.Value), number(t.Measure.Tolerance(), t.Tolerance)},
		}
	})
}
