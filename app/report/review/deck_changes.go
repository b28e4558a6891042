package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// growth is the change as a share of the old value. It is NaN if there is no such share.
func (c Change) growth() float64 {
	if !c.Before.IsNumber || !c.After.IsNumber || c.Before.Number <= 0 {
		return math.NaN()
	}
	return c.After.Number/c.Before.Number - 1
}

// size puts what is no number, such as a new class, above a change by half.
func (c Change) size() float64 {
	switch {
	case c.backstage:
		return -1
	case c.Stat == nameStat:
		return 0
	case math.IsNaN(c.growth()):
		return 0.5
	}
	return math.Abs(c.growth())
}

// line reads "Cruiser: hit points 130 → 140 (+8%)".
func (c Change) line() string {
	text := c.Name + ": " + shortened(c.Phrase(), 80)
	if growth := c.growth(); !math.IsNaN(growth) && c.gist == "" {
		text += " (" + growthText(growth) + ")"
	}
	return text
}

// growthText keeps a small change from reading as none.
func growthText(growth float64) string {
	if math.Abs(growth) < 0.005 {
		return fmt.Sprintf("%+.2g%%", 100*growth)
	}
	return project.Growth.Format(growth)
}

// largestFirst puts what players never meet last, and keeps only the first of the changes
// that read alike, such as the walls of one map.
func largestFirst(changes []Change) (sorted []Change) {
	said := map[[2]string]bool{}
	for _, c := range changes {
		if key := [2]string{c.Name, c.gist}; c.gist == "" || !said[key] {
			said[key], sorted = true, append(sorted, c)
		}
	}
	slices.SortStableFunc(sorted, func(a, b Change) int { return cmp.Compare(b.size(), a.size()) })
	return sorted
}

// largestGrowth returns the number that players will find most changed, if any is.
func largestGrowth(changes []Change) (Change, bool) {
	sorted := largestFirst(changes)
	i := slices.IndexFunc(sorted, func(c Change) bool { return !c.backstage && !math.IsNaN(c.growth()) })
	if i < 0 {
		return Change{}, false
	}
	return sorted[i], true
}

// what reads "Cruiser’s hit points".
func (c Change) what() string {
	if c.named {
		return c.label
	}
	if c.kind == classKind || c.kind == turretKind || c.kind == creepKind || c.kind == curveKind {
		return c.Name + "’s " + lowered(c.label)
	}
	return lowered(c.label) + " (" + c.Name + ")"
}

func pickChanges(_ context.Context, d *dossier) ([]pick, error) {
	picks := pickIf(d.changed(), overview)
	if largest, found := largestGrowth(d.Changes); found && largest.kind == classKind {
		picks[0].focus = d.focusOnClass(largest.Name)
	}
	return picks, nil
}

func showChanges(_ context.Context, d *dossier, _ string) (report.Block, error) {
	t := &report.Table{Columns: []report.Column{
		{Key: "name", Heading: "What"}, {Key: "stat", Heading: "Stat"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "change", Heading: "Change"},
	}}
	sorted := largestFirst(d.proposed())
	for _, c := range sorted {
		var growth report.Cell
		switch share := c.growth(); {
		case c.gist != "":
			c.label, c.Before, c.After = capitalised(c.gist), report.Cell{}, report.Cell{}
		case math.Abs(share) < 0.005:
			growth = report.Number(share, project.Share)
		case !math.IsNaN(share):
			growth = report.Number(share, project.Growth)
		}
		t.Add(report.Text(c.Name), report.Text(c.label), c.Before, c.After, growth)
	}
	block := report.Block{Table: t, Caption: "Shown because this is what is to be approved. The largest come first, each as a share of its old value."}
	if others := len(d.Changes) - len(d.proposed()); others > 0 {
		block.Caption += " Left out: " + report.Count(others, "change", "changes") + " that players never meet, such as to limits and targets."
	}
	switch largest, isNumber := largestGrowth(d.Changes); {
	case !d.changed():
		block.Title, block.Caption = "Nothing is changed yet in "+d.After.Name, ""
	case len(sorted) == 1:
		block.Title = "One change. " + sorted[0].line()
	case isNumber:
		block.Title = fmt.Sprintf("The largest of %s is to %s: %s", d.changeCount(), largest.what(), growthText(largest.growth()))
	default:
		block.Title = d.changeCount() + ", to " + report.List(changedNames(sorted))
	}
	const twoPages = 40 // What is to be approved may take the one page that the deck has to spare.
	return cutTo(block, twoPages), nil
}

// proposed lists the changes that a meeting is asked to approve: those that players will meet or, if there are none, the others.
func (p *Pair) proposed() []Change {
	if met := slices.DeleteFunc(slices.Clone(p.Changes), func(c Change) bool { return c.backstage }); len(met) > 0 {
		return met
	}
	return p.Changes
}

func (p *Pair) changeCount() string { return report.Count(len(p.proposed()), "change", "changes") }

func changedNames(changes []Change) (names []string) {
	seen := map[string]bool{}
	for _, c := range changes {
		if !seen[c.Name] {
			seen[c.Name], names = true, append(names, c.Name)
		}
	}
	return names
}

func pickBreaks(ctx context.Context, d *dossier) ([]pick, error) {
	c, err := d.comparison(ctx)
	if err != nil {
		return nil, err
	}
	return pickIf(len(c.AllBreaks) > 0, overview), nil
}

func showBreaks(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	c, err := d.comparison(ctx)
	if err != nil {
		return report.Block{}, err
	}
	block := breaksTable(c.AllBreaks)
	block.Title = capitalised(c.breaksClause())
	block.Caption = "Shown because each must be mended, or accepted as intended. The worst come first."
	switch {
	case len(c.Breaks) == 0:
		block.Caption = "Shown because approving the changes accepts these."
	case len(c.AllBreaks) == 1:
		block.Title = "One break. " + strings.TrimSuffix(c.Breaks[0], ".")
		block.Caption = "Shown because it must be mended, or accepted as intended."
	}
	return fitted(block).MarkedSimulated(d.knownRosters.simulated()), nil
}

// breaksClause reads "nothing breaks" or "2 things break by accident".
func (c *Comparison) breaksClause() string {
	accidents, intended := len(c.Breaks), len(c.AllBreaks)-len(c.Breaks)
	switch {
	case accidents > 0 && intended > 0:
		return fmt.Sprintf("%s by accident, %d on purpose", report.Count(accidents, "thing breaks", "things break"), intended)
	case accidents > 0:
		return report.Count(accidents, "thing breaks", "things break") + " by accident"
	case intended > 0:
		return report.Count(intended, "thing breaks", "things break") + " on purpose"
	}
	return "nothing breaks"
}
