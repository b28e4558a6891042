package tower

import (
	"cmp"
	"context"
	"math"

	"ballast/solver/hexsim"
)

// MaxRowCreeps is the largest wave that [Row.Simulate] sends. It sends fewer
// where they would take over three hours to appear.
const MaxRowCreeps = 500

// Simulate is the simulator's answer to [Row.CreepsStopped]: the number of
// creeps before the first that makes a wave leak, or +Inf if MaxRowCreeps are
// stopped. Health is rounded up to whole shots, and the range
// that gives Cover to a hundredth of a tile. It is quick enough to be called for
// every point of a chart while a slider moves.
func (r Row) Simulate(ctx context.Context, targeting hexsim.Targeting) (float64, error) {
	r.Creeps = 1
	if err := r.check(Corrected); err != nil {
		return 0, err
	}
	// The towers stand one column, √3/2 of a tile, from the route.
	reach := 10 * int(math.Round(100*math.Sqrt(r.Cover*r.Cover/4+0.75)))
	reload, _ := hexsim.Ticks(1 / r.Rate)
	gap, _ := hexsim.Ticks(r.Gap)
	speed, _ := hexsim.Thousandths(r.Speed)
	turret := hexsim.Turret{Damage: 1, Reload: max(reload, hexsim.MinReload), Range: reach, Ground: true, Targeting: targeting}
	board, err := hexsim.StraightRow(turret, r.Turrets)
	if err != nil {
		return 0, err
	}
	// Towers that aim at the first creep treat it alike whatever follows, so a
	// wave that leaks still leaks when it is longer. Under other rules it may not.
	oneByOne := 64
	if targeting == hexsim.First {
		oneByOne = 1
	}
	creep := hexsim.Creep{HP: int(math.Ceil(r.Shots - slack)), Speed: speed}
	most := min(MaxRowCreeps, int(hexsim.MaxTicks/2/max(gap, 1)))
	count, err := lastHeld(ctx, board, oneByOne, most, func(count int) hexsim.Wave {
		return hexsim.Wave{{Creep: creep, Count: count, Gap: gap}}
	})
	if count == most {
		return math.Inf(1), err
	}
	return float64(count), err
}

// lastHeld returns the n, from 0 to most, just before the first wave(n) that
// leaks. A harder wave does not always leak more, so it tries every n up to
// oneByOne; beyond that it doubles n and then halves the difference.
func lastHeld(ctx context.Context, board *hexsim.Board, oneByOne, most int, wave func(n int) hexsim.Wave) (int, error) {
	held, leaked := 0, most+1
	for held+1 < leaked {
		n := (held + leaked) / 2
		if held < oneByOne {
			n = held + 1
		} else if leaked > most {
			n = min(2*held, most)
		}
		stopped, err := board.Stops(ctx, wave(n))
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return 0, err
		}
		if stopped {
			held = n
		} else {
			leaked = n
		}
	}
	return held, nil
}
