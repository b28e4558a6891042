package sheet

import (
	"slices"

	"ballast/app/project"
)

// bonusImport is a type chart, merged into a roster's bonuses.
type bonusImport struct {
	*Chart
	Merge
	compared *comparison
}

// bonuses reads a type chart: attack types down the side, armour types along
// the top. A name that is a class's and no type's means that class. A cell of ×1
// adds no bonus and takes away one that has no limits; a blank changes nothing.
func (s *Source) bonuses(o Options, into project.Design, compared *comparison) *bonusImport {
	c, ok := s.typeChart(o)
	result := &bonusImport{Chart: c, Merge: Merge{Roster: cloneRoster(into.Roster)}, compared: compared}
	if ok {
		result.merge()
		c.checkMerge(&result.Merge, into)
	}
	c.finish()
	return result
}

func (s *Source) typeChart(o Options) (*Chart, bool) {
	c, ok := s.chart(o, project.MultiplierField.Quantity)
	if ok {
		c.noteScale(c.notation.guessScale("", c.figures, false), c.header.Cells[0])
		c.readValues(func(row, _ int) bool { return c.Ticked[row] })
		c.passOverBadCells("no bonus is taken from it")
	}
	return c, ok
}

// side is an attacker or a defender: a class or a type.
type side struct{ class, kind string }

// sides says what each name in a chart stands for, in the roster's spelling.
func (b *bonusImport) sides(names []string, label string, typeOf func(project.Class) string) []side {
	known := map[string]side{}
	for _, c := range b.Roster.Classes {
		known[fold(c.Identity())] = side{class: c.Name} // The chart may have the name from before a rename.
	}
	for _, c := range b.Roster.Classes {
		known[fold(c.Name)] = side{class: c.Name}
	}
	var lacking []string
	listed := foldedSet(names)
	for _, c := range b.Roster.Classes {
		if kind := typeOf(c); kind != "" {
			if known[fold(kind)] = (side{kind: kind}); !listed[fold(kind)] && !listed[fold(c.Name)] {
				lacking, listed[fold(kind)] = append(lacking, kind), true
			}
		}
	}
	if len(lacking) > 0 {
		b.add(warning(Unmatched, "", NoRemedy, "the chart lacks the %s %s, which some classes have", label, quoteAll(lacking)))
	}
	sides := make([]side, len(names))
	for i, name := range names {
		if sides[i] = known[fold(name)]; sides[i] == (side{}) {
			sides[i].kind = name
		}
	}
	return sides
}

func (b *bonusImport) bothSides() (attackers, defenders []side) {
	return b.sides(b.Rows, "attack type", func(c project.Class) string { return c.AttackType }),
		b.sides(b.Columns, "armour type", func(c project.Class) string { return c.ArmourType })
}

// addMultiplier adds a cell of a type chart to the row, and returns its key.
func (r *comparedRow) addMultiplier(column string, inSheet, inBallast float64) string {
	key := chartKey(column)
	r.sheet[key], r.ballast[key] = project.Decimal(inSheet), project.Decimal(inBallast)
	r.blank[key] = project.Decimal(project.MultiplierField.Default)
	return key
}

func (b *bonusImport) merge() {
	attackers, defenders := b.bothSides()
	existing := map[[2]side]int{}
	for i, bonus := range b.Roster.Bonuses {
		existing[[2]side{{bonus.Attacker, bonus.AttackType}, {bonus.Defender, bonus.ArmourType}}] = i
	}
	field := project.MultiplierField
	for i, attacker := range attackers {
		if !b.Ticked[i] {
			continue
		}
		row := b.compared.addChartRow(b.Rows[i])
		for j, defender := range defenders {
			v := b.Values[i][j]
			at, exists := existing[[2]side{attacker, defender}]
			change := Change{Row: b.Rows[i] + " on " + b.Columns[j], Added: !exists, Key: field.Key, Label: field.Label, After: field.Format(v.Number)}
			current := field.Default
			if exists {
				current = b.Roster.Bonuses[at].Multiplier
			}
			d := difference{change, []string{row.addMultiplier(b.Columns[j], v.Number, current)}, v.Cell}
			d.Before = field.Format(current)
			switch {
			case v.State == Bad:
			case v.State != Given && !b.compared.wasEmptied(row, d.keys[0]):
				b.gather("blank", warning(Filled, field.Key, NoRemedy, "no multiplier is given, so no bonus is added or changed"), v.Cell.Ref)
			case current == v.Number || b.compared.settle(&b.Found, row, d) != SheetSide:
			case exists:
				bonus := &b.Roster.Bonuses[at]
				change.Before = field.Format(bonus.Multiplier)
				if bonus.Multiplier = v.Number; v.Number == 1 && !bonus.Limits.IsSet() {
					*bonus = project.Bonus{}
				}
				b.Changes = append(b.Changes, change)
			default:
				b.Roster.Bonuses = append(b.Roster.Bonuses, project.Bonus{
					Attacker: attacker.class, AttackType: attacker.kind, Defender: defender.class, ArmourType: defender.kind, Multiplier: v.Number,
				})
				b.Changes = append(b.Changes, change)
			}
		}
	}
	b.Roster.Bonuses = slices.DeleteFunc(b.Roster.Bonuses, func(bonus project.Bonus) bool { return bonus == project.Bonus{} })
}
