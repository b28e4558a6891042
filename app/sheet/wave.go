package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"ballast/app/project"
)

// The keys of the columns that say where a group belongs.
const (
	levelKey  = "level"
	waveKey   = "wave"
	pinnedKey = "pinned"
	creepKey  = "creep"
	countKey  = "count"
	bountyKey = "bounty"
	pathKey   = "path"
	bonusKey  = "bonus"
)

var groupRecord = record[project.Group]{project.GroupFields, []trait[project.Group]{
	{newColumn(Text, "creep", "Creep"), func(g project.Group) string { return g.Creep }, func(g *project.Group, v Value) error {
		g.Creep = v.Text
		return nil
	}},
	{newColumn(Text, pathKey, "Road"), func(g project.Group) string { return strconv.Itoa(g.Path + 1) }, setPath},
}, func(g *project.Group) *project.OwnCells { return &g.Own }}

func setPath(g *project.Group, v Value) error {
	path, err := strconv.Atoi(v.Text)
	if err != nil || path < 1 {
		return errors.New("must be the number of one of the level’s roads, from 1")
	}
	g.Path = path - 1
	return nil
}

// slot is where a row's group belongs. Waves count from 1, and groups from 0.
type slot struct {
	level       string
	wave, group int
}

func (s slot) String() string {
	wave := project.WaveRowPrefix(s.level) + strconv.Itoa(s.wave)
	if s.group == 0 {
		return wave
	}
	return fmt.Sprintf("%s, group %d", wave, s.group+1)
}

// slots places each row, or gives it wave 0 if it cannot. A blank is as the row
// above, as merged cells are; with no column of waves, each row is one.
func (t *Table) slots(level string) []slot {
	slots, groups := make([]slot, len(t.Rows)), map[slot]int{}
	at, fromZero := slot{level: level}, false
	if len(t.Rows) > 0 {
		first, ok := waveNumber(t.value(&t.Rows[0], waveKey).Text)
		fromZero = ok && first == 0
	}
	if fromZero {
		t.add(warning(Renamed, waveKey, NoRemedy, "the sheet counts its waves from 0, so each is one higher in Ballast"))
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		at.level = cmp.Or(t.value(row, levelKey).Text, at.level)
		switch v := t.value(row, waveKey); {
		case !t.Has(waveKey):
			at.wave++
		case v.State == Blank && at.wave > 0:
			t.gather("above", warning(Filled, waveKey, NoRemedy, "the wave is blank, and is taken from the row above"), v.Cell.Ref)
		default:
			number, ok := waveNumber(v.Text)
			if at.wave = number + oneIf(fromZero); !ok || at.wave < 1 || at.wave > project.MaxWaves {
				if at.wave = 0; row.Ticked {
					t.add(failure(OutOfRange, waveKey, EditSheet, "a wave must be a number from 1 to %d, not %s", project.MaxWaves, quote(v.Text)), v.Cell.Ref)
				}
			}
		}
		slots[i] = slot{at.level, at.wave, groups[at]}
		groups[at]++
	}
	return slots
}

// waveNumber reads "3", "3.0", "Wave 3" or "第３波".
func waveNumber(text string) (number int, ok bool) {
	digits := strings.TrimFunc(width.Fold.String(text), func(r rune) bool { return !unicode.IsDigit(r) })
	v, ok := project.ParseNumeral(strings.Replace(digits, ",", ".", 1), project.DecimalPoint)
	if !ok || v != math.Trunc(v) || v > project.MaxWaves || strings.HasPrefix(text, "-") {
		return 0, false
	}
	return int(v), true
}

// levelFor names the level that gets the waves of a table which does not say.
func levelFor(m project.Mapping, d project.Design) string {
	if m.Level == "" && len(d.Levels) > 0 {
		return d.Levels[0].Name
	}
	return cmp.Or(m.Level, "Level 1")
}

