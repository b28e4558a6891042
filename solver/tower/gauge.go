package tower

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"ballast/solver/hexsim"
)

// Tougher creeps do not always leak more, so the search for a limit looks below
// the boundary that it has found, for a leak that comes sooner.
const (
	lookBack      = 0.2  // how far below, as a share of the boundary
	lookBackStep  = 0.04 // in steps of this share, and of at least one shot
	limitAccuracy = 0.01 // the share within which the boundary is then found
)

// gauge measures versions of one wave against one defence. It remembers what it
// has simulated. After an error every wave leaks, so that searches come to an end.
type gauge struct {
	ctx    context.Context
	board  *hexsim.Board
	towers []hexsim.Tower // those of the board
	damage int            // of the turret whose shots are the search's steps
	held   map[string]bool
	err    error
}

func newGauge(ctx context.Context, board *hexsim.Board, damage int) *gauge {
	return &gauge{ctx: ctx, board: board, towers: board.Towers(), damage: damage, held: map[string]bool{}}
}

// versionKey tells apart the versions of one wave.
func versionKey(wave hexsim.Wave) string {
	var key []byte
	for _, g := range wave {
		key = append(key, g.Creep.Name...)
		for _, n := range [...]int{0, g.Road, g.Count, int(1000 * g.Start), int(1000 * g.Gap), g.Creep.HP} {
			key = binary.AppendVarint(key, int64(n))
		}
	}
	return string(key)
}

// holds reports whether the defence stops every creep of a wave.
func (g *gauge) holds(wave hexsim.Wave) bool {
	key := versionKey(wave)
	held, known := g.held[key]
	if !known && g.err == nil {
		held, g.err = g.board.Stops(g.ctx, wave)
		g.err = cmp.Or(g.ctx.Err(), g.err)
		g.held[key] = held
	}
	return held && g.err == nil
}

// toughest returns the group whose creeps have the most hit points. The wave must have a group.
func toughest(wave hexsim.Wave) hexsim.Group {
	return slices.MaxFunc(wave, func(a, b hexsim.Group) int { return cmp.Compare(a.Creep.HP, b.Creep.HP) })
}

// withHP returns a copy of a wave whose toughest creeps have hp, and the others in proportion.
func withHP(wave hexsim.Wave, hp int) hexsim.Wave {
	from := toughest(wave).Creep.HP
	wave = slices.Clone(wave)
	for i := range wave {
		wave[i].Creep.HP = max(1, roundDiv(wave[i].Creep.HP*min(hp, hexsim.MaxAmount), from))
	}
	return wave
}

// shot returns what one shot takes off a wave's toughest creep.
func (g *gauge) shot(wave hexsim.Wave) int { return max(1, g.damage-toughest(wave).Creep.Armour) }

// limit returns the most hit points that a wave's toughest creeps can have before
// it leaks. If the wave leaks as it is, the limit is less than they have.
func (g *gauge) limit(wave hexsim.Wave) int {
	shot, own := g.shot(wave), toughest(wave).Creep.HP
	holds := func(hp int) bool { return g.holds(withHP(wave, hp)) }
	held, leaked := 0, shot*max(1, own/shot)
	for leaked <= hexsim.MaxAmount && holds(leaked) {
		held, leaked = leaked, 2*leaked
	}
	if leaked > own && !holds(own) {
		held, leaked = 0, own
	}
	for {
		held, leaked = narrow(held, leaked, shot, holds)
		sooner := leakBelow(held, shot, holds)
		if sooner == 0 {
			break
		}
		held, leaked = 0, sooner
	}
	held, _ = narrow(held, leaked, 1, holds)
	return min(held, hexsim.MaxAmount)
}

// narrow bisects between a value that holds and a higher one that does not, over
// the multiples of step, until they are neighbours or within limitAccuracy.
func narrow(held, leaked, step int, holds func(int) bool) (newHeld, newLeaked int) {
	for float64(leaked-held) > limitAccuracy*float64(held) {
		middle := max(held/step+1, (held+leaked)/2/step) * step
		switch {
		case middle >= leaked:
			return held, leaked
		case holds(middle):
			held = middle
		default:
			leaked = middle
		}
	}
	return held, leaked
}

// leakBelow returns the least health that leaks among those tried a little below
// one that holds, or 0 if none does.
func leakBelow(held, shot int, holds func(int) bool) (leaked int) {
	step := shot * max(1, int(lookBackStep*float64(held))/shot)
	for hp := held - step; hp > 0 && float64(hp) >= (1-lookBack)*float64(held); hp -= step {
		if !holds(hp) {
			leaked = hp
		}
	}
	return leaked
}

