package combat

// Outcome is how a fight ends before the turn order is applied. Its chances
// sum to 1.
type Outcome struct {
	Ahead     float64 // A kills first, whatever the order
	Behind    float64 // B does
	Stalemate float64 // both live: nobody can be hurt any more, or time is up

	// In a tie each would kill the other in one round, with equal initiative. Under the order
	// Simultaneous every tie is a draw.
	Tied        float64 // the side that the order puts first wins
	TiedSwapped float64 // the other side does, as the order has turned round
	TiedAhead   float64 // A wins either way, as shots alternate and it needs fewer
	TiedBehind  float64 // B does

	// byOrder takes the place of all the above for a bout with state, where the order changes more than who wins a tie.
	byOrder *oddsByOrder
}

type sampledOdds struct {
	Odds
	Sampling
}

type oddsByOrder [Simultaneous + 1]sampledOdds

// HasState reports whether the outcome is that of a bout with state, so that only its methods have a meaning.
func (o Outcome) HasState() bool { return o.byOrder != nil }

// Sampling says whether the odds under a turn order are simulated.
func (o Outcome) Sampling(order Order) Sampling {
	if o.byOrder == nil {
		return Sampling{}
	}
	return o.byOrder[order].Sampling
}

// Odds settles the ties by the turn order.
func (o Outcome) Odds(order Order) Odds {
	if o.byOrder != nil {
		return o.byOrder[order].Odds
	}
	firstA, firstB := order.tieShares()
	settled := firstA + firstB
	return Odds{
		Win:  clamp(o.Ahead + firstA*o.Tied + firstB*o.TiedSwapped + settled*o.TiedAhead),
		Draw: clamp(o.Stalemate + (1-settled)*o.ties()),
		Loss: clamp(o.Behind + firstB*o.Tied + firstA*o.TiedSwapped + settled*o.TiedBehind),
	}.Allowing(false, false)
}

// almostCertain is the largest float64 below 1.
const almostCertain = 1 - 0x1p-53

// Allowing gives a trace of chance to a win or a loss that can happen, but was too rare to be counted.
// No chance is then 1 unless the others are 0, so rounding never passes for a certainty.
func (o Odds) Allowing(win, loss bool) Odds {
	o.Win, o.Loss = traceIf(win, o.Win), traceIf(loss, o.Loss)
	if o.Win == 1 && o.Draw+o.Loss > 0 {
		o.Win = almostCertain
	}
	if o.Loss == 1 && o.Draw+o.Win > 0 {
		o.Loss = almostCertain
	}
	return o
}

// traceIf keeps the chance of something that can happen above 0.
func traceIf(possible bool, chance float64) float64 {
	if possible && chance == 0 {
		return negligible
	}
	return chance
}

// Swapped returns the same outcome from B's side.
func (o Outcome) Swapped() Outcome {
	if o.byOrder != nil {
		swapped := new(oddsByOrder)
		for order, own := range o.byOrder {
			swapped[Order(order).Swapped()] = sampledOdds{own.swapped(), own.ofChance(own.Loss)}
		}
		return Outcome{byOrder: swapped}
	}
	o.Ahead, o.Behind = o.Behind, o.Ahead
	o.TiedAhead, o.TiedBehind = o.TiedBehind, o.TiedAhead
	return o
}

func (o Outcome) ties() float64 { return o.Tied + o.TiedSwapped + o.TiedAhead + o.TiedBehind }

// plus returns o with a multiple of each chance of another outcome added.
func (o Outcome) plus(other Outcome, weight float64) Outcome {
	o.Ahead += weight * other.Ahead
	o.Behind += weight * other.Behind
	o.Stalemate += weight * other.Stalemate
	o.Tied += weight * other.Tied
	o.TiedSwapped += weight * other.TiedSwapped
	o.TiedAhead += weight * other.TiedAhead
	o.TiedBehind += weight * other.TiedBehind
	return o
}

func (o Outcome) normalised() Outcome {
	return Outcome{}.plus(o, 1/(o.Ahead+o.Behind+o.Stalemate+o.ties()))
}

// withInitiative settles the ties in which one side has the higher initiative.
func (o Outcome) withInitiative(i Initiative) Outcome {
	settled := Outcome{
		Ahead:     o.Ahead + i.A*(o.Tied+o.TiedAhead) + i.B*(o.TiedSwapped+o.TiedAhead),
		Behind:    o.Behind + i.B*(o.Tied+o.TiedBehind) + i.A*(o.TiedSwapped+o.TiedBehind),
		Stalemate: o.Stalemate,
	}
	o.Ahead, o.Behind, o.Stalemate = 0, 0, 0
	return settled.plus(o, i.tied())
}

// tieShares returns the chances that A, and that B, strikes before the other
// when both attack on one instant.
func (o Order) tieShares() (a, b float64) {
	switch o {
	case First:
		return 1, 0
	case Second:
		return 0, 1
	case Simultaneous:
		return 0, 0
	default:
		return 0.5, 0.5
	}
}
