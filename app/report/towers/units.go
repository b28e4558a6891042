package towers

import (
	"context"
	"errors"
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
	inks := TurretInks(&d)
	for i, turret := range d.Turrets {
		_, perCoin := defence.Firepower(turret)
		bars.Points = append(bars.Points, report.Point{X: float64(i), Y: math.Round(1000*perCoin) / 10})
		bars.Inks = append(bars.Inks, inks[i])
		most = max(most, 100*perCoin)
	}
	chart := &report.Chart{
		X: report.Axis{Names: project.Names(d.Turrets)}, Y: report.Axis{
			Label: "Dmg/s", Unit: project.Figure, Max: report.Headroom(1.1 * most),
		},
		Bars: []report.Bars{bars},
	}
	if len(d.Turrets) == 0 {
		chart = &report.Chart{Empty: "Add a turret to see what its price buys."}
	}
	return report.Block{ID: ValueID, Title: "What 100 coins buy", Caption: "Damage a second to one creep without armour; range, splash and slow come on top", Chart: chart}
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
	suits, err := suitsChart(ctx, &l.Design, l.Source.Waves)
	return levelReport(l, verdict, ValueChart(l.Design.Defence), suits), err
}
