package project

// Review holds what a project keeps for review meetings.
type Review struct{}

func (r Review) clone() Review { return r }

func (r *Review) validate() error { return nil }

// Baseline returns the pinned design that charts show as a ghost, if there is one.
func (r *Review) Baseline() (Design, bool) { return Design{}, false }
