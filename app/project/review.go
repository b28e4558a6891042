package project

// Review holds what a project keeps for review meetings.
type Review struct{}

func (r Review) clone() Review { return r }

func (r *Review) validate() error { return nil }
