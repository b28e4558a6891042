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

// ranked returns the names that have a score, the highest first.
func ranked(names []string, score map[string]float64) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, known := score[name]
		return !known
	})
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(score[b], score[a]) })
	return names
}

// bestFirst is [ranked] by the contest's measure, in which a shorter kill is a better one.
func (r *rosters) bestFirst(names []string, score map[string]float64) []string {
	order := ranked(names, score)
	if r.contest.Measure.IsToKill() {
		slices.Reverse(order)
	}
	return order
}

func (r *rosters) format(v float64) string {
	return r.contest.Measure.Shown(r.after.Roster().Rules.Clock).Format(v)
}

// onAverage words a class's mean result, to follow its name: "wins 48.7% of its fights".
func (r *rosters) onAverage(mean float64) string {
	switch measure := r.contest.Measure; {
	case measure == project.Win:
		return "wins " + r.format(mean) + " of its fights"
	case measure == project.HPLeft:
		return "has an average lead of " + r.format(mean) + " in hit points left"
	case measure == project.Edge:
		return "has a value for cost of " + r.format(mean)
	case math.IsInf(mean, 1):
		return "cannot kill every opponent"
	case measure == project.AttacksToKill:
		return "kills in " + r.format(mean) + " attacks"
	}
	return "kills in " + r.format(mean)
}

// standingFinding names the strongest class and the weakest, at the first of the contest's settings.
func (r *rosters) standingFinding() string {
	c, first := r.contest, r.results[0]
	means := first.after.Means(c.Classes, c.Opponents)
	order := r.bestFirst(c.Classes, means)
	if len(order) == 0 {
		return "No fight can be worked out"
	}
	best, worst := order[0], order[len(order)-1]
	switch {
	case best == worst:
		return best + " " + r.onAverage(means[best]) + atWords(first.at)
	case c.Measure == project.Win && means[best]-means[worst] > evenLead:
		return fmt.Sprintf("%s wins most%s, %s of its fights, and %s least, %s", best, atWords(first.at), r.format(means[best]), worst, r.format(means[worst]))
	case distance(c.Measure, means[best], means[worst]) > evenLead:
		return fmt.Sprintf("%s does best%s: it %s. %s does worst, with %s", best, atWords(first.at), r.onAverage(means[best]), worst, r.format(means[worst]))
	case r.format(means[best]) == r.format(means[worst]):
		return "No class stands out" + atWords(first.at) + ": each " + r.onAverage(means[best])
	case c.Measure == project.Win:
		return fmt.Sprintf("No class stands out%s: each wins %s to %s of its fights", atWords(first.at), r.format(means[worst]), r.format(means[best]))
	}
	return fmt.Sprintf("No class stands out%s: %s runs from %s to %s", atWords(first.at), lowered(project.Measures[c.Measure].Label),
		r.format(min(means[worst], means[best])), r.format(max(means[worst], means[best])))
}

// movers finds the classes whose fights have moved most as a whole, the first with a finding. Those that have not moved come last.
func (r *rosters) movers() (finding string, order []string) {
	c := r.contest
	isNew := func(name string) bool { return !r.before.has(matchup{class: name, against: name}) }
	opponents := slices.DeleteFunc(slices.Clone(c.Opponents), isNew)
	sizes, findings := map[string]float64{}, map[string]string{}
	for _, one := range r.results {
		was, now := one.before.Means(c.Classes, opponents), one.after.Means(c.Classes, opponents)
		for class, mean := range now {
			old, existed := was[class]
			size := math.Round(distance(c.Measure, old, mean) / noise)
			if mean > old != c.Measure.IsToKill() {
				size += 0.5 // Of two that move as far, the one that gains tells it better.
			}
			if moved := since(old, mean, r.format); existed && moved != "" && size > sizes[class] {
				sizes[class] = size
				findings[class] = fmt.Sprintf("%s moves most:%s it %s%s", class, atWords(one.at), r.onAverage(mean), moved)
			}
		}
	}
	order = slices.Clone(c.Classes)
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	return cmp.Or(findings[order[0]], "Matchups move, but no class gains or loses overall"), order
}

func pickRoster(ctx context.Context, d *dossier) ([]pick, error) {
	r, err := d.rostersWithMoves(ctx)
	if err != nil {
		return nil, err
	}
	picks := pickIf(r.after.Len() > 1 && d.coversClasses() && !r.contest.PartiesOnly, overview)
	if len(picks) > 0 && r.hasContestMoved() {
		_, movers := r.movers()
		picks[0].focus = d.focusOnClass(movers[0])
	}
	return picks, nil
}

func showRoster(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	r, err := d.rostersWithMoves(ctx)
	if err != nil || r.after.Len() < 2 {
		return nothingToShow(), err
	}
	if !r.hasContestMoved() {
		return r.standingMap(ctx)
	}
	block, err := r.mostMovedMap(ctx)
	block.Caption = sentences("Shown because a change to one class reaches all its opponents", block.Caption)
	return block, err
}

