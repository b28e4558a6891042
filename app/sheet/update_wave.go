package sheet

import "ballast/app/project"

// planWaves writes each group to the row in its place. No row is added or taken out.
func (s *Source) planWaves(u *updater, m project.Mapping, from project.Design) {
	t := s.waveTable(m.Reading, &from)
	u.level = levelFor(m, from)
	slots := t.slots(u.level)
	if !u.startTable(t) {
		return
	}
	groups := groupRecord.in(t)
	hasRow, levels := map[slot]bool{}, map[string]bool{}
	for i, at := range slots {
		row := &t.Rows[i]
		is, has := groupAt(&from, at)
		was := project.NewGroup(is.Creep)
		setFills(t, project.GroupFields, &was)
		switch levels[fold(at.level)], hasRow[slot{fold(at.level), at.wave, at.group}] = true, true; {
		case !row.Ticked:
		case at.wave == 0 || !groups.apply(t, row, &was):
			u.leaveUnread(row)
		case !has:
			u.add(warning(Unmatched, "", NoRemedy, "the project has no %s, so its row is left as it is", at), row.line.Cells[0].Ref)
		default:
			u.row = u.compared.addGroup(t, row, at, was, &from)
			if was.HP != 0 {
				is.HP = from.HPOf(is)
			}
			if t.value(row, bountyKey).State == Given {
				is.Bounty = from.BountyOf(is)
			}
			if fold(was.Creep) == fold(is.Creep) {
				was.Creep = is.Creep
			}
			groups.write(u, t, row, at.String(), was, is)
			u.writeBonus(t, row, at, waveAt(&from, at).Bonus)
		}
	}
	var rowless []string
	for _, level := range from.Levels {
		for w, wave := range level.Waves {
			for g := range wave.Groups {
				if levels[fold(level.Name)] && !hasRow[slot{fold(level.Name), w + 1, g}] {
					rowless = append(rowless, slot{level.Name, w + 1, g}.String())
				}
			}
		}
	}
	u.noRow(rowless)
}

// writeBonus puts a wave's bonus in the row of its first group, and in any other that repeats it.
func (u *updater) writeBonus(t *Table, row *Row, at slot, bonus float64) {
	inSheet := t.value(row, bonusKey)
	change := bonusChange(at, inSheet.Number, bonus)
	switch {
	case inSheet.Number == bonus || at.group > 0 && !holdsBonus(at, inSheet):
	case !t.Has(bonusKey):
		u.noCell(change)
	case u.shouldWrite(differenceIn(inSheet.Cell, change)):
		u.write([]Change{change}, t.speller(row, bonusKey).number(bonus))
	}
}
