package sheet

import (
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// The keys of the columns that give a group's hit points from those of its creep.
const (
	hpMultiplierKey = "hp_multiplier"
	hpBonusKey      = "hp_bonus"
)

// waveSchema has a row for each group of creeps or, with a column for each creep, for each wave.
var waveSchema = newWaveSchema()

func newWaveSchema() *Schema {
	s := &Schema{
		Kind: WaveKind, OwnSheet: "Waves", OwnKeys: []string{waveKey, creepKey, countKey, hpKey}, Tells: [][]string{{countKey}},
		Columns: slices.Concat(
			[]Column{newColumn(Text, waveKey, "Wave")},
			groupRecord.columns(),
			numberColumns([]project.Field[project.Wave]{project.BonusField}),
			[]Column{newColumn(YesNo, pinnedKey, "Pinned"), newColumn(Text, levelKey, "Level name")},
		),
	}
	s.column(waveKey).weigh = weighWaveNumber
	s.column("start").leastMilliseconds = 1000
	s.column("start").weigh, s.column("start").phrase = weighInterval, "Seconds before the group's first creep"
	s.column("gap").weigh, s.column("gap").phrase = weighPaceInSeconds, "Seconds from one creep to the next"
	s.column(bonusKey).weigh, s.column(bonusKey).phrase = weighWaveBonus, "Coins for the wave as a whole"
	s.column(bountyKey).phrase = "Coins for each creep"
	s.column(hpKey).phrase = "The hit points of each creep"

	count := s.column(countKey).Quantity
	ofCreep := formOf(count, count, unchanged, unchanged)
	ofCreep.Key, ofCreep.Label = project.CreepCount, "Count of this creep"
	multiplier := formOf(s.column(hpKey).Quantity,
		project.Quantity{Key: hpMultiplierKey, Label: "HP multiplier", Unit: project.Times, Min: 1e-6, Max: 1e6}, unchanged, unchanged)
	multiplier.weigh, multiplier.phrase = weighHPMultiplier, "A multiplier of the creep's own hit points"
	bonus := bonusOf(s.column(hpKey).Quantity, hpBonusKey, "HP bonus")
	bonus.weigh, bonus.phrase = weighHPBonus, "A share that is added to the creep's own hit points"
	s.Columns = append(s.Columns, ofCreep, multiplier, bonus, rateOf(s.column("gap").Quantity, "spawn_rate", "Creeps a second", 1),
		framesOf(s.column("gap").Quantity, "Frames between creeps"))
	return s
}

// waveTable reads a table of waves for a design, whose creeps give the hit points that the table may multiply.
func (s *Source) waveTable(o Options, d *project.Design) *Table {
	t := s.table(waveSchema, o, nil)
	t.matchPlurals(d.Creeps)
	if !t.multipliesHP() {
		return t
	}
	for i := range t.Rows {
		row, creep := &t.Rows[i], project.NewCreep("")
		if at, err := project.Find("creep", d.Creeps, t.value(row, creepKey).Text); err == nil {
			creep = d.Creeps[at]
		} else if t.value(row, creepKey).State != Given && len(d.Creeps) > 0 {
			creep = d.Creeps[0]
		}
		row.creepHP = creep.HP
		if v := &row.Values[t.holders[hpKey][0]]; v.State == Given {
			v.Number = max(1, math.Round(project.Tidy(v.Number*creep.HP)))
		}
	}
	return t
}

func (t *Table) multipliesHP() bool { return t.Has(hpKey) && t.heading(hpKey).Column.multipliesHP() }

func (c *Column) multipliesHP() bool { return c.Key == hpMultiplierKey || c.Key == hpBonusKey }

// startWithWaves reports whether the first two lines start as "Wave 1" and "Wave 2" do.
func startWithWaves(lines []grid.Line) bool {
	isWave := func(line grid.Line, number int) bool {
		got, ok := waveNumber(line.Cells[0].Text)
		return ok && got == number && known().signs[WaveKind].strong.anyIn(words(line.Cells[0].Text))
	}
	return len(lines) > 1 && isWave(lines[0], 1) && isWave(lines[1], 2)
}

// isWide reports whether the table has a column for each creep.
func (t *Table) isWide() bool {
	return t.Has(countKey) && t.heading(countKey).Key == project.CreepCount
}

// guessCreepColumns takes the unknown columns of whole numbers for creeps, in a table of waves that
// names none in its rows and has no count, or only one that is their sum.
func (t *Table) guessCreepColumns() {
	if t.Schema.Kind != WaveKind || t.Has(creepKey) || t.Has(countKey) && !t.isWide() && t.heading(countKey).Chosen ||
		t.isWide() && t.listsGroups(t.heading(countKey)) {
		return
	}
	column := t.column(project.CreepCount)
	var creeps []int
	sums := make([]float64, min(len(t.body), sampleLines))
	for i := range t.Headings {
		h := &t.Headings[i]
		if !h.isFree() || !t.couldNameCreep(h.Title) {
			continue
		}
		if s := t.sampleAs(column, h, t.sampleFigures(h)); s.mostlyLegible() && len(s.sizes) > 0 && s.allWhole() && !s.marked {
			creeps = append(creeps, i)
			for line, v := range s.values {
				if v > 0 {
					sums[line] += v
				}
			}
		}
	}
	if len(creeps) == 0 {
		return
	}
	if t.Has(countKey) && !t.isWide() {
		total := t.heading(countKey)
		if !t.sampleAs(column, total, t.sampleFigures(total)).agreesWith(func(line int) float64 { return sums[line] }, 0) {
			return
		}
		total.Column, total.Key, total.claims, t.holders[countKey] = nil, project.Unused, nil, nil
	}
	var names []string
	for _, i := range creeps {
		t.assign(i, column)
		names = append(names, t.Headings[i].Title)
	}
	t.add(warning(GuessedColumn, project.CreepCount, SetColumn, "each of these columns is read as the count of a creep: %s", quoteAll(names)))
}

// findCreepNames notes each creep's column that is not headed by its name: that is in its cells, or in the column before "Count 2".
func (t *Table) findCreepNames() {
	if !t.isWide() {
		return
	}
	for _, i := range t.holders[countKey] {
		count := &t.Headings[i]
		count.hasGroups = t.listsGroups(count)
		if i == 0 || !t.mentions(count, t.column(countKey)) {
			continue
		}
		if names := &t.Headings[i-1]; names.isFree() && t.mentions(names, t.column(creepKey)) {
			count.namesBeside, names.Chosen = names, true
		}
	}
}

// couldNameCreep reports whether a heading is none that the vocabulary knows for something else.
func (t *Table) couldNameCreep(heading string) bool {
	all := bothWays(heading)
	isOtherColumn := func(s suggestion) bool {
		key := t.Schema.Columns[s.column].Key
		return key != creepKey && key != countKey
	}
	hasOtherWord := slices.ContainsFunc(all, func(word string) bool { return slices.ContainsFunc(t.Schema.vocabulary()[word], isOtherColumn) })
	return len(all) > 0 && !hasOtherWord && !isSummary(heading) && !known().caps.anyIn(all) && !known().notCreeps.anyIn(all)
}

// checkLevelColumn leaves a column of numbers headed "Level" unread unless the waves start afresh
// with each of them. Otherwise it is the level of the creeps, not a map.
func (t *Table) checkLevelColumn() {
	if !t.Has(levelKey) || !t.Has(waveKey) || t.own || t.heading(levelKey).Chosen {
		return
	}
	h := t.heading(levelKey)
	levels, waves, met := t.sampleFigures(h), t.sampleFigures(t.heading(waveKey)), map[string]bool{}
	for i, level := range levels {
		if level.form != numeralForm || met[level.Text] {
			continue
		}
		met[level.Text] = true
		if len(met) > 1 && waves[i].numeral.point > 1 {
			t.add(warning(UnusedColumn, levelKey, SetColumn, "%s is not read as the map, since its waves do not start from 1",
				quote(h.Title)), h.Cell.Ref)
			h.Column, h.Key, h.Chosen, t.holders[levelKey] = nil, project.Unused, true, nil
			return
		}
	}
}
