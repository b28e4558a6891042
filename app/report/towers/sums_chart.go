package towers

import (
	"context"
	"math"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// How many row lengths the chart simulates.
const simulatedPoints, hastyPoints = 30, 6

func capacityChart(ctx context.Context, s project.Sums, hasty bool) (report.Block, error) {
	longest := int(min(hexsim.MaxRow, max(60, report.Headroom(s.Turrets))))
	chart := &report.Chart{
		X: report.Axis{Label: "Turrets in the row", Whole: true, Max: float64(longest)},
		Y: report.Axis{Label: "Creeps stopped", Unit: project.Figure, Max: max(60, report.Headroom(s.Creeps))},
		Guides: []report.Guide{
			{At: s.Turrets, Upright: true, Ink: report.MutedInk},
			{At: s.Creeps, Label: "your wave", Ink: report.MutedInk},
		},
	}
	row := defence.Row(s)
	for form, name := range formNames {
		line := report.Line{Name: name, Ink: []report.Ink{1, 4, 0}[form], Dashed: tower.Form(form) != tower.Corrected}
		for row.Turrets = 0; row.Turrets <= longest; row.Turrets++ {
			creeps, err := row.CreepsStopped(tower.Form(form))
			if err != nil {
				return report.Block{}, err
			}
			line.Points = append(line.Points, report.Point{X: float64(row.Turrets), Y: creeps})
		}
		chart.Lines = append(chart.Lines, line)
	}
	points := simulatedPoints
	if hasty {
		points = hastyPoints
	}
	// The line passes through the designer's own row, and ends where it leaves the chart.
	simulated, step := report.Line{Name: "Simulated", Ink: 2, Dots: true}, longest/points
	for row.Turrets = int(s.Turrets) % step; row.Turrets <= longest; row.Turrets += step {
		creeps, err := row.Simulate(ctx, hexsim.First)
		if err != nil || math.IsInf(creeps, 1) {
			break
		}
		if simulated.Points = append(simulated.Points, report.Point{X: float64(row.Turrets), Y: creeps}); creeps > chart.Y.Max {
			break
		}
	}
	chart.Lines = append(chart.Lines, simulated)
	return report.Block{
		ID: CapacityID, Title: "How many creeps a row of turrets stops", Chart: chart,
		Caption: "The corrected formula keeps to the simulation; where a line ends, a wave of any length is stopped",
	}, ctx.Err()
}
