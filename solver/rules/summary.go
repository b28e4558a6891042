package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/markov"
)

// effort is how much work an answer gets. All of it is counted, and none timed, so that an answer is the same on any machine.
type effort struct {
	exact  markov.Limits
	fights int
	seed   uint64
}

const storySeed = 3

var efforts = [...]effort{
	combat.Thorough: {markov.Limits{Cells: 5_000_000, Transitions: 3_000_000}, combat.SimulatedFights, 1},
	combat.Brisk:    {markov.Limits{Cells: 800_000, Transitions: 200_000}, combat.SimulatedFights, 1},
	combat.Rough:    {markov.Limits{Cells: 80_000, Transitions: 10_000}, combat.SimulatedFights / 4, 2},
}

const (
	// MaxError is the largest standard error that a simulated chance to win has.
	MaxError = 0.005
	// Once a simulation has done enoughWork it stops as soon as its error is within MaxError, which a
	// lopsided fight reaches early. At mostWork it gives up. Both count events, weighted by their cost.
	enoughWork = 20_000_000
	mostWork   = 1_000_000_000
	// foregoneFights is how many a search plays of a fight that goes the same way every time.
	foregoneFights = 400
	// statementWork is what one statement of an effect counts towards mostWork.
	statementWork = 2
)

var (
	errTooLong   = fmt.Errorf("%w: the fights are too long to simulate", combat.ErrTooLarge)
	errTooVaried = fmt.Errorf("%w: there are too many different classes for rules of this length", combat.ErrTooLarge)
)

// Summarise implements [combat.Encounter].
func (b *battle) Summarise(ctx context.Context, q combat.Question) (*combat.Summary, error) {
	m, work := b.newMachine(q), efforts[q.Effort]
	if m.timeLimit == math.Inf(1) && m.isHarmless() {
		t := m.newTally()
		t.add(markov.End{State: m.start(), Chance: 1, Endless: true})
		return t.summary(), nil
	}
	summary, err := m.solve(ctx, work.exact)
	if errors.Is(err, markov.ErrTooLarge) {
		return m.simulate(ctx, work)
	}
	return summary, err
}

func (m *machine) solve(ctx context.Context, limits markov.Limits) (*combat.Summary, error) {
	chain, err := markov.Solve(ctx, m, m.start(), limits)
	if err != nil {
		return nil, err
	}
	defer chain.Release()
	t := m.newTally()
	for end := range chain.Ends() {
		t.add(end)
	}
	s := t.summary()
	mayUpset := !chain.IsComplete() && !m.question.Unopposed && s.Draw < 1
	s.Odds = s.Allowing(mayUpset, mayUpset)
	if !t.endless {
		s.Duration.Value = chain.MeanTime()
	}
	if !m.question.Detailed {
		return s, nil
	}
	complete, err := chain.Timeline(ctx, func(time float64, ends []markov.End) {
		at := combat.Instant{Time: time}
		for _, end := range ends {
			addOdds(&at.Odds, m.result(end.State), end.Chance)
		}
		s.Timeline = append(s.Timeline, at)
	})
	s.Truncated = !complete
	return s, err
}

// simulate plays each fight on random numbers of its own, so that a change of a stat alters only the fights that it touches.
func (m *machine) simulate(ctx context.Context, work effort) (*combat.Summary, error) {
	start := slices.Clone(m.start())
	state := make([]float64, len(start))
	t := m.newTally()
	var sampling combat.Sampling
	var times moments
	var timeline []combat.Instant
	m.events, m.statements = 0, 0
	for sampling.Fights < work.fights {
		copy(state, start)
		time, over, err := m.playOut(ctx, state, markov.Sampled(work.seed, uint64(sampling.Fights)))
		if err != nil {
			return nil, err
		}
		t.add(markov.End{State: state, Chance: 1, Endless: !over})
		times.add(time, 1)
		if m.question.Detailed {
			timeline = append(timeline, combat.Instant{Time: time, Odds: m.result(state)})
		}
		if sampling.Fights++; !over {
			sampling.CutOff++
		}
		sampling.Error = combat.StandardError(t.odds.Win/t.total, sampling.Fights)
		if m.work() > enoughWork && (sampling.Error <= MaxError || m.question.Effort == combat.Rough) {
			break
		}
		if m.question.Effort == combat.Rough && sampling.Fights == foregoneFights && max(t.odds.Win, t.odds.Loss) == t.total {
			break
		}
	}
	s := t.summary()
	s.Sampling = sampling
	s.HPLeft = t.hpLeft.estimate(sampling)
	if s.Duration = times.estimate(sampling); t.endless {
		s.Duration.Value = math.Inf(1)
	}
	s.Timeline = gathered(timeline)
	for u := range s.Units {
		s.Units[u].WinnerHP.Sampling = sampling
	}
	return s, nil
}

// work weighs the events played by the units that each has to look at.
func (m *machine) work() int { return m.events * (8 + len(m.units)) / 2 }

