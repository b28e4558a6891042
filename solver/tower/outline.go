package tower

import (
	"cmp"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// Outline is a level in round numbers, before it has a map or waves.
type Outline struct {
	RouteTiles  int     // entrance and base included, at least 2
	Speed       float64 // tiles a second
	Waves       int
	WaveSeconds float64 // the usual length of a wave
	Creeps      int     // in the first wave
	Turrets     int     // that the player should own by the end
	Price       int     // of a turret
	Coins       int     // at the start
}

// Totals is what follows from an [Outline].
type Totals struct {
	WalkSeconds float64 // from the centre of the entrance to the centre of the base
	PlaySeconds float64
	Budget      int // the price of all the turrets
	Earned      int // the part of it that must come from bounties
	Bounty      int // the least for which the first wave pays for a turret
}

// Totals does the sums, or returns a *solver.RangeError.
func (o Outline) Totals() (Totals, error) {
	const tiles = hexsim.MaxSide * hexsim.MaxSide
	err := cmp.Or(
		solver.CheckRange("route_tiles", o.RouteTiles, 2, tiles),
		solver.CheckRange("speed", o.Speed, 0.001, 100),
		solver.CheckRange("waves", o.Waves, 1, MaxWaves),
		solver.CheckRange("wave_seconds", o.WaveSeconds, 0, hexsim.Seconds(hexsim.MaxTicks)),
		solver.CheckRange("creeps", o.Creeps, 1, hexsim.MaxCreeps),
		solver.CheckRange("turrets", o.Turrets, 0, tiles),
		solver.CheckRange("price", o.Price, 1, hexsim.MaxAmount),
		solver.CheckRange("coins", o.Coins, 0, hexsim.MaxAmount),
	)
	if err != nil {
		return Totals{}, err
	}
	return Totals{
		WalkSeconds: float64(o.RouteTiles-1) / o.Speed,
		PlaySeconds: float64(o.Waves) * o.WaveSeconds,
		Budget:      o.Turrets * o.Price,
		Earned:      max(0, o.Turrets*o.Price-o.Coins),
		Bounty:      ceilDiv(o.Price, o.Creeps),
	}, nil
}

// ceilDiv divides a ≥ 0 by b > 0, rounding up.
func ceilDiv(a, b int) int { return (a + b - 1) / b }
