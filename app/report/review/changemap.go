package review

import (
	"cmp"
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

func (r *rosters) changeMap() report.Block {
	block := report.Block{
		ID: ChangeMapID, Title: "How each matchup changes", Chart: &report.Chart{},
		Caption: "Points of win chance that the row gains or loses; a marked corner is an accidental break",
	}
	if len(r.shifts) == 0 {
		block.Chart.Empty = "No matchup has changed."
		return block
	}
	names := r.mapOrder()
	heat := &report.HeatMap{Rows: names, Columns: names, Unit: project.Points, Reach: 0.25}
	place := map[string]int{}
	for i, class := range names {
		place[class] = i
		cells := slices.Repeat([]report.HeatCell{{Value: math.NaN()}}, len(names))
		for j, against := range names {
			if i != j && len(names) <= notedClasses {
				cells[j] = report.HeatCell{Note: "stays " + project.Chance.Format(r.after.chance(class, against))}
			}
		}
		heat.Cells = append(heat.Cells, cells)
	}
	for _, s := range r.shifts {
		cell := report.HeatCell{Value: s.by(), Flagged: s.Break != ""}
		if len(names) <= notedClasses {
			cell.Note = project.Chance.Format(s.Before) + " → " + project.Chance.Format(s.After)
		}
		heat.Cells[place[s.Class]][place[s.Against]] = cell
	}
	heat.Describe = func(at report.GridPlace) string {
		class, against := names[at.Row], names[at.Column]
		if class == against {
			return ""
		}
		return fmt.Sprintf("%s v %s\nBefore %s, after %s", class, against, project.Chance.Format(r.before.chance(class, against)), project.Chance.Format(r.after.chance(class, against)))
	}
	if block.Chart.Heat = heat; len(names) > notedClasses {
		block.Caption += ", and a blank is no change"
	}
	return block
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
