package balance

import "context"

// QuickFix returns the smallest change of one knob or bonus that meets every
// target. It finds none if they are met already. Only what takes part in every
// missed target is tried, each by bisection, so it costs little more than
// [Problem.Check]. Other stats stay as they are, even if outside their limits.
func QuickFix(ctx context.Context, p Problem, known Matchups) (Change, bool, error) {
	if err := p.validate(); err != nil {
		return Change{}, false, err
	}
	c, m := newCrew(ctx), newModel(p, Nearest)
	r, err := c.readAll(m.today(), m.goalTerms(), known)
	if err != nil || r.met() {
		return Change{}, false, err
	}
	v, at, _, ok := c.singleFix(r)
	if !ok || c.stopped() {
		return Change{}, false, ctx.Err()
	}
	return r.vars[v].change(at), true, nil
}
