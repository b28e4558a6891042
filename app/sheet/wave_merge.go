package sheet

import (
	"cmp"

	"ballast/app/project"
)

// waveMerger keeps track of the waves that the sheet has given, each under the slot of its first group.
type waveMerger struct {
	*Import
	before *project.Design
	given  map[slot]bool
	groups record[project.Group]
	// quiet is the table, for reading a row a second time.
	quiet *Table
}

func (m waveMerger) addGroup(row *Row, at slot) {
	d := &m.Design
	old, had := groupAt(m.before, at)
	g := old
	if !had {
		g = project.NewGroup(append(project.Names(d.Creeps), "Creep")[0])
	}
	inSheet := project.NewGroup(g.Creep)
	setFills(m.Table, project.GroupFields, &inSheet)
	if !had {
		g = inSheet
	}
	if !m.groups.apply(m.Table, row, &g) || !m.groups.apply(m.quiet, row, &inSheet) {
		return
	}
	values := m.compared.addGroup(m.Table, row, at, inSheet, m.before)
	if had {
		g = m.keepEdits(row, at, values, versions[project.Group]{old, inSheet, g})
	} else if m.hadLevel(at) && m.compared.staysDeleted(m.Found, values, at.String(), row.line.Cells[0].Ref) {
		return
	}
	if m.findCreep(&g); had && old.HP == 0 && g.HP == d.Creeps[project.Index(d.Creeps, g.Creep)].HP {
		g.HP = 0
	}
	if bounty := m.Table.value(row, bountyKey); bounty.State == Given && bounty.Number == g.Bounty {
		d.SetBounty(&g, g.Bounty)
	}
	if had && old.Bounty == 0 && g.Bounty == d.Creeps[project.Index(d.Creeps, g.Creep)].Bounty {
		g.Bounty = 0 // It is still the creep's own.
		g.Unpaid = g.Unpaid && m.Table.value(row, bountyKey).Number == 0
	}
	l, err := project.Find("level", d.Levels, at.level)
	if err != nil {
		l, d.Levels = len(d.Levels), append(d.Levels, project.NewLevel(at.level))
		m.add(warning(Unmatched, "", NoRemedy, "the project has no level %s, so one is added with an empty map", quote(at.level)))
	}
	level := &d.Levels[l]
	if g.Path >= max(1, len(level.Paths)) {
		m.gather("road", warning(Unmatched, pathKey, NoRemedy,
			"%s has no road %d, so those groups take the first; draw it and import again",
			quote(level.Name), g.Path+1), m.Table.value(row, pathKey).Cell.Ref)
		g.Path = 0
	}
	level.Waves = append(level.Waves, make([]project.Wave, max(0, at.wave-len(level.Waves)))...)
	wave, first := &level.Waves[at.wave-1], slot{level: level.Name, wave: at.wave}
	if !m.given[first] {
		wave.Groups, m.given[first] = nil, true
	}
	if pinned := m.Table.value(row, pinnedKey); pinned.State == Given && pinned.Yes != wave.Pinned {
		change := Change{Row: first.String(), Key: pinnedKey, Label: "Pinned", Before: yesOrNo(wave.Pinned), After: yesOrNo(pinned.Yes)}
		if !had || m.compared.settle(m.Found, values, differenceIn(pinned.Cell, change)) == SheetSide {
			m.Changes, wave.Pinned = append(m.Changes, change), pinned.Yes
		}
	}
	if bonus := m.Table.value(row, bonusKey); holdsBonus(at, bonus) && bonus.Number != wave.Bonus {
		change := bonusChange(first, wave.Bonus, bonus.Number)
		if !had || m.compared.settle(m.Found, values, differenceIn(bonus.Cell, change)) == SheetSide {
			m.Changes, wave.Bonus = append(m.Changes, change), bonus.Number
		}
	}
	if wave.Groups = append(wave.Groups, g); had {
		m.Known, m.Changes = m.Known+1, append(m.Changes, m.groups.changes(at.String(), old, g)...)
	} else {
		m.Changes = append(m.Changes, Change{Row: at.String(), Added: true, After: project.Decimal(g.Count) + " × " + g.Creep})
	}
}

func (m waveMerger) hadLevel(at slot) bool {
	_, err := project.Find("level", m.before.Levels, at.level)
	return err == nil
}

// keepEdits is [record.keepEdits] for a group, whose creep, hit points and bounty can each be spelt in two ways.
func (m waveMerger) keepEdits(row *Row, at slot, values *comparedRow, v versions[project.Group]) project.Group {
	if fold(v.after.Creep) == fold(v.before.Creep) {
		v.after.Creep = v.before.Creep
	}
	if v.after.HP != 0 {
		v.before.HP = m.before.HPOf(v.before)
	}
	if v.after.Bounty != 0 {
		v.before.Bounty = m.before.BountyOf(v.before)
	}
	return m.groups.keepEdits(m.Import, row, values, at.String(), v)
}

// keepAddedGroups puts back the groups that were added in Ballast to a wave of the sheet.
func (m waveMerger) keepAddedGroups(wave *project.Wave, at slot) {
	read := m.compared.baseline.Read
	if _, recorded := read[at.String()]; !recorded || m.compared.discardEdits {
		return
	}
	for at.group = len(wave.Groups); ; at.group++ {
		g, had := groupAt(m.before, at)
		if !had {
			return
		}
		if _, wasInSheet := read[at.String()]; wasInSheet {
			m.compared.gone = append(m.compared.gone, at.String())
			continue
		}
		wave.Groups = append(wave.Groups, g)
		m.gather("group", warning(KeptEdit, "", DiscardEdits, "the groups that were added in Ballast are kept, such as %s", at))
	}
}

// findCreep gives a group's creep the project's spelling, and adds it if it is new.
func (m waveMerger) findCreep(g *project.Group) {
	d := &m.Design
	if i, err := project.Find("creep", d.Creeps, g.Creep); err == nil {
		g.Creep = d.Creeps[i].Name
		return
	}
	creep := project.NewCreep(g.Creep)
	if !m.Table.multipliesHP() {
		creep.HP = cmp.Or(g.HP, creep.HP)
	}
	d.Creeps = append(d.Creeps, creep)
	m.add(warning(Unmatched, "creep", NoRemedy, "the project has no creep %s, so one is added with %v HP and speed %v", quote(creep.Name), creep.HP, creep.Speed))
}

// closeLevel lists the groups that are gone from a level that the sheet has waves for.
func (m waveMerger) closeLevel(level *project.Level, replace bool) {
	last := len(level.Waves)
	for last > 0 && !m.given[slot{level: level.Name, wave: last}] {
		last--
	}
	for i := 0; last > 0 && i < len(level.Waves); i++ {
		at, wave := slot{level: level.Name, wave: i + 1}, &level.Waves[i]
		if m.given[at] && !replace {
			m.keepAddedGroups(wave, at)
		}
		if !m.given[at] && len(wave.Groups) > 0 {
			if m.Lacking++; replace {
				wave.Groups = nil
			}
		}
		if i < last && len(wave.Groups) == 0 {
			m.add(warning(Filled, waveKey, NoRemedy, "%s has no row, and is left without creeps", at))
		}
		for at.group = len(wave.Groups); ; at.group++ {
			if _, had := groupAt(m.before, at); !had {
				break
			}
			m.Changes = append(m.Changes, Change{Row: at.String(), Removed: true})
		}
	}
	if replace && last > 0 {
		level.Waves = level.Waves[:last]
	}
}
