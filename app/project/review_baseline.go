package project

import (
	"regexp"
	"slices"
	"strings"
)

// The names that Ballast gives the snapshots that it takes by itself. Renaming one makes it the designer's own.
var (
	beforeBalancing = regexp.MustCompile(`^Before balancing( \d+)?$`)
	experiment      = regexp.MustCompile(`^Experiment( \d+)?$`)
)

// isAutomatic reports whether Ballast took the snapshot: before it applied a
// proposal, or to keep an experiment, whose note says what it started from.
func (s Snapshot) isAutomatic() bool {
	return beforeBalancing.MatchString(s.Name) || experiment.MatchString(s.Name) && strings.HasPrefix(s.Note, "From ")
}

// DefaultBaseline returns the snapshot to compare a design with if none is named,
// or false if there is no snapshot. It is the pinned one, or else the designer's own
// latest that differs from the design. If she has taken none it is the earliest,
// so that several rounds of balancing read as one patch. The options are passed over.
func (r *Review) DefaultBaseline(d Design) (Snapshot, bool) {
	if i := Index(r.Snapshots, r.Pinned); i >= 0 {
		return r.Snapshots[i], true
	}
	isOption := func(s Snapshot) bool { return r.HasOptions() && slices.Contains(r.Options, s.Name) }
	candidates := slices.DeleteFunc(slices.Clone(r.Snapshots), isOption)
	if len(candidates) == 0 {
		return Snapshot{}, false
	}
	own := slices.DeleteFunc(slices.Clone(candidates), Snapshot.isAutomatic)
	if len(own) == 0 {
		return candidates[0], true
	}
	for _, s := range slices.Backward(own) {
		if !s.keeps(d) {
			return s, true
		}
	}
	return own[len(own)-1], true
}
