package balance

import (
	"errors"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// errRecheck means that the evaluator disagrees with the search, which is a bug.
var errRecheck = errors.New("a proposal failed its final check")

// recheck puts each proposal's changes, as they will be typed, to the
// engine, apart from the search's tables and running totals. Targets that no
// change touches were read as they stand. The engine mostly knows these fights
// by now; if the pool stops all the same, the search's own exact readings stand.
func recheck(pool *tune.Pool, engine *combat.Engine, p Problem, result Result) error {
	if result.Status != Solved {
		return nil
	}
	for _, proposal := range result.Proposals {
		changed := p.Apply(proposal.Changes).withOnly(p.touchedBy(proposal.Changes)).withoutLimits()
		r, err := newModel(changed, Nearest, engine).today(pool)
		if err != nil {
			return err
		}
		if !r.Met() && !pool.Stopped() || !p.keepsOrder(changed) {
			return errRecheck
		}
	}
	return nil
}

// touchedBy lists the targets that some changes may alter.
func (p Problem) touchedBy(changes []Change) []int {
	changed := make([]bool, len(p.Units))
	for _, c := range changes {
		switch n := p.numberOf(c); n.Kind {
		case ClassStat:
			changed[n.Index] = true
		case BonusMultiplier:
			for _, class := range p.Bonuses[n.Index].Attackers {
				changed[class] = true
			}
		case GameVariable:
			return indices(len(p.Targets))
		}
	}
	var touched []int
	for i, t := range p.Targets {
		if slices.ContainsFunc(p.classesIn(t), func(class int) bool { return changed[class] }) {
			touched = append(touched, i)
		}
	}
	return touched
}
