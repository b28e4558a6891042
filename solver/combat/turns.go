package combat

import (
	"cmp"
	"math"

	"ballast/solver"
)

// Turns says who strikes when, beyond the [Order]. A round is an instant at which anyone attacks.
type Turns struct {
	// Initiative settles who leads in a round that both sides share. The Order settles equal initiative.
	Initiative Initiative
	// Changing, if set, takes the place of Initiative.
	Changing *ChangingInitiative
	// Rolled has initiative and the coin rolled afresh in each round, and not once a fight. The odds are the same either way.
	Rolled bool
	// Swap turns the order round after each round that both sides share.
	Swap bool
	// AlternateShots has the two fire one shot each in turn. Otherwise the leader fires all its shots first.
	AlternateShots bool
	// TimeLimit, if above 0, is the time from which nothing happens. With both alive the fight is then a draw.
	TimeLimit float64
}

// Initiative holds the chances that A's initiative is the higher, and that B's is. The rest is that of a tie.
type Initiative struct{ A, B float64 }

// ChangingInitiative is initiative that depends on how far the fight has gone.
type ChangingInitiative struct {
	// At returns that of a round, from the attacks that each side has made before it. Any goroutine may call it.
	At func(seconds float64, attacksA, attacksB int) (Initiative, error)
}

func (i Initiative) tied() float64 {
	if rest := 1 - i.A - i.B; rest > 1e-15 {
		return rest
	}
	return 0 // What is left is rounding error.
}

// firstShares returns the chances that A, and that B, strikes before the other. What is left is that of both at once.
func (i Initiative) firstShares(order Order) (a, b float64) {
	a, b = order.tieShares()
	return i.A + i.tied()*a, i.B + i.tied()*b
}

// initiativeAt returns the initiative of a round that both sides share.
func (t *Turns) initiativeAt(seconds float64, attacksA, attacksB int) (Initiative, error) {
	if t.Changing == nil {
		return t.Initiative, nil
	}
	return t.Changing.At(seconds, attacksA, attacksB)
}

func (t *Turns) isOver(seconds float64) bool {
	return t.TimeLimit > 0 && (seconds > t.TimeLimit || sameInstant(seconds, t.TimeLimit))
}

func (t *Turns) check() error {
	return cmp.Or(
		solver.CheckRange("initiative", t.Initiative.A, 0, 1),
		solver.CheckRange("initiative", t.Initiative.B, 0, 1-t.Initiative.A+1e-9),
		solver.CheckRange("time_limit", t.TimeLimit, 0, math.MaxFloat64),
	)
}

func (b *Bout) turns() Turns {
	if b.Turns == nil {
		return Turns{}
	}
	return *b.Turns
}

// isRace reports whether the bout is decided by which of two steady strikes kills at the earlier
// instant, with one chance of leading if they tie. Any other bout is worked out round by round.
func (b *Bout) isRace() bool {
	if b.HasState() || b.A.Script != nil || b.B.Script != nil || b.A.Missing != 0 || b.B.Missing != 0 {
		return false
	}
	t := b.Turns
	if t == nil {
		return true
	}
	alternates := t.AlternateShots && max(b.A.Shots, b.B.Shots) > 1
	return !alternates && !t.Swap && t.TimeLimit == 0 && t.Changing == nil
}
