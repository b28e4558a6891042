package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
)

// VerdictsID is the table of what the curves, duels and levels that were changed say now.
const VerdictsID = "verdict-changes"

// VerdictShift is the verdict on one curve, duel or level in both states. It is
// empty in a state that does not have it.
type VerdictShift struct {
	Tool   report.Tool `json:"tool"`
	Name   string      `json:"name"`
	Before string      `json:"before"`
	After  string      `json:"after"`
	// Break says that a verdict which was no warning has become one.
	Break bool `json:"break"`

	failed bool
}

// touches reports whether the change may alter what the source reports.
func (c Change) touches(s report.Source) bool {
	switch c.kind {
	case curveKind, duelKind, levelKind:
		return c.kind.tool == s.Tool && c.Name == s.Name
	case waveKind:
		return s.Tool == report.Towers && c.isToWaveOf(s.Name)
	}
	return c.kind.tool == s.Tool
}

// touches reports whether any change may alter what the source reports.
func (p *Pair) touches(s report.Source) bool {
	return slices.ContainsFunc(p.Changes, func(c Change) bool { return c.touches(s) })
}

func (p *Pair) verdictShifts(ctx context.Context) []VerdictShift {
	verdict := func(s report.Source) report.Verdict {
		r, err := s.Build(ctx)
		if err != nil {
			return report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out: " + err.Error()}
		}
		return r.Verdict
	}
	shifts, earlier := []VerdictShift{}, catalogue.Sources(p.Before.Design)
	for _, s := range catalogue.Sources(p.After.Design) {
		if s.Name == "" || !p.touches(s) {
			continue
		}
		now := verdict(s)
		shift := VerdictShift{Tool: s.Tool, Name: s.Name, After: now.Headline, failed: now.Tone == report.Bad}
		if old, ok := Find(earlier, s.Tool, s.Name); ok {
			was := verdict(old)
			shift.Before, shift.Break = was.Headline, was.Tone < report.Warning && now.Tone >= report.Warning
		}
		shifts = append(shifts, shift)
	}
	return shifts
}

func verdictsTable(shifts []VerdictShift) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "name", Heading: "What"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}}}
	for _, s := range shifts {
		after := report.Text(s.After)
		if s.Break {
			after.Tone = report.Warning
		}
		t.Add(report.Text(s.Name), report.Text(s.Before), after)
	}
	return report.Block{ID: VerdictsID, Title: "Curves, duels and levels", Caption: "The verdict on each one that the changes touch", Table: t}
}

func (c *Comparison) breaks() []string {
	breaks := []string{}
	for _, t := range c.Targets {
		if t.Status == lostTarget {
			status, _ := t.now.Status()
			breaks = append(breaks, fmt.Sprintf("Target lost: %s is now %s.", classes.TargetName(t.target), status))
		}
	}
	for _, s := range c.Matchups {
		if s.Break != "" && s.Break != TargetLost && !s.mirrored {
			breaks = append(breaks, fmt.Sprintf("%s: %s.", capitalised(string(s.Break)), s))
		}
	}
	for _, v := range c.Verdicts {
		if v.Break {
			breaks = append(breaks, fmt.Sprintf("%s: %s.", v.Name, strings.TrimSuffix(v.After, ".")))
		}
	}
	return breaks
}

func capitalised(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

func (c *Comparison) verdict() report.Verdict {
	if c.Same {
		return report.Verdict{Headline: "Nothing has changed", Detail: fmt.Sprintf("%s and %s are the same in every stored value.", c.Before, c.After)}
	}
	count := map[TargetStatus]int{}
	for _, t := range c.Targets {
		count[t.Status]++
	}
	v, news := report.Verdict{Detail: c.largestEffect()}, []string{}
	if n := count[lostTarget]; n > 0 {
		news = append(news, report.Count(n, "target", "targets")+" lost")
	}
	if n := len(c.Breaks) - count[lostTarget]; n > 0 {
		news = append(news, report.Count(n, "accidental break", "accidental breaks"))
	}
	if n := count[gained]; n > 0 {
		v.Tone, news = report.Good, append(news, report.Count(n, "target", "targets")+" gained")
	}
	if len(c.Breaks) > 0 {
		v.Tone, v.Detail = report.Warning, c.Breaks[0]
	} else {
		news = append(news, "nothing broken")
		if n := count[stillMissed] + count[newMissed]; n > 0 {
			v.Tone, v.Detail = report.Neutral, report.Count(n, "target is", "targets are")+" not yet met. "+v.Detail
		}
	}
	v.Headline = report.Count(len(c.Changes), "change", "changes") + ": " + report.List(news)
	return v
}

func (c *Comparison) largestEffect() string {
	if i := slices.IndexFunc(c.Matchups, func(s Shift) bool { return !s.mirrored }); i >= 0 {
		return fmt.Sprintf("The largest move: %s.", c.Matchups[i])
	}
	if i := slices.IndexFunc(c.Verdicts, func(v VerdictShift) bool { return v.Before != v.After }); i >= 0 {
		return fmt.Sprintf("%s: %s.", c.Verdicts[i].Name, strings.TrimSuffix(c.Verdicts[i].After, "."))
	}
	var names []string
	for _, change := range c.Changes {
		names = append(names, change.Name)
	}
	return "Changed: " + report.List(slices.Compact(names)) + "."
}
