package report

import "ballast/app/project"

// MomentColumn heads a column of [Moment]s.
func MomentColumn(clock project.Clock) Column {
	if clock == project.InTurns {
		return Column{Key: "turn", Heading: "Turn"}
	}
	return Column{Key: "seconds", Heading: "At"}
}

// Moment returns the cell for a time in a fight: its seconds, or the number of its turn.
func Moment(clock project.Clock, seconds float64) Cell {
	if clock == project.InTurns {
		return Number(seconds+1, project.Plain)
	}
	return Number(seconds, project.Seconds)
}
