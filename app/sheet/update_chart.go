package sheet

import "ballast/app/project"

// planBonuses writes each multiplier of a type chart. Where the project has no bonus, it is ×1.
func (s *Source) planBonuses(u *updater, m project.Mapping, from project.Design) {
	c, ok := s.typeChart(m.Reading)
	b := &bonusImport{Chart: c, Merge: Merge{Roster: from.Roster}}
	u.chartScale = c.Scale
	if !u.start(c.Found) || !ok {
		return
	}
	product := map[[2]side]float64{}
	for _, bonus := range from.Bonuses {
		pair := [2]side{{bonus.Attacker, bonus.AttackType}, {bonus.Defender, bonus.ArmourType}}
		if earlier, several := product[pair]; several {
			bonus.Multiplier = project.Tidy(earlier * bonus.Multiplier)
		}
		product[pair] = bonus.Multiplier
	}
	field := project.MultiplierField
	attackers, defenders := b.bothSides()
	for i, attacker := range attackers {
		if !c.Ticked[i] {
			continue
		}
		u.row = u.compared.addChartRow(c.Rows[i])
		for j, defender := range defenders {
			is, has := product[[2]side{attacker, defender}]
			if !has {
				is = field.Default
			}
			was := c.Values[i][j]
			if was.State == Bad {
				continue
			}
			if was.Cell.Formula {
				u.formulas = append(u.formulas, formulaStat{was.Cell, c.Rows[i] + " on " + c.Columns[j], field.Key, field.Label})
			}
			key := u.row.addMultiplier(c.Columns[j], was.Number, is)
			if was.Number == is {
				continue
			}
			change := Change{Row: c.Rows[i] + " on " + c.Columns[j], Key: field.Key, Label: field.Label, Before: field.Format(was.Number), After: field.Format(is)}
			if !u.shouldWrite(difference{change, []string{key}, was.Cell}) {
				continue
			}
			old := dissect(was.Cell, c.notation.second)
			if _, isShare := share(was.Cell.Text); isShare {
				old = figure{Cell: was.Cell, end: len(was.Cell.Text), unit: "x"} // Whatever the chart's scale, ½ was a multiplier.
				if c.Scale != project.OutOfOne {
					u.noCell(change)
					continue
				}
			}
			earlier := len(u.Written)
			u.write([]Change{change}, speller{notation: c.notation, book: c.Book}.replacing(old).number(is))
			if len(u.Written) > earlier {
				u.row.written = append(u.row.written, key)
			}
		}
	}
}
