package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
)

const (
	// notedClasses is the largest roster whose cells have room for both chances.
	notedClasses = 6
	// glancedClasses is the largest that can be taken in at a glance, in its own order.
	glancedClasses = 12
)

const changeMapTitle = "How each matchup changes"

// overviewMap is the comparison's heat map: in the measure that the targets ask for or, if nothing moves in that, in win chances.
func (d *dossier) overviewMap(ctx context.Context) (report.Block, error) {
	r, err := d.rosters(ctx)
	if err == nil && d.changed() && d.coversClasses() && !r.isPlainWin() {
		r, err = d.rostersWithMoves(ctx)
	}
	if err != nil {
		return report.Block{}, err
	}
	if r.isPlainWin() || !r.hasContestMoved() {
		return r.changeMap(), nil
	}
	block, err := r.mostMovedMap(ctx)
	block.ID, block.Title = ChangeMapID, changeMapTitle
	return block, err
}

// changeMap shows how far each win chance has moved.
func (r *rosters) changeMap() report.Block {
	block := report.Block{
		ID: ChangeMapID, Title: changeMapTitle, Chart: &report.Chart{},
		Caption: "Points of win chance that the row gains; a marked corner is a break",
	}
	if len(r.shifts) == 0 {
		block.Chart.Empty = "No matchup has changed."
		if r.simulated() {
			block.Chart.Empty = "No matchup has changed by more than its simulation can tell."
		}
		return block
	}
	names := r.mapOrder()
	rows := r.mapRows(names)
	heat := &report.HeatMap{Rows: rows, Columns: names, Unit: project.Points, Reach: 0.25}
	for _, class := range rows {
		cells := slices.Repeat([]report.HeatCell{{Value: math.NaN()}}, len(names))
		for j, against := range names {
			switch {
			case class == against:
			case math.IsNaN(r.before.chance(class, against) + r.after.chance(class, against)):
				cells[j].Note = "too large"
			case len(names) <= notedClasses:
				cells[j] = report.HeatCell{Note: "stays " + project.Chance.Format(r.after.chance(class, against))}
			}
		}
		heat.Cells = append(heat.Cells, cells)
	}
	rowOf, columnOf := places(rows), places(names)
	for _, s := range r.shifts {
		cell := report.HeatCell{Value: s.by(), Flagged: s.Break != "", Simulated: s.Error > 0}
		if len(names) <= notedClasses {
			cell.Note = project.Chance.Format(s.Before) + " → " + project.Chance.Format(s.After)
		}
		if row, shown := rowOf[s.Class]; shown {
			heat.Cells[row][columnOf[s.Against]] = cell
		}
	}
	heat.Describe = func(at report.GridPlace) string {
		class, against := rows[at.Row], names[at.Column]
		if class == against {
			return ""
		}
		before := project.Chance.Format(r.before.chance(class, against))
		after := project.Chance.Format(r.after.chance(class, against))
		return fmt.Sprintf("%s v %s\nBefore %s, after %s", class, against, before, after)
	}
	if block.Chart.Heat = heat; len(names) > notedClasses {
		block.Caption += "; blank is no change"
	}
	return block.MarkedSimulated(r.simulated())
}

// mapOrder starts a large roster with the classes that have the most breaks, and then those that moved most.
func (r *rosters) mapOrder() []string {
	names := slices.Clone(r.shared)
	if len(names) <= glancedClasses {
		return names
	}
	breaks, moved := map[string]int{}, map[string]float64{}
	for _, s := range r.shifts {
		if moved[s.Class] += math.Abs(s.by()); s.Break != "" {
			breaks[s.Class]++
		}
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(breaks[b], breaks[a]), cmp.Compare(moved[b], moved[a]))
	})
	return names
}

// mapRows leaves out of a large roster each row that would only mirror those above it.
func (r *rosters) mapRows(names []string) (rows []string) {
	if len(names) <= glancedClasses {
		return names
	}
	shifts, shown := map[string][]Shift{}, map[string]bool{}
	for _, s := range r.shifts {
		shifts[s.Class] = append(shifts[s.Class], s)
	}
	for _, class := range names {
		if slices.ContainsFunc(shifts[class], func(s Shift) bool { return !s.opposite || !shown[s.Against] }) {
			rows, shown[class] = append(rows, class), true
		}
	}
	return rows
}

func places(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}
