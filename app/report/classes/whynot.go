package classes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/balance"
)

// listedDrops is how many dropped targets the title of a way out names.
const listedDrops = 3

func whyImpossible(why *game.WhyNot) string {
	if why.NoStatIsFree {
		return "No stat is free to change: each is locked, has no limits or is ruled out by the steering."
	}
	if gap := why.Gap; gap != nil {
		text := fmt.Sprintf("It is proved that %s and %s are too far apart, even with %[1]s at its weakest and %[2]s at its strongest.", gap.Strong, gap.Weak)
		if gap.Reach > 0 {
			text += " The limits must widen to at least ±" + project.Percent.Format(gap.Reach) + " of today’s values."
		}
		return text
	}
	text := fmt.Sprintf("It is proved that these %d targets cannot all be met", len(why.Targets))
	if len(why.Targets) == 1 {
		text = "It is proved that “" + TargetName(why.Targets[0]) + "” cannot be met"
	}
	if len(why.Locks) > 0 {
		text += " with " + report.Count(len(why.Locks), "stat", "stats") + " locked"
	}
	return text + "."
}

// statName reads "Cruiser’s hit points".
func statName(s game.ClassStat) string {
	return s.Class.Name + "’s " + strings.ToLower(s.Quantity.Label)
}

// conflictTable lists the targets, and the locks of a proof, behind an answer that is not Solved.
func conflictTable(answer game.Answer, clock project.Clock) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "what", Heading: "Asked for"}, {Key: "value", Heading: "At"}}}
	for _, target := range answer.WhyNot.Targets {
		t.Add(report.Text(TargetName(target)), report.Text(TargetBand(target, clock)))
	}
	if answer.Status != balance.Undecided { // Without a proof no lock is known to be in the way, and a lock cannot be missed.
		for _, lock := range answer.WhyNot.Locks {
			t.Add(report.Text(statName(lock)+" locked"), report.Text(lock.Quantity.Format(lock.Value)))
		}
	}
	title := "What conflicts"
	if answer.WhyNot.NeverStarted {
		title = "What is not known to be met"
	} else if answer.Status == balance.Undecided {
		title = "What the closest roster misses"
	}
	return report.Block{ID: "conflict", Title: title, Table: t}
}

// concessionTitle reads "Unlock Cruiser’s hit points".
func concessionTitle(c game.Concession, r *project.Roster) string {
	var names []string
	switch {
	case c.AllowFirstShot:
		return "Allow counters by the first shot"
	case c.AllowReorder:
		return "Let classes pass each other in a stat"
	case c.Reach > 0 && r.Steering.Direction != project.BothWays:
		return "Allow both buffs and nerfs, of up to " + project.Percent.Format(c.Reach)
	case c.Reach > 0:
		return "Widen the limits to ±" + project.Percent.Format(c.Reach) + " of today"
	case len(c.Unlock) > 0:
		for _, stat := range c.Unlock {
			names = append(names, statName(stat))
		}
		return "Unlock " + report.List(names)
	case len(c.Drop) > 0:
		for _, target := range c.Drop {
			names = append(names, "“"+TargetName(target)+"”")
		}
		return "Drop " + joinSome(names, listedDrops)
	}
	share := func(w game.Widening) float64 { return w.From.Relative(w.By()) }
	widest := slices.MaxFunc(c.Widen, func(a, b game.Widening) int { return cmp.Compare(share(a), share(b)) })
	aim := aimWords(widest.To, r.Rules.Clock)
	if len(c.Widen) == 1 {
		return "Widen “" + TargetName(widest.To) + "” to " + aim
	}
	return fmt.Sprintf("Widen %d targets, the widest to %s", len(c.Widen), aim)
}
