package review

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/report"
	"ballast/app/report/classes"
)

// This file words the part of page one that says what the changes risk.

func (s situation) riskLines(ctx context.Context) (l lines) {
	// A long list of breaks or misses is told in one line, so that it does not crowd out the other risks.
	const mostTold = 2
	if accidents := s.result.Breaks; len(accidents) > mostTold {
		l.add(report.Bad, fmt.Sprintf("%s accidental breaks. %s", report.Thousands(int64(len(accidents))), accidents[0]))
	} else {
		for _, text := range accidents {
			l.add(report.Bad, text)
		}
	}
	live := slices.DeleteFunc(s.roster.liveTargets(), func(t TargetShift) bool { return t.isMet() || t.Status == lostTarget })
	if len(live) > 0 {
		status, _ := classes.Status(*live[0].now)
		count := s.roster.after.countCases(len(live)) + " is missed:"
		if len(live) > 1 {
			count = s.roster.after.countCases(len(live)) + " are missed. Furthest off:"
		}
		if s.changed() {
			count = strings.Replace(count, " missed", " still missed", 1)
		}
		l.add(report.Warning, fmt.Sprintf("%s %s, %s", count, classes.TargetName(live[0].target), status))
	}
	for _, v := range s.subjects {
		switch {
		case !v.isBadNews() || v.Break:
		case s.changed() && !v.hasMoved():
			l.add(report.Warning, v.finding()+", as before")
		default:
			l.add(report.Warning, v.finding())
		}
	}
	for _, wish := range s.roster.after.wishes() {
		if status, _ := classes.Status(wish); !wish.Met {
			l.add(report.Neutral, "Wanted only if possible, and missed: "+classes.TargetName(wish.Target)+", "+status)
		}
	}
	isUnintended := func(b Breakage) bool { return !b.Intended() }
	if intended := slices.DeleteFunc(slices.Clone(s.result.AllBreaks), isUnintended); len(intended) > 0 {
		first := intended[0]
		l.add(report.Neutral, fmt.Sprintf("%s %s, %s. %s",
			report.Count(len(intended), "intended break:", "intended breaks, such as"),
			first.Name, strings.TrimSuffix(first.After, "."), first.Reason))
	}
	if n := countOf(s.Changes, movesGoal); n > 0 {
		l.add(report.Warning, "The targets themselves have moved: "+report.Count(n, "change is", "changes are")+" to what is asked for")
	}
	s.addRosterRisks(ctx, &l)
	if largest, isNumber := largestGrowth(s.Changes); isNumber && math.Abs(largest.growth()) >= noticedGrowth {
		l.add(report.Neutral, fmt.Sprintf("Players will notice the change of %s to %s", growthText(largest.growth()), largest.what()))
	}
	if slices.ContainsFunc(s.subjects, func(v VerdictShift) bool { return v.Tool == report.Towers }) {
		l.add(report.Neutral, "Levels are simulated with automatic players; people may find what they do not")
	}
	return l
}

// movesGoal is true of a target that was altered or dropped, but not of a new one.
func movesGoal(c Change) bool { return c.kind == targetKind && c.Before != report.Cell{} }

func (s situation) addRosterRisks(ctx context.Context, l *lines) {
	r := s.roster
	var unused, changed []string
	for _, rate := range s.picks.shifts {
		if rate.isKnown() && !rate.isPicked() && (rate.wasPicked() || !s.changed()) {
			unused = append(unused, rate.Class)
		}
	}
	if len(unused) > 0 && s.picks.tells() {
		l.add(report.Warning, "Players are likely to pass over "+report.List(unused)+byModel)
	}
	if n := len(r.unasked); n > 0 {
		l.add(report.Neutral, fmt.Sprintf("No target says who beats whom, and %s %s over %s",
			report.Count(n, "matchup has a new favourite:", "matchups have a new favourite, such as"), r.unasked[0].class, r.unasked[0].against))
	}
	if m, exists := r.leastEvenForCost(); exists {
		l.add(report.Warning, "One matchup is less even: "+m.finding(m.measure, r.after.Roster().Rules.Clock, m.before, m.after)+byModel)
	}
	if weak := classes.FirstShotOnly(r.after.checks); len(weak) > 0 {
		l.add(report.Warning, "“"+classes.TargetName(weak[0].Target)+"” is met only by who fires first")
	}
	if len(r.warnings()) > 0 {
		l.add(report.Warning, "Some fights are too large to work out, and are left out")
	}
	for _, c := range s.Changes {
		if _, inPlay := r.after.index[c.Name]; c.kind == classKind && !c.backstage && inPlay {
			changed = append(changed, c.Name)
		}
	}
	l.add(report.Warning, r.after.Fragility(ctx, slices.Compact(changed)))
	if s.lacksTargets() {
		l.add(report.Neutral, "The classes have no targets, so nothing checks that they play as meant")
	}
}
