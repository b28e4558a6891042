package review

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ballast/app/report"
)

// hitShift is the hits to kill between one unit and an opponent, before and
// after: an average unless exact, and +Inf where no number of hits will do.
type hitShift struct {
	opponent string
	was, now float64
	exact    bool
}

type hitShifts []hitShift

// hitGroup is the opponents against whom the hits have moved the same way.
type hitGroup struct {
	opponents   []string
	least, most float64 // both above 0
	more, exact bool
}

// groups has one group for each count or, if that would make a long sentence, for each direction.
func (all hitShifts) groups() []hitGroup {
	const mostGroups = 2
	gather := func(belongs func(g hitGroup, by float64) bool) (groups []hitGroup) {
		for _, s := range all {
			by := math.Round(math.Abs(s.now - s.was))
			if !(by >= 1) || math.IsInf(by, 0) {
				continue
			}
			i := slices.IndexFunc(groups, func(g hitGroup) bool { return g.more == (s.now > s.was) && belongs(g, by) })
			if i < 0 {
				i, groups = len(groups), append(groups, hitGroup{least: by, more: s.now > s.was, exact: true})
			}
			g := &groups[i]
			g.opponents = append(g.opponents, s.opponent)
			g.least, g.most = min(g.least, by), max(g.most, by)
			g.exact = g.exact && s.exact
		}
		slices.SortStableFunc(groups, func(a, b hitGroup) int { return cmp.Compare(a.least, b.least) })
		return groups
	}
	if groups := gather(func(g hitGroup, by float64) bool { return g.least == by }); len(groups) <= mostGroups {
		return groups
	}
	return gather(func(hitGroup, float64) bool { return true })
}

// count reads "one more" or "about two to four fewer", and gives the noun that goes with it.
func (g hitGroup) count() (count, hits string) {
	count, hits = spelt(g.least), "hits"
	if g.most > g.least {
		count += " to " + spelt(g.most)
	}
	if g.most == 1 {
		hits = "hit"
	}
	if !g.exact {
		count = "about " + count
	}
	if g.more {
		return count + " more", hits
	}
	return count + " fewer", hits
}

func spelt(n float64) string {
	words := [...]string{1: "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
	if n < float64(len(words)) {
		return words[int(n)]
	}
	return report.Thousands(int64(n))
}

// limits returns the opponents for which a kill has become impossible, and possible.
func (all hitShifts) limits() (never, newly []string) {
	for _, s := range all {
		switch was, now := math.IsInf(s.was, 1), math.IsInf(s.now, 1); {
		case now && !was:
			never = append(never, s.opponent)
		case was && !now:
			newly = append(newly, s.opponent)
		}
	}
	return never, newly
}

// asTaken words the shifts for the unit that takes the hits.
func (all hitShifts) asTaken() (said []consequence) {
	for _, g := range all.groups() {
		count, hits := g.count()
		text := fmt.Sprintf("It now survives %s %s from %s", count, hits, all.whom(g))
		if len(g.opponents) == 1 {
			text = fmt.Sprintf("It now survives %s %s %s", count, g.opponents[0], hits)
		}
		said = append(said, consequence{text, g.more, hitsWeight + len(g.opponents)})
	}
	never, newly := all.limits()
	return slices.Concat(said, immunity("It can no longer be killed by ", never, true), immunity("It can now be killed by ", newly, false))
}

// asDealt words them for the unit that deals the hits.
func (all hitShifts) asDealt() (said []consequence) {
	for _, g := range all.groups() {
		count, hits := g.count()
		text := fmt.Sprintf("It now needs %s %s to kill %s", count, hits, all.whom(g))
		said = append(said, consequence{text, !g.more, hitsWeight + len(g.opponents)})
	}
	never, newly := all.limits()
	return slices.Concat(said, immunity("It can no longer kill ", never, false), immunity("It can now kill ", newly, true))
}

func (all hitShifts) whom(g hitGroup) string {
	switch n := len(g.opponents); {
	case n > 2 && n == len(all):
		return "any opponent"
	case n > 3 && 2*n > len(all):
		return "most opponents"
	case n > 3:
		return "some opponents"
	}
	return report.List(g.opponents)
}

func immunity(start string, opponents []string, helps bool) []consequence {
	if len(opponents) == 0 {
		return nil
	}
	return []consequence{{start + report.List(opponents), helps, immunityWeight}}
}
