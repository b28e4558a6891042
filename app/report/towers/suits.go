package towers

import (
	"context"
	"fmt"
	"math"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
)

// suitsChart shows what each turret does to each creep, as some waves send them.
func suitsChart(ctx context.Context, d *project.Design, waves []project.Wave) (report.Block, error) {
	block := report.Block{
		ID: AfterArmourID, Title: "Which turret suits which creep",
		Caption: "Damage a second for 100 coins, simulated: splash and overkill count. Blue is above the average; a blank cannot hit",
		Chart:   &report.Chart{Empty: "Add a turret and a creep to see how they meet."},
	}
	suits, err := defence.SuitsOf(ctx, d, waves)
	if err != nil {
		return block, err
	}
	heat := &report.HeatMap{Rows: project.Names(d.Creeps), Columns: project.Names(d.Turrets), Unit: project.Figure}
	sum, pairs := 0.0, 0.0
	for i, creep := range d.Creeps {
		row := make([]report.HeatCell, len(d.Turrets))
		for k, turret := range d.Turrets {
			row[k].Value = math.NaN()
			if perShot := suits.PerShot[i][k]; canHit(turret, creep) && !math.IsNaN(perShot) {
				row[k].Value = math.Round(1000*perShot/turret.Reload/turret.Price) / 10
				sum += row[k].Value
				pairs++
			}
		}
		heat.Cells = append(heat.Cells, row)
	}
	if pairs == 0 {
		return block, nil
	}
	heat.Centre = sum / pairs
	heat.Reach = max(2*heat.Centre, 1)
	heat.Describe = func(at report.GridPlace) string { return describeSuit(d, suits, at.Row, at.Column) }
	block.Chart = &report.Chart{Heat: heat}
	return block, nil
}

func describeSuit(d *project.Design, suits defence.Suits, creepIndex, turretIndex int) string {
	turret, creep := d.Turrets[turretIndex], d.Creeps[creepIndex]
	group, perShot := suits.Groups[creepIndex], suits.PerShot[creepIndex][turretIndex]
	switch {
	case !canHit(turret, creep):
		return turret.Name + " cannot hit " + creep.Name
	case math.IsNaN(perShot):
		return turret.Name + " against " + creep.Name + " is too long to simulate"
	}
	return fmt.Sprintf("%s against %s × %s\n%s HP each, %s apart\n%.1f HP really taken by each shot", turret.Name,
		project.Decimal(group.Count), creep.Name, project.Decimal(d.HPOf(group)), project.Seconds.Format(group.Gap), perShot)
}