// groupAt returns the group in a slot, if the design has one there.
func groupAt(d *project.Design, at slot) (project.Group, bool) {
	if l, err := project.Find("level", d.Levels, at.level); err == nil && at.wave > 0 && at.wave <= len(d.Levels[l].Waves) {
		if groups := d.Levels[l].Waves[at.wave-1].Groups; at.group < len(groups) {
			return groups[at.group], true
		}
	}
	return project.Group{}, false
}

// waveAt returns the wave of a slot in which the design has a group.
func waveAt(d *project.Design, at slot) project.Wave {
	level, _ := project.Find("level", d.Levels, at.level) // It has the group.
	return d.Levels[level].Waves[at.wave-1]
}

// bonusChange is the difference between a cell of the bonus column and a wave's bonus, in either direction.
func bonusChange(at slot, before, after float64) Change {
	at.group = 0
	return Change{Row: at.String(), Key: bonusKey, Label: project.BonusField.Label, Before: project.Decimal(before), After: project.Decimal(after)}
}

// holdsBonus reports whether a row's cell gives its wave's bonus. That of a later group may be blank or 0 without meaning it.
func holdsBonus(at slot, v Value) bool { return v.State == Given && (at.group == 0 || v.Number > 0) }

// groupValues lists all that a sheet can hold of a group and its wave.
func groupValues(t *Table, g project.Group, wave project.Wave) project.Values {
	g.Creep = fold(g.Creep)
	return groupRecord.in(t).values(g).With(project.Values{pinnedKey: yesOrNo(wave.Pinned), bonusKey: project.Decimal(wave.Bonus)})
}

// addGroup starts the merge of a row's group with the one in its slot of a design, if there is one.
func (c *comparison) addGroup(t *Table, row *Row, at slot, inSheet project.Group, d *project.Design) *comparedRow {
	var inProject project.Values
	if g, has := groupAt(d, at); has {
		// A sheet may spell out the creep's own hit points, which the project leaves at 0.
		if hp := c.baseline.Read[at.String()]["hp"]; hp != "" && hp != "0" || hp == "" && inSheet.HP != 0 {
			g.HP = d.HPOf(g)
		}
		if bounty := c.baseline.Read[at.String()][bountyKey]; bounty != "" && bounty != "0" || bounty == "" && inSheet.Bounty != 0 {
			g.Bounty = d.BountyOf(g) // Likewise its bounty.
		}
		inProject = groupValues(t, g, waveAt(d, at))
	}
	if !t.Has(creepKey) && !t.isWide() {
		inSheet.Creep = ""
	}
	wave := project.Wave{Pinned: t.value(row, pinnedKey).Yes, Bonus: t.value(row, bonusKey).Number}
	return c.add(at.String(), groupValues(t, inSheet, wave), inProject, groupValues(t, project.NewGroup(""), project.Wave{}), t.Has)
}

// importWaves gives each wave that the sheet has the sheet's groups. What the
// sheet has no column for is kept from the group that was in the same place.
func (s *Source) importWaves(im *Import, r Request) {
	t, before := s.waveTable(r.Reading, &im.Design), im.Design.Clone()
	im.Found, im.Table = &t.Found, t
	slots := t.slots(levelFor(r.Mapping, before))
	t.noteGaps(func(row int) bool {
		_, had := groupAt(&before, slots[row])
		return !had
	})
	if i, noted := t.gathered[topic{false, Filled, "hp", "blank"}]; noted {
		t.Notes[i].Text = "hit points are blank, so the creep's own are used"
	}
	m := waveMerger{Import: im, before: &before, given: map[slot]bool{}, quiet: t.quiet(), groups: groupRecord.in(t)}
	for i, at := range slots {
		if t.Rows[i].Ticked && at.wave > 0 && len(im.Design.Levels) <= project.MaxLevels && len(im.Design.Creeps) <= project.MaxCreepKinds {
			m.addGroup(&t.Rows[i], at)
		}
	}
	for l := range im.Design.Levels {
		m.closeLevel(&im.Design.Levels[l], r.Mode != Keep)
	}
	im.settle(before)
}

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
			"%s has no road %d, so those groups take the first; draw it and import again", quote(level.Name), g.Path+1), m.Table.value(row, pathKey).Cell.Ref)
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