// playOut plays one fight, and returns how long it took. It reports false if it was called a draw.
func (m *machine) playOut(ctx context.Context, state []float64, luck *markov.Luck) (time float64, over bool, err error) {
	m.rounds = 0
	for !over && err == nil && m.rounds <= combat.MaxSimulatedRounds {
		if m.work()+statementWork*m.statements > mostWork {
			return 0, false, errTooLong
		}
		if err := ctx.Err(); err != nil {
			return 0, false, err
		}
		over, err = m.Step(state, luck)
		time += state[markov.Elapsed]
	}
	return time, over, err
}

// gathered turns the ends of some fights into a timeline of shares. It reorders them.
func gathered(ends []combat.Instant) (timeline []combat.Instant) {
	slices.SortStableFunc(ends, func(p, q combat.Instant) int { return cmp.Compare(p.Time, q.Time) })
	for _, end := range ends {
		if len(timeline) == 0 || end.Time-timeline[len(timeline)-1].Time > 10*noise*end.Time {
			timeline = append(timeline, combat.Instant{Time: end.Time})
		}
		addOdds(&timeline[len(timeline)-1].Odds, end.Odds, 1/float64(len(ends)))
	}
	return timeline
}

func addOdds(sum *combat.Odds, odds combat.Odds, weight float64) {
	sum.Win += weight * odds.Win
	sum.Draw += weight * odds.Draw
	sum.Loss += weight * odds.Loss
}

// result returns 1 for the way in which a fight has ended. One that is not over is a draw.
func (m *machine) result(state []float64) combat.Odds {
	m.state = state
	var stands [2]bool
	for u := range m.units {
		if *m.cell(u, hpCell) > 0 {
			stands[m.units[u].side] = true
		}
	}
	switch {
	case stands[0] == stands[1]:
		return combat.Odds{Draw: 1}
	case stands[0]:
		return combat.Odds{Win: 1}
	}
	return combat.Odds{Loss: 1}
}

// moments gathers the mean and the spread of a figure.
type moments struct{ weight, sum, squares float64 }

func (s *moments) add(value, weight float64) {
	s.weight += weight
	s.sum += weight * value
	s.squares += weight * value * value
}

// estimate returns the mean. It has a standard error if the values were those of simulated fights.
func (s *moments) estimate(of combat.Sampling) combat.Estimate {
	mean := s.sum / s.weight
	if of.Simulated() {
		of.Error = math.Sqrt(max(0, s.squares/s.weight-mean*mean) / float64(of.Fights))
	}
	return combat.Estimate{Value: mean, Sampling: of}
}

// tally adds up the ways in which a fight ends.
type tally struct {
	machine  *machine
	total    float64
	odds     combat.Odds
	endless  bool
	hpLeft   moments
	fullHP   [2]float64 // by side
	units    []combat.UnitSummary
	winnerHP [][]combat.Point // by unit
}

func (m *machine) newTally() *tally {
	t := &tally{machine: m, winnerHP: make([][]combat.Point, len(m.units))}
	for _, u := range m.units {
		t.units = append(t.units, combat.UnitSummary{MaxHP: m.maxHP[u.fighter]})
		t.fullHP[u.side] += m.maxHP[u.fighter]
	}
	return t
}

func (t *tally) add(end markov.End) {
	m := t.machine
	result := m.result(end.State)
	t.total += end.Chance
	t.endless = t.endless || end.Endless
	addOdds(&t.odds, result, end.Chance)
	won := [2]bool{result.Win == 1, result.Loss == 1}
	var left [2]float64
	for u := range m.units {
		hp, side := *m.cell(u, hpCell), m.units[u].side
		left[side] += hp
		t.units[u].MeanHP += end.Chance * hp
		if hp == 0 {
			t.units[u].Falls += end.Chance
		}
		if won[side] && m.question.Detailed {
			t.winnerHP[u] = append(t.winnerHP[u], combat.Point{Value: math.Round(hp*1e9) / 1e9, Chance: end.Chance})
		}
	}
	t.hpLeft.add(left[0]/t.fullHP[0]-left[1]/t.fullHP[1], end.Chance)
}

// summary leaves the duration infinite, and the timeline empty.
func (t *tally) summary() *combat.Summary {
	s := &combat.Summary{
		Odds:  combat.Odds{Win: t.odds.Win / t.total, Draw: t.odds.Draw / t.total, Loss: t.odds.Loss / t.total},
		Units: t.units, HPLeft: t.hpLeft.estimate(combat.Sampling{}), Duration: combat.Estimate{Value: math.Inf(1)},
	}
	for u := range s.Units {
		s.Units[u].Falls /= t.total
		s.Units[u].MeanHP /= t.total
		if len(t.winnerHP[u]) > 0 {
			s.Units[u].WinnerHP = combat.NewDistribution(t.winnerHP[u])
		}
	}
	return s
}
