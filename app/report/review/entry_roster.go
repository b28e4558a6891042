package review

import (
	"cmp"
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// ownStatsKey holds a class's own stats, as in the project file. So one may be called dice or notes.
const ownStatsKey = "stats"

func classEntries(d *project.Design) []entry {
	fields, texts := d.Fields(), d.OwnTexts()
	builtIn, own := fields[:len(project.ClassFields)], d.OwnFields()
	return entriesOf(d.Classes, func(c *project.Class) entry {
		e := entry{name: c.Name, summary: classes.Summary(&d.Roster, c), facts: numbers(builtIn, c)}
		e.add(within(ownStatsKey, "", numbers(own, c)...)...)
		for _, field := range texts {
			e.add(within(ownStatsKey, "", text(field.Key, field.Label, *field.Ref(c)))...)
		}
		e.add(text("tags", "Tags", c.TagList()))
		inPlay := flag("in_play", "In play", !c.Benched)
		if inPlay.gist = "back in play"; c.Benched {
			inPlay.gist = "out of play"
		}
		e.add(text("dice", "Dice", c.Dice), text("curve", "Damage curve", c.Curve),
			text("attack_type", "Attack type", c.AttackType), text("armour_type", "Armour type", c.ArmourType), inPlay)
		e.add(backstage(text("locked", "Locked", strings.Join(d.LockedKeys(c), ", ")), text("notes", "Notes", c.Notes))...)
		e.add(statLimits(fields, c.Limits)...)
		return e
	})
}

func statLimits[T any](fields []project.Field[T], all project.ByStat[project.Limits]) (facts []fact) {
	for _, f := range fields {
		if l := all.Of(project.Stat(f.Key)); l.IsSet() {
			facts = append(facts, limits("limits."+f.Key, f.Quantity, l))
		}
	}
	return facts
}

func rulesEntries(d *project.Design) []entry {
	e := entry{name: "Rules", facts: numbers(project.RuleFields, &d.Rules)}
	e.add(text("order", "Who fires first", lowered(project.Orders[d.Rules.Order].Label)))
	e.add(backstage(flag("true_counters", "True counters", d.Rules.TrueCounters))...)
	e.add(statLimits(d.Fields(), d.Limits)...)
	for stat := range d.Near.All() {
		e.add(backstage(flag("near."+string(stat), d.Field(stat).Label+" may move near today’s", true))...)
	}
	e.add(backstage(
		text("change", "A change is measured", lowered(project.Sizings[d.Rules.Change].Label)),
		text("steer", "Steering", classes.SteeringWords(d.Steering)),
	)...)
	e.add(backstage(text("clock", "Time is counted in", lowered(project.Clocks[d.Rules.Clock].Label)))...)
	for _, rule := range classes.OwnRules(&d.Roster) {
		e.add(text(rule.Key, rule.Label, rule.Value))
	}
	for _, stat := range d.Stats {
		described := fmt.Sprintf("%s, %s, %s by default",
			stat.Title(), lowered(project.StatKinds[stat.Kind].Label), cmp.Or(stat.DefaultShown(), "empty"))
		e.add(backstage(text("stats."+stat.Key, "Stat "+stat.Key, described))...)
	}
	for _, v := range d.Variables {
		span := limits("variables."+v.Key+".range", v.Quantity(), v.Range)
		span.label = "Range of " + v.Key
		e.add(span, limits("variables."+v.Key+".limits", v.Quantity(), v.Limits))
	}
	return []entry{e}
}

func tableEntries(d *project.Design) []entry {
	cell := func(key, label string, c project.TableCell) fact {
		f := fact{key: key, label: label, named: true}
		if c.IsSet {
			f.value = report.Number(c.Value, project.Plain)
		}
		return f
	}
	return entriesOf(d.Tables, func(t *project.Table) entry {
		e := entry{name: t.Name, summary: fmt.Sprintf("%d by %d", len(t.Rows), len(t.Columns))}
		for _, row := range t.Rows {
			for j, column := range t.Columns {
				e.add(cell(row.Heading+"."+column, row.Heading+" against "+column, row.Cells[j]))
			}
		}
		e.add(cell("default", "Any other cell", t.Default))
		return e
	})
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

func encounterEntries(d *project.Design) []entry {
	return entriesOf(d.Encounters, func(e *project.Encounter) entry {
		return entry{name: e.Name, summary: e.Summary(), facts: []fact{
			text("a", "Party", e.SideText(project.Party)), text("b", "Enemies", e.SideText(project.Enemies)),
			text("targeting", "Shots go for", lowered(project.EnemyPicks[e.Targeting].Label)),
		}}
	})
}

func targetID(t project.Target) string {
	return fmt.Sprintln(t.Subject(), "\n", t.Opponent(), "\n", t.Each, t.Measure, t.At)
}

func targetEntries(d *project.Design) []entry {
	return entriesOf(d.Targets, func(t *project.Target) entry {
		clock := d.Rules.Clock
		e := entry{name: classes.TargetName(*t), id: targetID(*t), summary: classes.TargetBand(*t, clock)}
		if q := t.Measure.Typed(clock); t.HasBand {
			e.add(text(q.Key, q.Label, e.summary))
		} else {
			e.add(number(q, t.Measure.ToTyped(clock, t.Value)))
		}
		e.add(number(t.Measure.Tolerance(), t.Tolerance), flag("if_possible", "Only if possible", t.IfPossible))
		return e
	})
}
