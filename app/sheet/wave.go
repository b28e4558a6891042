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
