package combat

import "context"

// Attacks splits the fight into its two independent halves.
func (f Fight) Attacks() (byA, byB Attack) {
	return Attack{f.A, f.B, f.BonusA, f.Rules}, Attack{f.B, f.A, f.BonusB, f.Rules}
}

// Bout applies the built-in rules to both halves of the fight. It does not
// allocate if both units deal fixed damage.
func (f Fight) Bout() (b Bout, err error) {
	err = f.fill(&b)
	return b, err
}

func (f *Fight) fill(b *Bout) error {
	byA, byB := f.Attacks()
	if err := firstError(byA.check(), byB.checkBlow()); err != nil {
		return err
	}
	byA.fill(&b.A)
	byB.fill(&b.B)
	return nil
}

// Odds returns A's exact chances under the fight's turn order. For the other
// measures, to give up on a long fight, or to remember results, use an [Engine].
func (f Fight) Odds() (Odds, error) {
	var bout Bout
	if err := f.fill(&bout); err != nil {
		return Odds{}, err
	}
	var forgetful *Engine
	outcome, err := forgetful.statelessOutcome(context.Background(), &bout)
	return outcome.Odds(f.Rules.Order), err
}
