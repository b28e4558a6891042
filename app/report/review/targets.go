package review

import (
	"cmp"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// TargetsID is the table of targets gained and lost.
const TargetsID = "target-changes"

// TargetStatus is what has become of a target.
type TargetStatus string

const (
	lostTarget  TargetStatus = "lost"
	gained      TargetStatus = "gained"
	newMissed   TargetStatus = "new, missed"
	newMet      TargetStatus = "new, met"
	dropped     TargetStatus = "dropped"
	stillMissed TargetStatus = "still missed"
	stillMet    TargetStatus = "still met"
	// tooClose is a target that was met and no longer is, though its simulated result has not measurably moved.
	tooClose TargetStatus = "too close to call"
)

// statusOrder puts the news first.
var statusOrder = []TargetStatus{lostTarget, gained, newMissed, newMet, dropped, tooClose, stillMissed, stillMet}

// TargetShift is one target in both states. A result is nil where the state has
// no such target, or where it is not finite.
type TargetShift struct {
	Class   string  `json:"class"`
	Against *string `json:"against"`
	// Name also tells the group of opponents, and the values of any variables.
	Name    string       `json:"name"`
	Measure string       `json:"measure"`
	Before  *float64     `json:"before"`
	After   *float64     `json:"after"`
	Status  TargetStatus `json:"status"`

	target   project.Target
	was, now *game.Check
}

// wanted words what the target asks for.
func (t TargetShift) wanted() string { return classes.TargetBand(t.target, cmp.Or(t.now, t.was).Clock) }

// partsOf returns a check for each thing that the targets ask for, as each can be gained or lost
// by itself. It leaves out wishes, which nobody is held to case by case.
func partsOf(checks []game.Check) (parts []game.Check) {
	for _, c := range checks {
		if !c.Target.IfPossible {
			parts = append(parts, c.Split()...)
		}
	}
	return parts
}

func targetShifts(before, after []game.Check) []TargetShift {
	waiting := map[string][]*game.Check{}
	for i, c := range before {
		waiting[targetID(c.Target)] = append(waiting[targetID(c.Target)], &before[i])
	}
	shifts, paired := []TargetShift{}, map[*game.Check]bool{}
	for i, c := range after {
		var was *game.Check
		if id := targetID(c.Target); len(waiting[id]) > 0 {
			was, waiting[id] = waiting[id][0], waiting[id][1:]
			paired[was] = true
		}
		shifts = append(shifts, newTargetShift(was, &after[i]))
	}
	for i := range before {
		if !paired[&before[i]] {
			shifts = append(shifts, newTargetShift(&before[i], nil))
		}
	}
	slices.SortStableFunc(shifts, func(a, b TargetShift) int {
		return slices.Index(statusOrder, a.Status) - slices.Index(statusOrder, b.Status)
	})
	return shifts
}

func newTargetShift(was, now *game.Check) TargetShift {
	t := cmp.Or(now, was).Target
	s := TargetShift{
		Class: t.Class, Name: classes.TargetName(t), Measure: project.Measures[t.Measure].Key,
		Status: statusOf(was, now), target: t, was: was, now: now,
	}
	if t.Against != "" {
		s.Against = &t.Against
	}
	if was != nil {
		s.Before = report.OrNull(was.Actual)
	}
	if now != nil {
		s.After = report.OrNull(now.Actual)
	}
	return s
}

func statusOf(was, now *game.Check) TargetStatus {
	switch {
	case now == nil:
		return dropped
	case was == nil && now.Met:
		return newMet
	case was == nil:
		return newMissed
	case was.Met && now.Met:
		return stillMet
	case was.Met && mayBeNoise(was, now):
		return tooClose
	case was.Met:
		return lostTarget
	case now.Met:
		return gained
	}
	return stillMissed
}

// mayBeNoise reports whether the error of simulation alone could explain why a target is now missed.
func mayBeNoise(was, now *game.Check) bool {
	if was.Target != now.Target || now.FirstShotOnly && !now.TooClose {
		return false
	}
	return isSamplingNoise(was.Actual, was.Error, now.Actual, now.Error)
}

func targetsTable(shifts []TargetShift) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "target", Heading: "Target"}, {Key: "wanted", Heading: "Wanted"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "status", Heading: "Status"},
	}}
	tones := map[TargetStatus]report.Tone{
		lostTarget: report.Bad,
		gained:     report.Good,
		newMissed:  report.Warning,
		tooClose:   report.Warning,
	}
	for _, s := range shifts {
		result := func(c *game.Check) report.Cell {
			if c == nil {
				return report.Cell{}
			}
			return report.Number(c.Actual, c.Unit())
		}
		status := report.Text(string(s.Status)).Toned(tones[s.Status])
		if s.target.IfPossible && status.Tone == report.Bad {
			status.Tone = report.Warning
		}
		t.Add(report.Text(classes.TargetName(s.target)), report.Text(s.wanted()), result(s.was), result(s.now), status)
	}
	return report.Block{ID: TargetsID, Title: "Targets gained and lost", Table: t}.
		MarkedSimulated(slices.ContainsFunc(shifts, TargetShift.isSimulated))
}

func (t TargetShift) isSimulated() bool {
	return t.was != nil && t.was.Error > 0 || t.now != nil && t.now.Error > 0
}

// hasMoved reports whether a row of that table has any news.
func hasMoved(row []report.Cell) bool {
	before, after, status := row[2], row[3], row[4]
	return before != after || status.Tone != report.Neutral
}
