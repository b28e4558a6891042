package sheet

import (
	"regexp"
	"strconv"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// planWaves writes each group to the row in its place. No row is taken out.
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
	var rowless []slot
	for _, level := range from.Levels {
		for w, wave := range level.Waves {
			for g := range wave.Groups {
				if levels[fold(level.Name)] && !hasRow[slot{fold(level.Name), w + 1, g}] {
					rowless = append(rowless, slot{level.Name, w + 1, g})
				}
			}
		}
	}
	u.addGroups(t, rowless, &from)
}

// addGroups gives a row to the group in each slot, if the table has a row for each group and numbers its waves.
func (u *updater) addGroups(t *Table, slots []slot, from *project.Design) {
	names := make([]string, len(slots))
	for i, at := range slots {
		names[i] = at.String()
	}
	if t.isWide() || !t.Has(waveKey) {
		u.noRow(names)
		return
	}
	groups, firstWave := groupRecord.in(t), t.value(&t.Rows[0], waveKey).Text
	first, _ := waveNumber(firstWave) // Waves count from 0 only if this is.
	u.noRow(u.addRows(t, names, func(row *Row, i int) {
		at := slots[i]
		is, _ := groupAt(from, at) // It is there.
		was := project.NewGroup(is.Creep)
		setFills(t, project.GroupFields, &was)
		if groups.apply(t.quiet(), row, &was); was.HP != 0 {
			is.HP = from.HPOf(is)
		}
		if t.value(row, bountyKey).State == Given {
			is.Bounty = from.BountyOf(is)
		}
		row.creepHP = from.HPOf(project.Group{Creep: is.Creep})
		if t.multipliesHP() {
			was.HP = 0 // The copied multiplier may be of another creep.
		}
		u.row = u.compared.addGroup(t, row, at, is, from)
		groups.writeNew(u, t, row, names[i], was, is)
		put := func(key string, edit grid.Edit) { u.write([]Change{{Row: names[i], Key: key}}, edit) }
		put(waveKey, t.speller(row, waveKey).ownCell(wholeNumber.ReplaceAllLiteralString(firstWave, strconv.Itoa(at.wave-oneIf(first == 0)))))
		if t.Has(levelKey) {
			put(levelKey, t.speller(row, levelKey).ownCell(at.level))
		}
		if t.Has(bonusKey) {
			put(bonusKey, t.speller(row, bonusKey).number(waveAt(from, at).Bonus*float64(oneIf(at.group == 0))))
		}
		if t.Has(pinnedKey) {
			put(pinnedKey, t.speller(row, pinnedKey).answer(waveAt(from, at).Pinned))
		}
	}))
}

// wholeNumber matches the number in "Wave 3" or "3.0".
var wholeNumber = regexp.MustCompile(`\p{Nd}+([.,]0+)?`)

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
