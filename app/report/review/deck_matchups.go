package review

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// mostMatchups is how many matchups get a slide of their own.
const mostMatchups = 3

// notableMatchup is a matchup that may get a slide, with the reason.
type notableMatchup struct {
	matchup
	urgency urgency
	// why reads on from "Shown because".
	why string
}

// notableMatchups lists those that broke, then those that miss a target, and then those that moved most.
func (d *dossier) notableMatchups(r *rosters) (all []notableMatchup) {
	add := func(m matchup, u urgency, why string) {
		isListed := func(n notableMatchup) bool { return n.isBetween(m) }
		if m.against != "" && len(all) < mostMatchups && !slices.ContainsFunc(all, isListed) {
			all = append(all, notableMatchup{m, u, why})
		}
	}
	for _, b := range slices.Concat(lostTargets(r.targets), r.brokenMatchups()) {
		why := "the changes break it: " + b.how
		isMarked := func(mark project.IntendedBreak) bool {
			return strings.EqualFold(mark.Break, b.Name) && b.isCoveredBy(mark)
		}
		if slices.ContainsFunc(d.Agenda.Intended, isMarked) {
			why = "the changes break it on purpose: " + b.how
		}
		add(b.fight, broken, why)
	}
	for _, t := range r.liveTargets() {
		if t.isMet() || t.now.Unknown() || len(all) == mostMatchups {
			continue
		}
		status, _ := classes.Status(*t.now)
		if t.target.Encounter != "" {
			continue // It has a slide of its own.
		}
		if t.target.Against != "" {
			add(matchupOf(t.target), missed, fmt.Sprintf("it misses its target of %s: %s", t.wanted(), status))
			continue
		}
		isTooStrong := classes.OffBy(*t.now) > 0 != t.target.Measure.IsToKill()
		opponent, kind := r.extremeOpponent(t.target, isTooStrong)
		add(matchup{t.target.Class, opponent, t.target.At}, missed,
			fmt.Sprintf("%s misses its target of %s on average (%s), and this is its %s matchup", t.target.Class, t.wanted(), status, kind))
	}
	for rank, m := range r.moves {
		if rank == 0 || m.size() >= breakingShift {
			add(d.fromChangedSide(r, m.matchup), moved,
				"it is the matchup that moved "+[mostMatchups]string{"most", "second most", "third most"}[rank])
		}
	}
	if m, exists := r.mostOneSided(); exists && len(all) == 0 && !d.changed() && !r.contest.PartiesOnly {
		add(m, background, "it is the most one-sided matchup")
	}
	return all
}

// fromChangedSide turns a matchup round if only the opponent was changed, unless a target or the contest words it this way.
func (d *dossier) fromChangedSide(r *rosters, m matchup) matchup {
	_, isTargeted := r.targetOf(m)
	isOneWay := r.contest.HasSides || r.contest.Measure.IsToKill()
	isChanged := func(class string) bool { return len(d.ChangedStats(classKind.key, class)) > 0 }
	if !isTargeted && !isOneWay && !isChanged(m.class) && isChanged(m.against) {
		return m.reversed()
	}
	return m
}

func (r *rosters) targetOf(m matchup) (project.Target, bool) {
	for _, t := range r.liveTargets() {
		if matchupOf(t.target) == m {
			return t.target, true
		}
	}
	return project.Target{}, false
}

// matchupFocus looks at the first class's first changed stat. The length of a kill
// rests on only some stats, so there it is the first of those.
func (d *dossier) matchupFocus(ctx context.Context, r *rosters, m matchup) classes.Focus {
	class, changed := r.after.index[m.class], d.ChangedStats(classKind.key, m.class)
	focus := focusOn(r.after.Roster(), *r.after.Class(class), changed)
	if measure := r.measureOf(m); measure.IsToKill() {
		all := r.after.Roster().FightStats()
		isUnchanged := func(stat project.Stat) bool { return !slices.Contains(changed, string(stat)) }
		changedFirst := slices.Concat(slices.DeleteFunc(slices.Clone(all), isUnchanged), all)
		pair := r.after.At(m.at).Pair(class, r.after.index[m.against])
		if stat, tells := pair.FirstThatTells(ctx, changedFirst, measure); tells {
			focus.Stat = stat
		}
	}
	return focus
}

// measureOf is the measure in which a matchup is shown: that of its target, or that in which it moved or broke, or else the contest's.
func (r *rosters) measureOf(m matchup) project.Measure {
	if target, isTargeted := r.targetOf(m); isTargeted {
		return target.Measure
	}
	if len(r.moves) > 0 && !r.hasContestMoved() {
		return r.moves[0].measure
	}
	if slices.ContainsFunc(r.brokenMatchups(), func(b Breakage) bool { return b.fight == m }) {
		return r.after.Roster().UsualMeasure()
	}
	return r.contest.Measure
}

// extremeOpponent returns the opponent against whom a target's class does best, or else worst, and that word.
func (r *rosters) extremeOpponent(t project.Target, best bool) (opponent, kind string) {
	at := max(0, slices.IndexFunc(r.results, func(one results) bool { return one.at == t.At }))
	scores := map[string]float64{}
	for i, against := range r.after.Names() {
		if v := r.results[at].after.Of(t.Class, against); !math.IsNaN(v) && r.after.Class(i).InGroup(t.Opponent().Group) {
			scores[against] = v
		}
	}
	switch order := r.bestFirst(r.after.Names(), scores); {
	case len(order) == 0:
		return "", ""
	case best:
		return order[0], "best"
	default:
		return order[len(order)-1], "worst"
	}
}

