package classes

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/balance"
)

func (p problem) whyImpossible(why *balance.WhyNot) string {
	if !slices.ContainsFunc(p.Knobs, func(k balance.Knob) bool { return !k.Locked && k.Limits.Min < k.Limits.Max }) {
		return "No stat is free to change: each is locked or has no limits."
	}
	text := fmt.Sprintf("It is proved that these %d targets cannot all be met", len(why.Targets))
	if len(why.Targets) == 1 {
		text = "It is proved that “" + TargetName(p.target(why.Targets[0])) + "” cannot be met"
	}
	if len(why.Locks) > 0 {
		text += " with " + report.Count(len(why.Locks), "stat", "stats") + " locked"
	}
	return text + "."
}

func (p problem) knobName(k int) string {
	knob := p.Knobs[k]
	return p.arena.name(knob.Class) + "’s " + strings.ToLower(project.Stat(knob.Stat).Field().Label)
}

func (p problem) conflict(result balance.Result) report.Block {
	block := report.Block{ID: "conflict", Title: "What conflicts", Table: &report.Table{Columns: []report.Column{{Key: "what", Heading: "Asked for"}, {Key: "value", Heading: "At"}}}}
	if result.Status == balance.Undecided {
		block.Title = "What the closest roster misses"
	}
	for _, i := range result.WhyNot.Targets {
		block.Table.Add(report.Text(TargetName(p.target(i))), report.Text(TargetBand(p.target(i))))
	}
	for _, k := range result.WhyNot.Locks {
		field := project.Stat(p.Knobs[k].Stat).Field()
		block.Table.Add(report.Text(p.knobName(k)+" locked"), report.Text(field.Format(field.Of(p.arena.class(p.Knobs[k].Class)))))
	}
	return block
}

// modestWidening is the most that a tolerance can grow and still leave its target a meaning.
const modestWidening = 0.05

// remedies turns each way of asking for less into a proposal that also makes that
// concession, mildest first.
func (p problem) remedies(ctx context.Context, why *balance.WhyNot) ([]Proposal, error) {
	var proposals []Proposal
	for _, remedy := range slices.SortedStableFunc(slices.Values(why.Remedies), func(a, b balance.Remedy) int { return p.sacrifice(a) - p.sacrifice(b) }) {
		patch := p.patch(remedy.Proposal.Changes)
		var title string
		title, patch.relax = p.concession(remedy)
		proposal, err := p.arena.Propose(ctx, patch)
		if err != nil {
			return nil, err
		}
		proposal.Title = title
		proposals = append(proposals, proposal)
	}
	return proposals, nil
}

// sacrifice is 0 for a remedy that keeps every target, 1 for one that drops a
// target, and 2 for one that widens them out of all meaning.
func (p problem) sacrifice(remedy balance.Remedy) int {
	for i, tolerance := range remedy.Tolerances {
		if t := p.target(i); relative(t, tolerance-t.Tolerance) > modestWidening {
			return 2
		}
	}
	if remedy.Relaxation == balance.DropTarget || remedy.Relaxation == balance.DropTargets {
		return 1
	}
	return 0
}

func (p problem) concession(remedy balance.Remedy) (title string, relax func(*project.Roster)) {
	switch remedy.Relaxation {
	case balance.OpenLock:
		return p.unlocking([]int{remedy.Index})
	case balance.OpenLocks:
		var knobs []int
		for _, change := range remedy.Proposal.Changes {
			if change.Bonus < 0 && p.Knobs[change.Knob].Locked {
				knobs = append(knobs, change.Knob)
			}
		}
		return p.unlocking(knobs)
	case balance.DropTarget:
		return p.dropping([]int{remedy.Index})
	case balance.DropTargets:
		return p.dropping(remedy.Targets)
	case balance.AllowFirstShot:
		return "Allow counters by the first shot", func(r *project.Roster) { r.Rules.TrueCounters = false }
	}
	return p.widening(remedy.Tolerances)
}

func (p problem) dropping(targets []int) (title string, relax func(*project.Roster)) {
	dropped, names := make([]project.Target, len(targets)), make([]string, len(targets))
	for i, t := range targets {
		dropped[i], names[i] = p.target(t), "“"+TargetName(p.target(t))+"”"
	}
	const listed = 3
	return "Drop " + joinSome(names, listed), func(r *project.Roster) {
		r.Targets = slices.DeleteFunc(r.Targets, func(t project.Target) bool { return slices.Contains(dropped, t) })
	}
}

func (p problem) unlocking(knobs []int) (title string, relax func(*project.Roster)) {
	names := make([]string, len(knobs))
	for i, k := range knobs {
		names[i] = p.knobName(k)
	}
	return "Unlock " + report.List(names), func(r *project.Roster) {
		for _, k := range knobs {
			if class := classOf(r, p.arena.class(p.Knobs[k].Class).Identity()); class != nil {
				class.Locked[p.Knobs[k].Stat] = false
			}
		}
	}
}

func (p problem) widening(tolerances []float64) (title string, relax func(*project.Roster)) {
	wider := map[project.Target]float64{}
	var widest project.Target
	for i, tolerance := range tolerances {
		if t := p.target(i); tolerance > t.Tolerance {
			wider[t] = min(project.Tidy(tolerance), t.Measure.Tolerance().Max)
			if t.Tolerance = wider[t]; t.Tolerance > widest.Tolerance {
				widest = t
			}
		}
	}
	_, band, _ := strings.Cut(TargetBand(widest), "± ")
	return fmt.Sprintf("Widen %s to at most ±%s", report.Count(len(wider), "target", "targets"), band), func(r *project.Roster) {
		for i, t := range r.Targets {
			if tolerance, ok := wider[t]; ok {
				r.Targets[i].Tolerance = tolerance
			}
		}
	}
}
