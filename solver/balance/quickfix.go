package balance

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// quickTime is how long QuickFix looks. Only fights of thousands of hits, or
// hundreds of classes, take so long.
const quickTime = 500 * time.Millisecond

// QuickFix returns the smallest change of one knob, bonus or variable that meets
// every target. It finds none if they are met already. It is meant to follow every edit,
// so after half a second it makes do with what it has found. The engine is as for
// [Problem.Check].
func QuickFix(ctx context.Context, p Problem, engine *combat.Engine) (Change, bool, error) {
	if err := p.validate(); err != nil {
		return Change{}, false, err
	}
	p, _ = p.split()
	brief, cancel := context.WithTimeout(ctx, quickTime)
	defer cancel()
	pool, m := tune.NewPool(brief), newModel(p, Nearest, cmp.Or(engine, new(combat.Engine)))
	m.simulated = new(atomic.Bool)
	today, err := m.today(pool)
	if err != nil || today.Met() || pool.Stopped() {
		return Change{}, false, cmp.Or(err, ctx.Err())
	}
	fix, _, ok := tune.SingleFix(pool, today.Candidate)
	if !ok || ctx.Err() != nil || m.simulated.Load() { // There is no time to check a simulated one.
		return Change{}, false, ctx.Err()
	}
	return m.change(fix.Variable, fix.Index), true, nil
}