// mostMovedMap shows the classes whose results have moved most, in the contest's measure, under its finding. Some must have moved.
func (r *rosters) mostMovedMap(ctx context.Context) (block report.Block, err error) {
	if r.isPlainWin() {
		block = r.changeMap()
	} else if block, err = r.contestMap(ctx); err != nil {
		return block, err
	}
	finding, movers := r.movers()
	block.Title = finding
	if heat := block.Chart.Heat; max(len(heat.Rows), len(heat.Columns)) > glancedClasses {
		rows, columns := heat.Rows, heat.Columns
		if !r.isPlainWin() { // The change map has its own order.
			rows = movers
		} else if i := slices.Index(rows, movers[0]); i > 0 {
			rows = slices.Concat(movers[:1], rows[:i], rows[i+1:])
		}
		if slices.Equal(heat.Rows, columns) && !r.isPlainWin() {
			columns = rows
		}
		shownRows := rows[:min(len(rows), glancedClasses)]
		shownColumns := columns[:min(len(columns), glancedClasses)]
		block.Chart = &report.Chart{Heat: heatPart(heat, shownRows, shownColumns)}
		block.Caption = sentences(block.Caption, fmt.Sprintf("These are the most affected of %d classes", r.after.Len()))
	}
	return block, nil
}

// standingMap is how each class does as things stand. Of a large roster it shows the strongest and the weakest.
func (r *rosters) standingMap(ctx context.Context) (report.Block, error) {
	block, err := r.contestMap(ctx)
	if err != nil {
		return block, err
	}
	c, heat := r.contest, block.Chart.Heat
	block.Title = r.standingFinding()
	block.Caption = sentences("Shown because it is the roster at a glance, the strongest first", block.Caption)
	order := r.bestFirst(c.Classes, r.results[0].after.Means(c.Classes, c.Opponents))
	if len(order) > glancedClasses {
		const half = glancedClasses / 2
		order = slices.Concat(order[:half], order[len(order)-half:])
		block.Caption += fmt.Sprintf(" These are the %d strongest and the %d weakest of %d classes.", half, half, len(c.Classes))
	}
	columns := order
	if !slices.Equal(heat.Rows, heat.Columns) {
		columns = heat.Columns[:min(len(heat.Columns), glancedClasses)]
	}
	if len(columns) < len(heat.Columns) && c.HasSides {
		block.Caption += fmt.Sprintf(" The opponents are the first %d of %d.", len(columns), len(heat.Columns))
	}
	if len(order) > 0 {
		block.Chart = &report.Chart{Heat: heatPart(heat, order, columns)}
	}
	return block, nil
}

// contestMap has a row for each class that is judged, with the old figure under each that has moved. Its
// columns are the opponents or, if the targets name several values of the variables, those values.
func (r *rosters) contestMap(ctx context.Context) (report.Block, error) {
	c, first := r.contest, r.results[0]
	block, err := r.after.At(first.at).HeatMap(ctx, c.Measure)
	if err != nil {
		return block, err
	}
	noted := func(cell *report.HeatCell, was float64) {
		if r.hasContestMoved() {
			cell.Note = ""
		}
		if !math.IsNaN(was+cell.Value) && r.format(was) != r.format(cell.Value) {
			cell.Note = "was " + r.format(was)
		}
	}
	heat := heatPart(block.Chart.Heat, c.Classes, c.Opponents)
	block.Chart = &report.Chart{Heat: heat}
	if len(r.results) == 1 {
		for i, class := range heat.Rows {
			for j, against := range heat.Columns {
				noted(&heat.Cells[i][j], first.before.Of(class, against))
			}
		}
		if slices.ContainsFunc(slices.Concat(heat.Cells...), func(cell report.HeatCell) bool { return cell.Flagged }) {
			block.Caption = sentences(block.Caption, "A marked corner is a missed target")
		}
		if !first.at.IsEmpty() {
			block.Caption = sentences(block.Caption, "All is"+atWords(first.at))
		}
		return block, nil
	}

	missed := map[matchup]bool{}
	for _, check := range r.after.checks {
		if !check.Met {
			missed[matchup{class: check.Target.Class, at: check.Target.At}] = true
		}
	}
	heat.Columns, heat.Cells, heat.Describe = nil, make([][]report.HeatCell, len(heat.Rows)), nil
	for _, one := range r.results {
		heat.Columns = append(heat.Columns, capitalised(cmp.Or(strings.TrimSpace(atWords(one.at)), "as the game stands")))
		was, now := one.before.Means(c.Classes, c.Opponents), one.after.Means(c.Classes, c.Opponents)
		for i, class := range heat.Rows {
			cell := report.HeatCell{Value: valueOr(now, class), Flagged: missed[matchup{class: class, at: one.at}]}
			noted(&cell, valueOr(was, class))
			heat.Cells[i] = append(heat.Cells[i], cell)
		}
	}
	caption := project.Measures[c.Measure].Label + ", on average over the row’s opponents. Blue is stronger and orange weaker"
	if len(missed) > 0 {
		caption += "; a marked corner is a missed target"
	}
	return report.Block{Caption: caption, Chart: block.Chart}.MarkedSimulated(block.IsMarkedSimulated()), nil
}

// valueOr is NaN for a class that has no value.
func valueOr(values map[string]float64, class string) float64 {
	if v, known := values[class]; known {
		return v
	}
	return math.NaN()
}

// heatPart keeps the rows and columns with those names, in that order.
func heatPart(whole *report.HeatMap, rows, columns []string) *report.HeatMap {
	part := *whole
	part.Rows, part.Columns, part.Cells, part.Picked = rows, columns, nil, nil
	rowOf, columnOf := places(whole.Rows), places(whole.Columns)
	for _, row := range rows {
		cells := make([]report.HeatCell, len(columns))
		for j, column := range columns {
			cells[j] = whole.Cells[rowOf[row]][columnOf[column]]
		}
		part.Cells = append(part.Cells, cells)
	}
	if whole.Describe == nil {
		return &part
	}
	part.Describe = func(at report.GridPlace) string {
		return whole.Describe(report.GridPlace{Row: rowOf[rows[at.Row]], Column: columnOf[columns[at.Column]]})
	}
	return &part
}
