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
	lookUpWork    tune.Work = 1      // one look in the table
	plainWork     tune.Work = 200    // one plain fight
	richWork      tune.Work = 10_000 // a fight whose attacks or turns vary, and the guess for any that is not plain
	fixedWork     tune.Work = 250    // one side of a race, if its shots deal fixed damage
	rolledWork    tune.Work = 1_500  // the same if they are rolled
	encounterWork tune.Work = 50 * richWork
	simulatedWork tune.Work = 2 * tune.SlowRead // a fight with too many states
	leadWork      tune.Work = 5                 // one comparison of two stats
)

// reader works out terms for one goroutine. It keeps a set of values, and brings
// up to date only those that the fight at hand may read.
type reader struct {
	model  *model
	values *Values
	loaded []int // by variable: the index that values holds

	inScenario Values // room for [reader.valuesIn]
}

// NewReader implements [tune.Model].
func (m *model) NewReader() tune.Reader {
	r := m.newReader()
	return r.read
}

func (m *model) newReader() reader {
	return reader{model: m, values: m.ranges.Today.clone(), loaded: m.tuning.Home()}
}

func (r *reader) load(point, variables []int) {
	for _, v := range variables {
		if r.loaded[v] != point[v] {
			r.set(v, point[v])
		}
	}
}

func (r *reader) set(v, index int) {
	r.loaded[v] = index
	r.values.set(r.model.numbers[v], r.model.vars[v].Value(index))
}

// read gives NaN for a fight that is too large to work out.
func (r *reader) read(ctx context.Context, point []int, index int) (x float64, work tune.Work, err error) {
	m, t := r.model, r.model.terms[index]
	r.load(point, m.varsOf[t.a])
	r.load(point, m.varsOf[t.b])
	r.load(point, m.sharedVars)
	values := r.valuesIn(t.scenario)

	switch {
	case t.measure == statLead:
		return m.lead(values, t), leadWork, nil
	case t.encounter > 0:
		for _, class := range m.classesOf(t) {
			r.load(point, m.varsOf[class])
		}
		x, work, err = m.encounter(ctx, values, index)
	default:
		x, work, err = m.fight(ctx, values, index)
	}
	if errors.Is(err, combat.ErrTooLarge) {
		return math.NaN(), work, nil
	}
	return x, work, err
}

// valuesIn returns the reader's values with the variables of a scenario. The stats are shared.
func (r *reader) valuesIn(scenario int) *Values {
	held := r.model.scenarios[scenario].at
	if len(held) == 0 {
		return r.values
	}
	variables := r.inScenario.Variables[:0] // Its memory is used again.
	variables = append(variables, r.values.Variables...)
	for _, h := range held {
		variables[h.Variable] = h.Values[0]
	}
	r.inScenario = *r.values
	r.inScenario.Variables = variables
	return &r.inScenario
}

// fight works out a term that is about a fight of two classes.
func (m *model) fight(ctx context.Context, values *Values, index int) (x float64, work tune.Work, err error) {
	t := m.terms[index]
	if outcome, known := m.outcomes.recall(&t); known && t.measure == Win {
		return outcome.Odds(t.order).Win, lookUpWork, nil
	}
	bout, err := m.game.Bout(values, t.a, t.b)
	if err != nil {
		return 0, richWork, err
	}
	work = workOf(&bout)
	if bout.HasState() && t.measure < Edge {
		if t.effort == combat.Rough {
			work = simulatedWork
		}
		estimate, err := m.fightWithState(ctx, bout, t)
		return m.noted(index, estimate), work, err
	}
	switch t.measure {
	case Seconds:
		x, err = m.engine.MeanSeconds(ctx, bout.A)
	case Attacks:
		x, err = m.engine.MeanAttacks(ctx, bout.A)
	case HPLeft:
		x, err = m.engine.HPLeft(ctx, bout, t.order)
	case Edge:
		x, err = worth(ctx, m.engine, bout)
		x = values.edge(x, t.a, t.b)
	case logWorth:
		x, err = worth(ctx, m.engine, bout)
		x = math.Log(x)
	default:
		if p, plain := bout.Plain(); plain {
			work = plainWork + tune.Work(min(p.HitsA, p.HitsB))
		}
		var outcome combat.Outcome
		if outcome, err = m.engine.Outcome(ctx, bout); err == nil {
			m.outcomes.keep(&t, outcome)
		}
		x = outcome.Odds(t.order).Win
	}
	return x, work, err
}

// workOf is what a fight that is not plain counts for, whether or not it is remembered.
func workOf(bout *combat.Bout) (work tune.Work) {
	for _, s := range [...]*combat.Strike{&bout.A, &bout.B} {
		switch {
		case s.Encounter != nil:
			work += encounterWork / 2
		case s.Script != nil || bout.Turns != nil:
			work += richWork / 2
		case len(s.Rolls) > 0:
			work += rolledWork
		default:
			work += fixedWork
		}
	}
	return work
}
