package towers

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
)

// mostChecked is the most creeps, in all of a level's waves together, whose
// limits a report of everything searches for. More would make it slow.
const mostChecked = 3000

// Sources lists a report for each level or, if there is none, one of any turrets and creeps.
func Sources(d project.Design) []report.Source {
	var sources []report.Source
	for _, level := range d.Levels {
		build := func(ctx context.Context) (report.Report, error) {
			l, err := defence.NewLevel(d, level.Name)
			if err != nil {
				return report.Report{}, err
			}
			return everything(ctx, l)
		}
		sources = append(sources, report.Source{Tool: report.Towers, Name: level.Name, Build: build})
	}
	if len(sources) == 0 && len(d.Turrets)+len(d.Creeps) > 0 {
		sources = append(sources, report.Source{Tool: report.Towers, Build: func(ctx context.Context) (report.Report, error) {
			blocks, err := unitBlocks(ctx, &d, nil)
			return report.Report{Title: "Turrets and creeps", Warnings: unitWarnings(d.Defence), Blocks: blocks}, err
		}})
	}
	return sources
}

func unitBlocks(ctx context.Context, design *project.Design, waves []project.Wave) ([]report.Block, error) {
	d := design.Defence
	suits, err := suitsChart(ctx, design, waves)
	return []report.Block{turretTable(d), creepTable(d), firepowerTable(d), ValueChart(d), suits}, err
}

// everything leaves out what cannot be simulated, so that the tables can always be exported.
func everything(ctx context.Context, l *defence.Level) (report.Report, error) {
	layout, err := Layout(l)
	if err != nil {
		return report.Report{}, err
	}
	r, err := checkIfQuick(ctx, l)
	if err != nil {
		return r, err
	}
	units, err := unitBlocks(ctx, &l.Design, l.Source.Waves)
	if err != nil {
		return r, err
	}
	r.Blocks = slices.Concat([]report.Block{layout.Block(0, nil)}, units, []report.Block{waveTable(l)}, r.Blocks)
	if simulation, err := Simulate(ctx, l); err == nil {
		r.Blocks = append(r.Blocks, simulation.Blocks...)
	} else {
		r.Warnings = append(r.Warnings, "The layout is not simulated: "+err.Error()+".")
	}
	sums, err := Sums(ctx, l, false)
	r.Blocks = append(r.Blocks, sums.Blocks...)
	return r, err
}

func checkIfQuick(ctx context.Context, l *defence.Level) (report.Report, error) {
	creeps := 0
	for _, wave := range l.Built.Waves {
		creeps += wave.Count()
	}
	if creeps <= mostChecked {
		checked, err := Check(ctx, l)
		if played, err := l.PlayDifficulties(ctx); err == nil {
			checked.Blocks = append(checked.Blocks, difficultiesTable(played), livesChart(played))
		}
		return checked.Report, cmp.Or(err, ctx.Err())
	}
	r, err := Units(ctx, l)
	r.Blocks = nil
	r.Warnings = append(r.Warnings, "The level has over "+report.Thousands(mostChecked)+" creeps, so its wave-by-wave check is left out. The Waves tab shows it.")
	return r, err
}
