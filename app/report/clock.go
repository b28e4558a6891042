package report

import "ballast/app/project"

// Moment returns the cell for a time in a fight: its seconds, or the number of its turn.
func Moment(clock project.Clock, seconds float64) Cell {
	if clock == project.InTurns {
		return Number(seconds+1, project.Plain)
	}
	return Number(seconds, project.Seconds)
}
