package towers

import (
	"context"
	"errors"
	"fmt"
	"math"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
)

// The blocks that compare turrets.
const (
	firepowerID   = "turret-firepower"
	ValueID       = "turret-value"
	AfterArmourID = "turret-against-creep"
)

func firepowerTable(d project.Defence) report.Block {
	t := &report.Table{Columns: []report.Column{
		column("turret", "Turret"), column("damage_per_second", "Damage a second"), column("damage_per_100_coins", "For 100 coins"),
	}}
	for _, turret := range d.Turrets {
		perSecond, perCoin := defence.Firepower(turret)
		t.Add(report.Text(turret.Name), report.Number(perSecond, project.Figure), report.Number(100*perCoin, project.Figure))
	}
	return report.Block{ID: firepowerID, Title: "Firepower", Caption: "Steady fire at one creep without armour", Table: t}
}

// ValueChart shows the damage a second that 100 coins buy of each turret.
func ValueChart(d project.Defence) report.Block {
	bars, most := report.Bars{Name: "For 100 coins", Labelled: true}, 0.0
	for i, turret := range d.Turrets {
		_, perCoin := defence.Firepower(turret)
		bars.Points, bars.Inks = append(bars.Points, report.Point{X: float64(i), Y: math.Round(1000*perCoin) / 10}), append(bars.Inks, report.Ink(i))
		most = max(most, 100*perCoin)
	}
	chart := &report.Chart{
		X: report.Axis{Names: project.Names(d.Turrets)}, Y: report.Axis{Label: "Damage a second", Unit: project.Figure, Max: report.Headroom(1.1 * most)},
		Bars: []report.Bars{bars},
	}
	if len(d.Turrets) == 0 {
		chart = &report.Chart{Empty: "Add a turret to see what its price buys."}
	}
	return report.Block{ID: ValueID, Title: "What 100 coins buy", Caption: "Damage a second to one creep without armour; range, splash and slow come on top", Chart: chart}
}

func afterArmourChart(d project.Defence) report.Block {
	block := report.Block{
		ID: AfterArmourID, Title: "Which turret suits which creep",
		Caption: "Damage a second for 100 coins, after armour. Blue is above the average; a blank cannot hit",
		Chart:   &report.Chart{Empty: "Add a turret and a creep to see how they meet."},
	}
	heat := &report.HeatMap{Rows: project.Names(d.Creeps), Columns: project.Names(d.Turrets), Unit: project.Figure}
	pairs := 0.0
	for _, creep := range d.Creeps {
		row := make([]report.HeatCell, len(d.Turrets))
		for i, turret := range d.Turrets {
			if row[i].Value = math.NaN(); canHit(turret, creep) {
				turret.Damage = max(1, turret.Damage-creep.Armour)
				_, perCoin := defence.Firepower(turret)
				row[i].Value = math.Round(1000*perCoin) / 10
				heat.Centre, pairs = heat.Centre+row[i].Value, pairs+1
			}
		}
		heat.Cells = append(heat.Cells, row)
	}
	if pairs == 0 {
		return block
	}
	heat.Centre /= pairs
	heat.Reach = max(2*heat.Centre, 1)
	heat.Describe = func(at report.GridPlace) string {
		turret, creep := d.Turrets[at.Column], d.Creeps[at.Row]
		if !canHit(turret, creep) {
			return turret.Name + " cannot hit " + creep.Name
		}
		hit := max(1, turret.Damage-creep.Armour)
		return fmt.Sprintf("%s against %s\n%s damage a hit\n%s to kill %s HP", turret.Name, creep.Name,
			project.Decimal(hit), report.Count(int(math.Ceil(creep.HP/hit)), "shot", "shots"), project.Decimal(creep.HP))
	}
	block.Chart = &report.Chart{Heat: heat}
	return block
}

// Units compares the turrets and creeps, under the automatic players' verdict on the level.
func Units(ctx context.Context, l *defence.Level) (report.Report, error) {
	both, err := l.PlayBoth(ctx)
	verdict := games(both).verdict()
	switch {
	case errors.Is(err, context.Canceled):
		return report.Report{}, err
	case err != nil:
		verdict = unplayable(err)
	}
	return levelReport(l, verdict, ValueChart(l.Design.Defence), afterArmourChart(l.Design.Defence)), nil
}
