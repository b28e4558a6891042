package review

import (
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

func capitalised(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

func countOf[T any](all []T, counts func(T) bool) (n int) {
	for _, one := range all {
		if counts(one) {
			n++
		}
	}
	return n
}

func (c *Comparison) verdict(r *rosters) report.Verdict {
	if c.Same {
		return report.Verdict{Headline: "Nothing has changed", Detail: fmt.Sprintf("%s and %s are the same in every stored value.", c.Before, c.After)}
	}
	after, count := &r.after, map[TargetStatus]int{}
	for _, t := range c.Targets {
		count[t.Status]++
	}
	v, news := report.Verdict{Detail: c.largestEffect(r)}, []string{}
	if n := count[gained]; n > 0 {
		v.Tone, news = report.Good, append(news, after.countCases(n)+" gained")
	}
	lost := countOf(c.AllBreaks, func(b Breakage) bool { return b.ofTarget && !b.Intended() })
	if lost > 0 {
		news = append(news, after.countCases(lost)+" lost")
	}
	if n := len(c.Breaks) - lost; n > 0 && lost > 0 {
		news = append(news, report.Count(n, "other break", "other breaks"))
	} else if n > 0 {
		news = append(news, report.Count(n, "accidental break", "accidental breaks"))
	}
	if n := len(c.AllBreaks) - len(c.Breaks); n > 0 {
		news = append(news, report.Count(n, "intended break", "intended breaks"))
	}
	if len(c.Breaks) > 0 {
		v.Tone, v.Detail = report.Warning, c.Breaks[0]
	} else {
		if len(c.AllBreaks) == 0 {
			news = append(news, "nothing broken")
		}
		if n := after.missed(); n > 0 {
			v.Tone, v.Detail = report.Neutral, report.Count(n, "target is", "targets are")+" not yet met. "+v.Detail
		}
	}
	v.Headline = report.Count(len(c.Changes), "change", "changes") + ": " + report.List(news)
	if targets := len(after.whole); targets > 0 {
		v.Headline = fmt.Sprintf("%d of %s met. %s", after.met(), report.Count(targets, "target", "targets"), v.Headline)
	}
	return v
}

func (c *Comparison) largestEffect(r *rosters) string {
	if r.hasContestMoved() && !r.isPlainWin() {
		m := r.moves[0]
		finding := m.finding(m.measure, r.after.Roster().Rules.Clock, m.before, m.after)
		if r.simulated() {
			finding += " (simulated)"
		}
		return "The largest move: " + finding + "."
	}
	shows := func(s Shift) bool {
		return !s.mirrored && project.Chance.Format(s.Before) != project.Chance.Format(s.After)
	}
	if i := slices.IndexFunc(c.Matchups, shows); i >= 0 {
		return fmt.Sprintf("The largest move: %s.", c.Matchups[i])
	}
	if i := slices.IndexFunc(c.Verdicts, func(v VerdictShift) bool { return v.Before != v.After }); i >= 0 {
		return fmt.Sprintf("%s: %s.", c.Verdicts[i].Label(), strings.TrimSuffix(c.Verdicts[i].After, "."))
	}
	var names []string
	for _, change := range c.Changes {
		names = append(names, change.Name)
	}
	return "Changed: " + report.List(slices.Compact(names)) + "."
}
