package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// averages returns each class's mean chance to win against the others among the names, over the fights that are known.
func (s *side) averages(names []string) map[string]float64 {
	means := make(map[string]float64, len(names))
	for _, class := range names {
		var sum, count float64
		for _, against := range names {
			if chance := s.chance(class, against); against != class && !math.IsNaN(chance) {
				sum, count = sum+chance, count+1
			}
		}
		if count > 0 {
			means[class] = sum / count
		}
	}
	return means
}

// ranked returns the names that have a score, the highest first.
func ranked(names []string, score map[string]float64) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, known := score[name]
		return !known
	})
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(score[b], score[a]) })
	return names
}

// standingFinding names the strongest class and the weakest.
func (r *rosters) standingFinding() string {
	means := r.after.averages(r.after.Names())
	order := ranked(r.after.Names(), means)
	if len(order) < 2 {
		return "No fight can be worked out"
	}
	best, worst := order[0], order[len(order)-1]
	chance := project.Chance.Format
	if means[best]-means[worst] <= evenLead {
		return fmt.Sprintf("No class stands out: each wins %s to %s of its fights", chance(means[worst]), chance(means[best]))
	}
	return fmt.Sprintf("%s wins most, %s of its fights, and %s least, %s", best, chance(means[best]), worst, chance(means[worst]))
}

// moverFinding names the class whose fights have moved most as a whole.
func (r *rosters) moverFinding() (finding, class string) {
	was, now := r.before.averages(r.shared), r.after.averages(r.shared)
	moves := map[string]float64{}
	for class := range now {
		moves[class] = math.Round(math.Abs(now[class]-was[class]) / noise)
		if now[class] > was[class] {
			moves[class] += 0.5 // Of two that move as far, the one that gains tells it better.
		}
	}
	class = ranked(r.shared, moves)[0]
	moved := since(was[class], now[class], project.Chance.Format)
	if moved == "" {
		return "Matchups move, but no class gains or loses overall", class
	}
	return fmt.Sprintf("%s moves most: it wins %s of its fights%s", class, project.Chance.Format(now[class]), moved), class
}

func pickRoster(ctx context.Context, d *dossier) ([]pick, error) {
	r, err := d.rosters(ctx)
	if err != nil {
		return nil, err
	}
	return pickIf(r.after.Len() > 1 && d.coversClasses(), overview), nil
}

func showRoster(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	r, err := d.rosters(ctx)
	if err != nil || r.after.Len() < 2 {
		return nothingToShow(), err
	}
	if len(r.shifts) == 0 {
		return r.standingMap(ctx)
	}
	block := r.changeMap()
	finding, mover := r.moverFinding()
	block.Title = finding
	block.Caption = sentences("Shown because a change to one class reaches all its opponents", block.Caption)
	if heat := block.Chart.Heat; len(heat.Columns) > glancedClasses {
		rows := heat.Rows
		if i := slices.Index(rows, mover); i > 0 {
			rows = slices.Concat([]string{mover}, rows[:i], rows[i+1:])
		}
		block.Chart = &report.Chart{Heat: heatPart(heat, rows[:min(len(rows), glancedClasses)], heat.Columns[:glancedClasses])}
		block.Caption += fmt.Sprintf(" These are the most affected of %d classes.", len(heat.Columns))
	}
	return block, nil
}

// standingMap is who beats whom. Of a large roster it shows the strongest and the weakest.
func (r *rosters) standingMap(ctx context.Context) (report.Block, error) {
	block, err := r.after.HeatMap(ctx, r.after.Roster().UsualMeasure())
	if err != nil {
		return block, err
	}
	block.Title = r.standingFinding()
	block.Caption = sentences("Shown because it is the roster at a glance, the strongest first", block.Caption)
	order := ranked(r.after.Names(), r.after.averages(r.after.Names()))
	if len(order) > glancedClasses {
		const half = glancedClasses / 2
		order = slices.Concat(order[:half], order[len(order)-half:])
		block.Caption += fmt.Sprintf(" These are the %d strongest and the %d weakest of %d classes.", half, half, r.after.Len())
	}
	if len(order) > 1 {
		block.Chart = &report.Chart{Heat: heatPart(block.Chart.Heat, order, order)}
	}
	return block, nil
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
	part.Describe = func(at report.GridPlace) string {
		return whole.Describe(report.GridPlace{Row: rowOf[rows[at.Row]], Column: columnOf[columns[at.Column]]})
	}
	return &part
}

