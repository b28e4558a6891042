package balance

import (
	"context"
	"errors"
	"math"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// What the searches count for each kind of work.
const (
	lookUpWork tune.Work = 1      // one look in the table
	plainWork  tune.Work = 200    // one plain fight
	richWork   tune.Work = 10_000 // any other fight, whether or not it is remembered
)

// reader works out terms for one goroutine. It keeps a set of values, and brings
// up to date only those that the fight at hand may read.
type reader struct {
	model  *model
	values *Values
	loaded []int // by variable: the index that values holds
}

// NewReader implements [tune.Model].
func (m *model) NewReader() tune.Reader {
	r := &reader{m, m.ranges.Today.clone(), m.tuning.Home()}
	return r.read
}

func (r *reader) load(point, variables []int) {
	for _, v := range variables {
		if r.loaded[v] != point[v] {
			r.loaded[v] = point[v]
			r.values.set(r.model.numbers[v], r.model.vars[v].Value(point[v]))
		}
	}
}

// read gives NaN for a fight that is too large to work out.
func (r *reader) read(ctx context.Context, point []int, index int) (x float64, work tune.Work, err error) {
	m, t := r.model, r.model.terms[index]
	r.load(point, m.varsOf[t.a])
	r.load(point, m.varsOf[t.b])
	r.load(point, m.sharedVars)

	work = richWork
	bout, err := m.game.Bout(r.values, t.a, t.b)
	switch {
	case err != nil:
	case t.measure == Seconds:
		x, err = m.engine.MeanSeconds(ctx, bout.A)
	case t.measure == HPLeft:
		x, err = m.engine.HPLeft(ctx, bout, t.order)
	default:
		if p, plain := bout.Plain(); plain {
			work = plainWork + tune.Work(min(p.HitsA, p.HitsB))
		}
		var outcome combat.Outcome
		outcome, err = m.engine.Outcome(ctx, bout)
		x = outcome.Odds(t.order).Win
	}
	if errors.Is(err, combat.ErrTooLarge) {
		return math.NaN(), work, nil
	}
	return x, work, err
}
