package defence

import (
	"context"
	"math"

	"ballast/app/project"
	"ballast/solver/hexsim"
	"ballast/solver/parallel"
	"ballast/solver/tower"
)

// Suits is how each turret does against each creep, simulated.
type Suits struct {
	// Groups has, for each creep, the file of them that was sent.
	Groups []project.Group
	// PerShot is the hit points really taken by a shot, by creep and then by turret.
	// It is NaN where the creeps could not be simulated.
	PerShot [][]float64
}

// SuitsOf sends each of a design's creeps past each of its turrets. A creep comes
// as it does in its strongest group among some waves or, if it has none, as a new group would.
func SuitsOf(ctx context.Context, d *project.Design, waves []project.Wave) (Suits, error) {
	creeps := Creeps(d)
	s := Suits{Groups: strongestGroups(&d.Defence, waves), PerShot: make([][]float64, len(creeps))}
	return s, parallel.For(ctx, len(creeps), func(i int) error {
		group := hexsim.Group{Creep: creeps[i], Count: int(s.Groups[i].Count), Gap: ticks(s.Groups[i].Gap)}
		group.Creep.HP = int(d.HPOf(s.Groups[i]))
		for _, turret := range d.Turrets {
			perShot, err := tower.DamagePerShot(ctx, turretOf(turret).Turret, group)
			if err != nil {
				perShot = math.NaN() // The level's own verdict says what cannot be simulated.
			}
			s.PerShot[i] = append(s.PerShot[i], perShot)
		}
		return nil
	})
}

// strongestGroups returns, for each creep, its group with the most hit points in all.
func strongestGroups(d *project.Defence, waves []project.Wave) []project.Group {
	groups, strength := make([]project.Group, len(d.Creeps)), make([]float64, len(d.Creeps))
	for i, creep := range d.Creeps {
		groups[i] = project.NewGroup(creep.Name)
	}
	for _, wave := range waves {
		for _, g := range wave.Groups {
			if i, hp := project.Index(d.Creeps, g.Creep), g.Count*d.HPOf(g); hp > strength[i] {
				groups[i], strength[i] = g, hp
			}
		}
	}
	return groups
}