func (s PickShift) isPicked() bool {
	return s.After != nil && !classes.IsRarelyPicked(*s.After, s.classesAfter)
}

func (s PickShift) wasPicked() bool {
	return s.Before != nil && !classes.IsRarelyPicked(*s.Before, s.classesBefore)
}

func (s PickShift) isKnown() bool { return s.After != nil }

func (s PickShift) rates() (before, after float64) {
	return *cmp.Or(s.Before, new(0.0)), *cmp.Or(s.After, new(0.0))
}

// hasMoved passes over a move of less than a point.
func (s PickShift) hasMoved() bool {
	before, after := s.rates()
	return math.Abs(after-before) >= 0.01 && !s.isNoise
}

// tells reports whether there are enough classes for pick rates to say more than the matchups do,
// and whether they are a fair guess: a cheap class is picked though it loses one against one.
func (p pickRates) tells() bool { return !p.ignoreCosts && countOf(p.shifts, PickShift.isKnown) > 2 }

func (p pickRates) finding() string {
	total, picked := countOf(p.shifts, PickShift.isKnown), countOf(p.shifts, PickShift.isPicked)
	moved := since(float64(countOf(p.shifts, PickShift.wasPicked)), float64(picked), project.Decimal)
	if picked == total {
		return fmt.Sprintf("Players are likely to use all %d classes%s", total, moved)
	}
	return fmt.Sprintf("Players are likely to use %d of %d classes%s", picked, total, moved)
}

func pickPickRates(ctx context.Context, d *dossier) ([]pick, error) {
	picks, err := d.pickRates(ctx)
	if err != nil || !picks.tells() {
		return nil, err
	}
	return pickIf(!d.changed() || slices.ContainsFunc(picks.shifts, PickShift.hasMoved), moved), nil
}

func showPickRates(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	picks, err := d.pickRates(ctx)
	if err != nil || !picks.tells() {
		return nothingToShow(), err
	}
	block := report.Block{
		Title:   picks.finding(),
		Caption: "Shown because a class that nobody picks is wasted. It is a model of players who favour what wins, but do not play perfectly.",
	}
	shown := slices.Clone(picks.shifts)
	slices.SortStableFunc(shown, func(a, b PickShift) int { return cmp.Compare(math.Max(b.rates()), math.Max(a.rates())) })
	if len(shown) > glancedClasses {
		shown = shown[:glancedClasses]
		block.Caption += fmt.Sprintf(" These are the %d most picked.", glancedClasses)
	}
	block.Chart = &report.Chart{Y: report.Axis{Label: "Share of all picks", Unit: project.Chance}}
	now := report.Bars{Name: "After", Labelled: true, Ink: report.OverInk}
	was := report.Bars{Name: "After", Labelled: true, Ink: report.MutedInk, Ghost: true}
	for i, s := range shown {
		before, after := s.rates()
		block.Chart.X.Names = append(block.Chart.X.Names, s.Class)
		was.Points = append(was.Points, report.Point{X: float64(i), Y: before})
		now.Points = append(now.Points, report.Point{X: float64(i), Y: after})
	}
	if block.Chart.Bars = []report.Bars{now}; slices.ContainsFunc(shown, PickShift.hasMoved) {
		block.Chart.Bars = append(block.Chart.Bars, was)
	}
	return block.MarkedSimulated(picks.chart.IsMarkedSimulated()), nil
}

// classFocus looks at a class's first changed stat.
func (d *dossier) classFocus(s *side, class string) classes.Focus {
	return focusOn(s.Roster(), *s.Class(s.index[class]), d.ChangedStats(classKind.key, class))
}
