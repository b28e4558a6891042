package report

import (
	"math"

	"ballast/app/project"
)

// ChangeLine is one change of a proposal, for a list: "Attack", "26 → 28" and "+8%".
type ChangeLine struct {
	// Owner, if set, heads a run of lines that share it: "Hero".
	Owner                          string
	What, Values, Growth, Sentence string
}

// NewChangeLine words the change of a number. One that was 0 has no growth.
func NewChangeLine(what string, unit project.Unit, from, to float64, sentence string) ChangeLine {
	line := ChangeLine{What: what, Values: unit.Format(from) + " → " + unit.Format(to), Sentence: sentence}
	if from != 0 {
		line.Growth = project.Growth.Format((to - from) / math.Abs(from))
	}
	return line
}
