package project

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"ballast/solver/hexsim"
)

// AddTurret adds a basic turret under a free name.
func (d *Defence) AddTurret() {
	d.Turrets = append(d.Turrets, NewTurret(FreeName("New turret", Names(d.Turrets))))
}

// AddCreep adds a basic creep under a free name.
func (d *Defence) AddCreep() {
	d.Creeps = append(d.Creeps, NewCreep(FreeName("New creep", Names(d.Creeps))))
}

// AddLevel adds an empty field under a free name.
func (d *Defence) AddLevel() {
	d.Levels = append(d.Levels, NewLevel(FreeName("New level", Names(d.Levels))))
	d.FundLevel(&d.Levels[len(d.Levels)-1])
}

// FundLevel scales a new level's coins and budget to the game's prices, if the usual coins would buy fewer
// than two turrets or more than six. It leaves a level that has waves, or coins of its own, and reports whether it changed l.
func (d *Defence) FundLevel(l *Level) bool {
	usual := NewLevel("")
	if len(d.Turrets) == 0 || len(l.Waves) > 0 || l.Coins != usual.Coins || l.Plan.Total != usual.Plan.Total {
		return false
	}
	cheapest := slices.MinFunc(d.Turrets, func(a, b Turret) int { return cmp.Compare(a.Price, b.Price) }).Price
	if bought := l.Coins / cheapest; bought >= 2 && bought < 7 {
		return false
	}
	scaled := func(coins float64) float64 {
		return min(math.Round(coins*cheapest/NewTurret("").Price), hexsim.MaxAmount)
	}
	l.Coins, l.Plan.Total = scaled(l.Coins), scaled(l.Plan.Total)
	return true
}

// The turret and the creep that stand in until the designer has her own.
const (
	standInTurret = "Basic"
	standInCreep  = "Grunt"
)

// HasOnlyStandInTurret reports whether the one turret is that of [Defence.AddFirstLevel], unchanged and unused.
func (d *Defence) HasOnlyStandInTurret() bool {
	return reflect.DeepEqual(d.Turrets, []Turret{NewTurret(standInTurret)}) && len(d.TurretReferences()) == 0 && !d.hasWaves()
}

// HasOnlyStandInCreep is [Defence.HasOnlyStandInTurret] for the creep.
func (d *Defence) HasOnlyStandInCreep() bool {
	return reflect.DeepEqual(d.Creeps, []Creep{NewCreep(standInCreep)}) && len(d.CreepReferences()) == 0
}

func (d *Defence) hasWaves() bool {
	return slices.ContainsFunc(d.Levels, func(l Level) bool { return len(l.Waves) > 0 })
}

// AddFirstLevel is [Defence.AddLevel], with a turret and a creep if there are none to play it with.
func (d *Defence) AddFirstLevel() {
	if len(d.Turrets) == 0 {
		d.Turrets = append(d.Turrets, NewTurret(standInTurret))
	}
	if len(d.Creeps) == 0 {
		d.Creeps = append(d.Creeps, NewCreep(standInCreep))
	}
	d.AddLevel()
}

// AddExample adds another design's levels, with their turrets, creeps and bonuses. A row that
// has the name of one of them is kept in its place.
func (d *Design) AddExample(example Design) {
	for _, b := range example.Bonuses {
		if example.DealsAndTakes(b) && d.TypeBonus(b.AttackType, b.ArmourType) == 1 {
			d.SetTypeBonus(b.AttackType, b.ArmourType, b.Multiplier)
		}
	}
	d.Turrets = withMissingRows(d.Turrets, example.Turrets)
	d.Creeps = withMissingRows(d.Creeps, example.Creeps)
	d.Levels = withMissingRows(d.Levels, example.Levels)
}

func withMissingRows[T Named](rows, wanted []T) []T {
	for _, row := range wanted {
		if Index(rows, row.RowName()) < 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// DuplicateTurret puts a copy of turret i after it, with no upgrades of its own. The copy of
// an upgrade is another branch of its family.
func (d *Defence) DuplicateTurret(i int) {
	twin := d.Turrets[i]
	twin.Name, twin.UpgradesTo = FreeName(twin.Name, Names(d.Turrets)), nil
	for k := range d.Turrets {
		d.Turrets[k].SetUpgrade(twin.Name, slices.Contains(d.Turrets[k].UpgradesTo, d.Turrets[i].Name))
	}
	d.Turrets = slices.Insert(d.Turrets, i+1, twin)
}

// DuplicateCreep puts a copy of creep i after it.
func (d *Defence) DuplicateCreep(i int) {
	twin := d.Creeps[i].clone()
	twin.Name = FreeName(twin.Name, Names(d.Creeps))
	d.Creeps = slices.Insert(d.Creeps, i+1, twin)
}

// DuplicateLevel puts a copy of level i after it.
func (d *Defence) DuplicateLevel(i int) {
	twin := d.Levels[i].Clone()
	twin.Name = FreeName(twin.Name, Names(d.Levels))
	d.Levels = slices.Insert(d.Levels, i+1, twin)
}

// InsertWave puts a pinned copy of wave i after it. After -1, it makes the first wave, of that creep.
func (l *Level) InsertWave(i int, creep string) {
	wave := Wave{Pinned: true, Groups: []Group{NewGroup(creep)}}
	if i >= 0 {
		wave.Groups, wave.Bonus = slices.Clone(l.Waves[i].Groups), l.Waves[i].Bonus
	}
	l.Waves = slices.Insert(l.Waves, i+1, wave)
	l.Plan.Waves = max(l.Plan.Waves, float64(len(l.Waves)))
}

// AddGroup adds a group of the first creep that the wave lacks or, if it has them all,
// of the very first. Like every change by hand, it pins the wave.
func (w *Wave) AddGroup(creeps []Creep) {
	lacking := slices.IndexFunc(creeps, func(c Creep) bool {
		return !slices.ContainsFunc(w.Groups, func(g Group) bool { return g.Creep == c.Name })
	})
	w.Groups = append(w.Groups, NewGroup(creeps[max(0, lacking)].Name))
	w.Pinned = true
}

// RemoveGroup takes group i out, and pins the wave.
func (w *Wave) RemoveGroup(i int) {
	w.Groups = slices.Delete(w.Groups, i, i+1)
	w.Pinned = true
}

// EditGroup changes group i. Any real change pins the wave, so that no plan undoes it.
func (w *Wave) EditGroup(i int, change func(*Group)) {
	before := w.Groups[i]
	change(&w.Groups[i])
	w.Pinned = w.Pinned || w.Groups[i] != before
}
