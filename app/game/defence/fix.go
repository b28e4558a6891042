package defence

import (
	"context"
	"slices"
	"time"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// DefaultFixTime is how long Fix it searches unless it is told otherwise.
const DefaultFixTime = time.Minute

// FixSettings says how hard Fix it tries.
type FixSettings struct {
	Games     int // for each pair, in the test that a change must pass
	TimeLimit time.Duration
	// OnTrial, if set, is told of each patch before it is put to the test.
	OnTrial func(TurretPatch)
	// Progress is told the share of the time limit that has gone.
	Progress solver.Progress
}

// TurretChange is a new value for one stat of one turret.
type TurretChange struct {
	Turret        string
	Field         project.Field[project.Turret]
	Before, After float64
}

// TurretPatch is some changes of turrets, which it finds by name.
type TurretPatch []TurretChange

// Apply makes the changes. It passes over a turret that is gone.
func (p TurretPatch) Apply(d *project.Defence) {
	for _, c := range p {
		if i := project.Index(d.Turrets, c.Turret); i >= 0 {
			*c.Field.Ref(&d.Turrets[i]) = c.After
		}
	}
}

// Without returns the patch less the changes at whose indices leftOut is true.
func (p TurretPatch) Without(leftOut func(change int) bool) (kept TurretPatch) {
	for k, c := range p {
		if !leftOut(k) {
			kept = append(kept, c)
		}
	}
	return kept
}

// Lock locks the stats that the patch would change.
func (p TurretPatch) Lock(d *project.Defence) {
	for _, c := range p {
		if i := project.Index(d.Turrets, c.Turret); i >= 0 {
			d.Turrets[i].Locked.Set(project.Stat(c.Field.Key), true)
		}
	}
}

// Remedy is what Fix it found.
type Remedy struct {
	tower.Remedy
	Patch TurretPatch // empty unless it is solved
	// Movable is how many stats the search was free to change.
	Movable int
}

// Fix looks for the smallest change of the level's turrets, within their locks
// and limits, after which the variety test passes.
func (l *Level) Fix(ctx context.Context, settings FixSettings) (Remedy, error) {
	test, err := l.varietyProblem(settings.Games)
	if err != nil {
		return Remedy{}, err
	}
	knobs := l.knobsOf(test.Level)
	problem := tower.FixProblem{
		Test: test, Knobs: knobs.all, TimeLimit: settings.TimeLimit,
		LevelWith: func(values []float64) tower.Level { return l.patched(test.Level, knobs.patch(values)) },
	}
	if settings.OnTrial != nil {
		problem.OnTrial = func(values []float64) { settings.OnTrial(knobs.patch(values)) }
	}
	found, err := tower.Fix(ctx, problem, settings.Progress)
	if err != nil {
		return Remedy{}, err
	}
	return Remedy{found, knobs.patch(found.Values), len(knobs.stats)}, nil
}

// patched returns a level whose turrets, for sale and on the map, have been changed.
func (l *Level) patched(level tower.Level, patch TurretPatch) tower.Level {
	changed := project.Defence{Turrets: slices.Clone(l.Design.Turrets)}
	patch.Apply(&changed)
	level.Turrets, level.Towers = slices.Clone(level.Turrets), slices.Clone(level.Towers)
	for i, old := range level.Turrets {
		level.Turrets[i] = turretOf(changed.Turrets[l.Kind(old.Name)])
		level.Turrets[i].UpgradesTo = old.UpgradesTo // The level may not allow them all.
	}
	for i, old := range level.Towers {
		level.Towers[i] = hexsim.Tower{Turret: turretOf(changed.Turrets[l.Kind(old.Turret.Name)]).Turret, At: old.At}
	}
	return level
}
