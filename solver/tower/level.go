// Package tower balances a tower-defence level.
//
// [Row] and [Outline] give instant estimates from formulas. The rest gives
// verdicts from the simulator in package hexsim, and uses its units: [Play] has
// an automatic player play a level, [Plan] derives waves and their economy, and
// [Variety] looks for a way to win with only one or two kinds of turret.
//
// The wave inequality and the economy follow the Goal Defense article "Balance
// in TD games" on gamedeveloper.com.
package tower

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// Limits on a level. A number beyond one gives a *solver.RangeError.
const (
	MaxWaves   = 1000
	MaxTurrets = 100 // kinds of turret
)

// Faults in a list of turrets. They come inside a *hexsim.TurretError.
var (
	ErrUnknownTurret  = errors.New("there is no turret of that name")
	ErrRepeatedTurret = errors.New("two turrets have that name")
)

// WaveError names the wave that Err is about.
type WaveError struct {
	Wave int // from 1
	Err  error
}

func (e *WaveError) Error() string { return fmt.Sprintf("wave %d: %v", e.Wave, e.Err) }
func (e *WaveError) Unwrap() error { return e.Err }

// Turret is a kind of tower that a player can buy.
type Turret struct {
	hexsim.Turret
	Price int // 1 to hexsim.MaxAmount
	// UpgradesTo names the turrets that can replace this one for the difference
	// in price, or for nothing if they are no dearer.
	UpgradesTo []string
}

// DamagePerCoin is the damage per second that each coin of the price buys.
func (t Turret) DamagePerCoin() float64 { return t.DamagePerSecond() / float64(t.Price) }

// Level is everything that a game is played with.
type Level struct {
	Field   hexsim.Field
	Turrets []Turret // what is for sale: 1 to MaxTurrets, each with its own name
	// Towers stand before the first wave and cost nothing. Leave them out to
	// have a player build the whole defence.
	Towers  []hexsim.Tower
	Coins   int // at the start
	Lives   int // at least 1; the game is lost when none is left
	Waves   []hexsim.Wave
	Economy Economy
}

// check covers all but the layout, which hexsim.NewBoard checks.
func (l Level) check() error {
	err := solver.CheckRange("turrets", len(l.Turrets), 1, MaxTurrets)
	for i := 0; err == nil && i < len(l.Turrets); i++ {
		err = l.checkTurret(i)
	}
	return cmp.Or(err, l.checkWaves())
}

// checkWaves covers the waves and what is at stake in them.
func (l Level) checkWaves() error {
	err := cmp.Or(
		solver.CheckRange("coins", l.Coins, 0, hexsim.MaxAmount),
		solver.CheckRange("lives", l.Lives, 1, hexsim.MaxAmount),
		solver.CheckRange("waves", len(l.Waves), 0, MaxWaves),
		l.Economy.check(),
	)
	if err != nil {
		return err
	}
	for i, wave := range l.Waves {
		if err := wave.Check(); err != nil {
			return &WaveError{i + 1, err}
		}
	}
	return nil
}

func (l Level) checkTurret(i int) error {
	t := l.Turrets[i]
	if err := solver.CheckRange("price", t.Price, 1, hexsim.MaxAmount); err != nil {
		return &hexsim.TurretError{Name: t.Name, Err: err}
	}
	if l.find(t.Name) != i {
		return &hexsim.TurretError{Name: t.Name, Err: ErrRepeatedTurret}
	}
	for _, tier := range t.UpgradesTo {
		if l.find(tier) < 0 {
			return &hexsim.TurretError{Name: tier, Err: ErrUnknownTurret}
		}
	}
	return t.Check()
}

// find returns the index of the turret with a name, or −1.
func (l Level) find(name string) int {
	return slices.IndexFunc(l.Turrets, func(t Turret) bool { return t.Name == name })
}
