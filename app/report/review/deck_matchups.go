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
		isListed := func(n notableMatchup) bool { return n.matchup == m || n.matchup == matchup{m.against, m.class} }
		if m.against != "" && len(all) < mostMatchups && !slices.ContainsFunc(all, isListed) {
			all = append(all, notableMatchup{m, u, why})
		}
	}
	for _, b := range slices.Concat(lostTargets(r.targets), r.brokenMatchups()) {
		add(b.fight, broken, "the changes break it: "+b.how)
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
			add(matchup{t.target.Class, t.target.Against}, missed, fmt.Sprintf("it misses its target of %s: %s", t.wanted(), status))
			continue
		}
		isTooStrong := classes.OffBy(*t.now) > 0 != t.target.Measure.IsToKill()
		opponent, kind := r.after.extremeOpponent(t.target.Class, isTooStrong)
		add(matchup{t.target.Class, opponent}, missed,
			fmt.Sprintf("%s misses its target against the rest (%s), and this is its %s matchup", t.target.Class, status, kind))
	}
	for rank, m := range r.moves {
		if rank == 0 || m.size() >= breakingShift {
			add(d.fromChangedSide(r, m.matchup), moved, "it is the matchup that moved "+[mostMatchups]string{"most", "second most", "third most"}[rank])
		}
	}
	if m, exists := r.after.mostOneSided(); exists && len(all) == 0 && !d.changed() {
		add(m, background, "it is the most one-sided matchup")
	}
	return all
}

// fromChangedSide turns a matchup round if only the opponent was changed, unless a target words it this way.
func (d *dossier) fromChangedSide(r *rosters, m matchup) matchup {
	_, isTargeted := r.targetOf(m)
	if !isTargeted && len(d.ChangedStats(classKind.key, m.class)) == 0 && len(d.ChangedStats(classKind.key, m.against)) > 0 {
		return matchup{m.against, m.class}
	}
	return m
}

func (r *rosters) targetOf(m matchup) (project.Target, bool) {
	for _, t := range r.liveTargets() {
		if t.target.Class == m.class && t.target.Against == m.against && t.target.At.IsEmpty() {
			return t.target, true
		}
	}
	return project.Target{}, false
}

// extremeOpponent returns the opponent against whom a class does best, or else worst, and that word.
func (s *side) extremeOpponent(class string, best bool) (opponent, kind string) {
	leads := map[string]float64{}
	for _, against := range s.Names() {
		if lead := s.odds(class, against).lead(); against != class && !math.IsNaN(lead) {
			leads[against] = lead
		}
	}
	switch order := ranked(s.Names(), leads); {
	case len(order) == 0:
		return "", ""
	case best:
		return order[0], "best"
	default:
		return order[len(order)-1], "worst"
	}
}

func (s *side) mostOneSided() (m matchup, exists bool) {
	best := 0.0
	for i, row := range s.win {
		for j, chance := range row {
			if i != j && chance > best {
				m, best = matchup{s.Name(i), s.Name(j)}, chance
			}
		}
	}
	return m, best > 0
}

// findMatchup reads a name that [matchup.String] wrote. The name of a class may have a " v " of its own.
func (s *side) findMatchup(name string) (matchup, bool) {
	for class := range s.index {
		against, isPrefix := strings.CutPrefix(name, class+" v ")
		if m := (matchup{class, against}); isPrefix && s.has(m) {
			return m, true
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
		picks = append(picks, pick{n.String(), n.urgency, d.classFocus(&r.after, n.class)})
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
	m, exists := r.after.findMatchup(name)
	if !exists {
		return nothingToShow(), nil
	}
	focus := d.classFocus(&r.after, m.class)
	if d.focus.Class == focus.Class {
		focus.Stat, focus.Spans = d.focus.Stat, d.focus.Spans
	}
	target, isTargeted := r.targetOf(m)
	if focus.Measure = r.after.Roster().UsualMeasure(); isTargeted {
		focus.Measure = target.Measure
	}
	var earlier *classes.Arena
	if d.changed() && r.before.has(m) {
		earlier = r.before.Arena
	}
	fight, err := r.after.Fight(ctx, m.class, m.against, focus, earlier)
	if err != nil {
		return report.Block{}, err
	}
	block, clock := fight.Block, r.after.Roster().Rules.Clock
	if isTargeted {
		label := "wanted " + classes.TargetBand(target, clock)
		for _, at := range aimEnds(target) {
			block.Chart.Guides, label = append(block.Chart.Guides, report.Guide{At: at, Label: label, Ink: report.TextInk}), ""
		}
	}
	block.Title = m.finding(focus.Measure, clock, fight.Before, fight.After)
	for _, n := range d.notableMatchups(r) {
		if n.matchup == m {
			block.Caption = sentences("Shown because "+n.why, block.Caption)
		}
	}
	return block, nil
}

// finding reads "Scout beats Guard 71.1% of the time, up from 50.0%". was is NaN if there is no earlier result.
func (m matchup) finding(measure project.Measure, clock project.Clock, was, now float64) string {
	format := measure.Shown(clock).Format
	switch {
	case math.IsNaN(now):
		return m.String() + " is too large to work out"
	case measure == project.Win:
		return fmt.Sprintf("%s beats %s %s of the time%s", m.class, m.against, format(now), since(was, now, format))
	case measure == project.HPLeft:
		return fmt.Sprintf("%s’s lead over %s in hit points left is %s%s", m.class, m.against, format(now), since(was, now, format))
	case measure == project.Edge:
		return fmt.Sprintf("%s’s value for cost against %s is %s%s", m.class, m.against, format(now), since(was, now, format))
	case measure == project.AttacksToKill && !math.IsInf(now, 1):
		return fmt.Sprintf("The attacks that %s needs to kill %s are %s%s", m.class, m.against, format(now), since(was, now, format))
	case math.IsInf(now, 1):
		return m.class + " cannot kill " + m.against
	}
	return fmt.Sprintf("%s kills %s in %s%s", m.class, m.against, format(now), since(was, now, format))
}
