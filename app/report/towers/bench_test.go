package towers_test

import (
	"context"
	"image"
	"testing"

	"ballast/app/chart"
	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
)

// card is a chart in sight, at its size in a window of 1280×800.
type card struct {
	id            string
	width, height float64
	pixels        *image.RGBA
}

// BenchmarkSlider times one move on each tab of the example: the edit, the report and its charts.
func BenchmarkSlider(b *testing.B) {
	for _, tab := range []struct {
		name  string
		move  func(p *project.Project, step float64)
		build func(*towers.Level, context.Context) (report.Report, error)
		cards []card
	}{
		{"map", func(p *project.Project, step float64) { p.Levels[0].Towers[16].At.Column = 8 + int(step)%3 },
			func(l *towers.Level, ctx context.Context) (report.Report, error) {
				r, err := l.Watch(ctx, towers.OwnLayout, 0)
				if err == nil {
					r.Blocks = append(r.Blocks, r.Data.(towers.Simulation).Scene.Block(2, nil))
				}
				return r, err
			}, []card{{id: towers.MapID, width: 770, height: 512}}},
		{"turrets", func(p *project.Project, step float64) { p.Turrets[0].Damage = 10 + step },
			(*towers.Level).Units, []card{{id: towers.ValueID, width: 770, height: 215}}},
		{"waves", func(p *project.Project, step float64) { p.Levels[0].Waves[6].Groups[0].HP = 100 + 5*step },
			(*towers.Level).Check, []card{{id: towers.StrengthID, width: 770, height: 270}}},
		{"plan", func(p *project.Project, step float64) { p.Levels[0].Plan.Total = 1800 + 20*step },
			func(l *towers.Level, ctx context.Context) (report.Report, error) { return l.Plan(ctx, nil) },
			[]card{{id: towers.DifficultyID, width: 770, height: 255}, {id: towers.StrengthID, width: 770, height: 255}}},
		{"sums", func(p *project.Project, step float64) { p.Levels[0].Sums.Shots = 45 + step },
			func(l *towers.Level, ctx context.Context) (report.Report, error) { return l.Sums(ctx, true) },
			[]card{{id: towers.CapacityID, width: 770, height: 300}}},
	} {
		b.Run(tab.name+"/ours", func(b *testing.B) {
			doc, step := document.New(example(b)), 0
			for b.Loop() {
				step = (step + 1) % 10
				if err := doc.Adjust("drag", func(p *project.Project) { tab.move(p, float64(step)) }); err != nil {
					b.Fatal(err)
				}
				r, err := tab.build(levelOf(b, doc.Project()), b.Context())
				for i := 0; err == nil && i < len(tab.cards); i++ {
					c := &tab.cards[i]
					c.pixels, _, err = chart.Picture{Block: block(b, r, c.id), Width: c.width, Height: c.height}.Raster(1, c.pixels)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
