package defence

import (
	"math"
	"slices"

	"ballast/app/project"
	"ballast/solver/hexsim"
)

// Shots counts the hits that a design's turrets need on its creeps.
type Shots struct {
	design *project.Design
	creeps []hexsim.Creep
}

// ShotsOf prepares a valid design, which must not change afterwards.
func ShotsOf(d *project.Design) Shots { return Shots{d, Creeps(d)} }

// ToKill returns how many hits of one turret kill one creep, each by its index. It is +Inf if the turret cannot
// hurt the creep, and NaN if no one count is true: the creep's hit points differ from wave to wave, it regains them, or it burns.
func (s Shots) ToKill(turret, creep int) float64 {
	t, c := turretOf(s.design.Turrets[turret]).Turret, &s.creeps[creep]
	damage := t.DamageTo(c)
	burns := t.Burn > 0 && t.BurnTime > 0
	if c.Flying && !t.Air || !c.Flying && !t.Ground || damage == 0 && !burns {
		return math.Inf(1)
	}
	healths := s.healths(s.design.Creeps[creep])
	if burns || s.design.Creeps[creep].Regeneration > 0 || slices.Min(healths) != slices.Max(healths) {
		return math.NaN()
	}
	return math.Ceil(healths[0] / float64(damage))
}

// healths lists the hit points with which the waves send a creep, or else its own.
func (s Shots) healths(c project.Creep) (all []float64) {
	for _, level := range s.design.Levels {
		for _, wave := range level.Waves {
			for _, g := range wave.Groups {
				if g.Creep == c.Name {
					all = append(all, s.design.HPOf(g))
				}
			}
		}
	}
	if len(all) == 0 {
		return []float64{c.HP}
	}
	return all
}
