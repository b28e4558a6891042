package review

import (
	"fmt"
	"slices"
	"strings"

	"ballast/app/report"
	"ballast/app/report/classes"
)

func (c *Comparison) breaks() []string {
	breaks := []string{}
	for _, t := range c.Targets {
		if t.Status == lostTarget {
			status, _ := classes.Status(*t.now)
			breaks = append(breaks, fmt.Sprintf("Target lost: %s is now %s.", classes.TargetName(t.target), status))
		}
	}
	told := map[[2]string]bool{} // With draws, the two sides of a matchup are not mirrors, but it breaks only once.
	for _, s := range c.Matchups {
		if s.Break != "" && s.Break != TargetLost && !s.mirrored && !told[[2]string{s.Against, s.Class}] {
			told[[2]string{s.Class, s.Against}] = true
			breaks = append(breaks, fmt.Sprintf("%s: %s.", capitalised(string(s.Break)), s))
		}
	}
	for _, v := range c.Verdicts {
		if v.Break {
			breaks = append(breaks, fmt.Sprintf("%s: %s.", v.Label(), strings.TrimSuffix(v.After, ".")))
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
	if n := count[gained]; n > 0 {
		v.Tone, news = report.Good, append(news, report.Count(n, "target", "targets")+" gained")
	}
	if n := count[lostTarget]; n > 0 {
		news = append(news, report.Count(n, "target", "targets")+" lost")
	}
	if n := len(c.Breaks) - count[lostTarget]; n > 0 {
		news = append(news, report.Count(n, "accidental break", "accidental breaks"))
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
	if targets := len(c.Targets) - count[dropped]; targets > 0 {
		met := count[gained] + count[newMet] + count[stillMet]
		v.Headline = fmt.Sprintf("%d of %s met. %s", met, report.Count(targets, "target", "targets"), v.Headline)
	}
	return v
}

func (c *Comparison) largestEffect() string {
	if i := slices.IndexFunc(c.Matchups, func(s Shift) bool { return !s.mirrored }); i >= 0 {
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