// broodHP returns the hit points of all that a wave splits into, which no limit
// scales. The unit is that of the limit: what they would add to the toughest creep,
// if they were shared out in proportion to health.
func broodHP(wave hexsim.Wave) float64 {
	own := 0
	for _, g := range wave {
		own += g.Count * g.Creep.HP
	}
	return float64(wave.HP()-own) / float64(own) * float64(toughest(wave).Creep.HP)
}

// difficulty returns a wave's hit points as a percentage of those that it has at its limit, at most MaxDifficulty.
func (g *gauge) difficulty(wave hexsim.Wave) float64 {
	limit, broods := g.fineLimit(wave), broodHP(wave)
	if limit == 0 {
		return MaxDifficulty
	}
	return min(MaxDifficulty, 100*(float64(toughest(wave).Creep.HP)+broods)/(limit+broods))
}

// limitFor returns the limit at which a wave would have a difficulty.
func limitFor(wave hexsim.Wave, percent float64) float64 {
	broods := broodHP(wave)
	return 100*(float64(toughest(wave).Creep.HP)+broods)/percent - broods
}

// isEasier reports whether a wave is stopped with the health that would put it at
// a difficulty. That takes one simulation, and nearly always means that it is no harder.
func (g *gauge) isEasier(wave hexsim.Wave, percent float64) bool {
	return g.holds(g.withMeanHP(wave, limitFor(wave, percent)))
}

// mayBeWithin is a quick check, of two simulations at most, that [gauge.miss] is within some points.
func (g *gauge) mayBeWithin(wave hexsim.Wave, percent int, points float64) bool {
	easiest, hardest := float64(percent)-points, float64(percent)+points
	if percent > 100 {
		easiest = max(easiest, 100)
	} else {
		hardest = min(hardest, 100)
	}
	if g.isEasier(wave, float64(percent)) {
		return easiest < 1 || !g.isEasier(wave, easiest)
	}
	return g.isEasier(wave, hardest)
}

// miss is how many points a wave is from a difficulty. One that leaks where it
// should not, or holds where it should leak, is further off than any that does not.
func (g *gauge) miss(wave hexsim.Wave, percent int) float64 {
	difficulty := g.difficulty(wave)
	miss := math.Abs(difficulty - float64(percent))
	if (difficulty > 100) != (percent > 100) {
		miss += MaxDifficulty
	}
	return miss
}

// describe measures a wave. It leaves out what only the player or the plan knows.
func (g *gauge) describe(wave hexsim.Wave) PlannedWave {
	w := PlannedWave{Count: wave.Count(), Turrets: len(g.board.Towers()), RouteTiles: len(g.board.Route())}
	if w.Count == 0 {
		return w
	}
	w.HP, w.Bounty = toughest(wave).Creep.HP, toughest(wave).Bounty
	w.Limit, w.Difficulty, w.Strength = g.limit(wave), int(g.difficulty(wave)), wave.HP()
	w.Share = g.difficulty(wave) / 100
	if w.Limit > 0 {
		w.Capacity = g.withMeanHP(wave, g.fineLimit(wave)).HP()
	}
	return w
}

// rescale returns a wave with its health at a percentage of its limit. A mixed
// wave that is within a point of that stays, as rounding would wear away its proportions.
func (g *gauge) rescale(wave hexsim.Wave, percent int) hexsim.Wave {
	if len(wave) > 1 && g.miss(wave, percent) <= 1 {
		return wave
	}
	limit := g.limit(wave)
	broods := broodHP(wave)
	hp := int(math.Round((float64(limit)+broods)*float64(percent)/100 - broods))
	if percent > 100 {
		hp = max(hp, limit+1)
	}
	return withHP(wave, max(1, hp))
}

// maxSettling is the most times that one wave is planned over.
const maxSettling = 64

// settle plans a wave over and over, until a version comes round again, and returns
// the best one in that cycle. Rounding changes a wave's proportions a little each
// time, but from any version in the cycle the answer is the same.
func (g *gauge) settle(wave hexsim.Wave, percent int, plan func(hexsim.Wave) hexsim.Wave) hexsim.Wave {
	var seen []hexsim.Wave
	for range maxSettling {
		if i := slices.IndexFunc(seen, func(w hexsim.Wave) bool { return slices.Equal(w, wave) }); i >= 0 {
			return slices.MinFunc(seen[i:], func(a, b hexsim.Wave) int {
				return cmp.Or(cmp.Compare(g.miss(a, percent), g.miss(b, percent)), cmp.Compare(versionKey(a), versionKey(b)))
			})
		}
		seen = append(seen, wave)
		wave = plan(wave)
	}
	return wave
}

// roundDiv divides a ≥ 0 by b > 0, rounding to the nearest.
func roundDiv(a, b int) int { return (a + b/2) / b }