// mostOneSided looks only at the fights that the game has, and by the measure that it is balanced for.
func (r *rosters) mostOneSided() (m matchup, exists bool) {
	results, best := r.after.chances, 0.0
	if r.contest.Measure == project.Edge {
		results = r.results[0].after
	}
	names := r.after.Names()
	for _, class := range names {
		for _, against := range names {
			if v := results.Of(class, against); v > best && !math.IsInf(v, 1) && r.contest.Meets(class, against) {
				m, best = matchup{class: class, against: against}, v
			}
		}
	}
	return m, best > 0 && !r.contest.Measure.IsToKill()
}

// findMatchup reads a name that [matchup.String] wrote. The name of a class may have a " v " of its own.
func (r *rosters) findMatchup(name string) (matchup, bool) {
	settings := append([]project.Settings{{}}, r.contest.Settings...)
	for _, t := range r.targets {
		if !slices.Contains(settings, t.target.At) {
			settings = append(settings, t.target.At)
		}
	}
	for _, at := range settings {
		pair, isSuffix := strings.CutSuffix(name, atWords(at))
		for class := range r.after.index {
			against, isPrefix := strings.CutPrefix(pair, class+" v ")
			if m := (matchup{class, against, at}); isSuffix && isPrefix && r.after.has(m) {
				return m, true
			}
		}
	}
	return matchup{}, false
}

func (s *side) has(m matchup) bool {
	_, hasClass := s.index[m.class]
	_, hasOpponent := s.index[m.against]
	return hasClass && hasOpponent
}

func pickMatchups(ctx context.Context, d *dossier) (picks []pick, err error) {
	r, err := d.rostersWithMoves(ctx)
	if err != nil {
		return nil, err
	}
	for _, n := range d.notableMatchups(r) {
		picks = append(picks, pick{n.String(), n.urgency, d.matchupFocus(ctx, r, n.matchup)})
	}
	return picks, nil
}

// showMatchup draws the result against one stat of the first class, so that a meeting sees
// both where the fight stands and how near it is to an edge.
func showMatchup(ctx context.Context, d *dossier, name string) (report.Block, error) {
	r, err := d.rostersWithMoves(ctx)
	if err != nil {
		return report.Block{}, err
	}
	m, exists := r.findMatchup(name)
	if !exists {
		return nothingToShow(), nil
	}
	focus := d.matchupFocus(ctx, r, m)
	if d.focus.Class == focus.Class {
		focus.Stat, focus.Spans = d.focus.Stat, d.focus.Spans
	}
	target, isTargeted := r.targetOf(m)
	focus.Measure = r.measureOf(m)
	var earlier *classes.Arena
	if d.changed() && r.before.has(m) {
		earlier = r.before.At(m.at)
	}
	fight, err := r.after.At(m.at).Fight(ctx, m.class, m.against, focus, earlier)
	if err != nil {
		return report.Block{}, err
	}
	block, clock := fight.Block, r.after.Roster().Rules.Clock
	if isTargeted {
		for _, guide := range aimGuides(target, clock) {
			if y := &block.Chart.Y; y.Min < y.Max {
				y.Max = max(y.Max, guide.At)
			}
			block.Chart.Guides = append(block.Chart.Guides, guide)
		}
	}
	if focus.Measure.IsToKill() { // The axis keeps room for a steep end, which the line may not have.
		block.Chart.Y.Max = min(block.Chart.Y.Max, report.Headroom(highest(block.Chart)))
	}
	block.Title = m.finding(focus.Measure, clock, fight.Before, fight.After)
	for _, n := range d.notableMatchups(r) {
		if n.matchup == m {
			block.Caption = sentences("Shown because "+n.why, block.Caption)
		}
	}
	return block, nil
}

// highest is the greatest finite height among a chart's lines and rules.
func highest(c *report.Chart) (top float64) {
	for _, guide := range c.Guides {
		top = max(top, guide.At)
	}
	for _, line := range c.Lines {
		for _, point := range line.Points {
			if point.Y > top && !math.IsInf(point.Y, 1) {
				top = point.Y
			}
		}
	}
	return top
}

// finding reads "Scout beats Guard 71.1% of the time, up from 50.0%". was is NaN if there is no earlier result.
func (m matchup) finding(measure project.Measure, clock project.Clock, was, now float64) string {
	format := measure.Shown(clock).Format
	moved := atWords(m.at) + since(was, now, format)
	switch {
	case math.IsNaN(now):
		return m.String() + " is too large to work out"
	case measure == project.Win:
		return fmt.Sprintf("%s beats %s %s of the time%s", m.class, m.against, format(now), moved)
	case measure == project.HPLeft:
		return fmt.Sprintf("%s’s lead over %s in hit points left is %s%s", m.class, m.against, format(now), moved)
	case measure == project.Edge:
		return fmt.Sprintf("%s’s value for cost against %s is %s%s", m.class, m.against, format(now), moved)
	case measure == project.AttacksToKill && !math.IsInf(now, 1):
		return fmt.Sprintf("%s kills %s in %s attacks%s", m.class, m.against, format(now), moved)
	case math.IsInf(now, 1):
		return m.class + " cannot kill " + m.against + atWords(m.at)
	}
	return fmt.Sprintf("%s kills %s in %s%s", m.class, m.against, format(now), moved)
}
