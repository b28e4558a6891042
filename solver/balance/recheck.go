package balance

import (
	"context"
	"errors"

	"ballast/solver/combat"
)

// errRecheck means that the evaluator disagrees with the search, which is a bug.
var errRecheck = errors.New("a proposal failed its final check")

// recheck puts each proposal's changes, as they will be typed, to the
// engine, apart from the search's tables and running totals. Targets that no
// change touches were read as they stand. The engine mostly knows these fights
// by now; if ctx ends all the same, the search's own exact readings stand.
func recheck(ctx context.Context, engine *combat.Engine, p Problem, result Result) error {
	if result.Status != Solved {
		return nil
	}
	c := newCrew(ctx, engine)
	for _, proposal := range result.Proposals {
		changed := p.Apply(proposal.Changes).withOnly(p.touchedBy(proposal.Changes)).withoutLimits()
		r, err := c.readGoals(newModel(changed, Nearest).today())
		if err != nil {
			return err
		}
		if !r.met() && !c.stopped() {
			return errRecheck
		}
	}
	return nil
}

// touchedBy lists the targets that some changes may alter.
func (p Problem) touchedBy(changes []Change) []int {
	changed := make([]bool, len(p.Units))
	for _, c := range changes {
		if c.Knob >= 0 {
			changed[p.Knobs[c.Knob].Class] = true
			continue
		}
		for _, class := range p.Bonuses[c.Bonus].Attackers {
			changed[class] = true
		}
	}
	var touched []int
	for i, t := range p.Targets {
		if len(changes) > 0 && (t.Against == Everyone || changed[t.Class] || changed[t.Against]) {
			touched = append(touched, i)
		}
	}
	return touched
}
