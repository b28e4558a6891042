package towers_test

import (
	"context"
	"image"
	"testing"

	"ballast/app/chart"
	"ballast/app/document"
	"ballast/app/game/defence"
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
		build func(context.Context, *defence.Level) (report.Report, error)
		cards []card
	}{
		{"map", func(p *project.Project, step float64) { p.Levels[0].Towers[16].At.Column = 8 + int(step)%3 },
			func(ctx context.Context, l *defence.Level) (report.Report, error) {
				r, err := towers.Watch(ctx, l, defence.OwnLayout, 0)
				if err == nil {
					r.Blocks = append(r.Blocks, r.Result.Scene.Block(2, nil))
				}
				return r.Report, err
			}, []card{{id: towers.MapID, width: 770, height: 512}}},
		{"turrets", func(p *project.Project, step float64) { p.Turrets[0].Damage = 10 + step },
			towers.Units, []card{{id: towers.ValueID, width: 770, height: 215}}},
		{"waves", func(p *project.Project, step float64) { p.Levels[0].Waves[6].Groups[0].HP = 100 + 5*step },
			func(ctx context.Context, l *defence.Level) (report.Report, error) {
				r, err := towers.Check(ctx, l)
				return r.Report, err
			}, []card{{id: towers.StrengthID, width: 770, height: 270}}},
		{"plan", func(p *project.Project, step float64) { p.Levels[0].Plan.Total = 1800 + 20*step },
			func(ctx context.Context, l *defence.Level) (report.Report, error) {
				r, err := towers.Plan(ctx, l, nil)
				return r.Report, err
			},
			[]card{{id: towers.DifficultyID, width: 770, height: 255}, {id: towers.StrengthID, width: 770, height: 255}}},
		{"sums", func(p *project.Project, step float64) { p.Levels[0].Sums.Shots = 45 + step },
			func(ctx context.Context, l *defence.Level) (report.Report, error) { return towers.Sums(ctx, l, true) },
			[]card{{id: towers.CapacityID, width: 770, height: 300}}},
	} {
		b.Run(tab.name+"/ours", func(b *testing.B) {
			doc, step := document.New(example(b)), 0
			for b.Loop() {
				step = (step + 1) % 10
				if err := doc.Adjust("drag", func(p *project.Project) { tab.move(p, float64(step)) }); err != nil {
					b.Fatal(err)
				}
				r, err := tab.build(b.Context(), levelOf(b, doc.Project()))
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

// BenchmarkPlanCrossroads plans the counts and gaps of the example with two roads, burning, healing and
// splitting. The baseline only measures the waves that it has, as the Waves tab does.
func BenchmarkPlanCrossroads(b *testing.B) {
	level := levelOf(b, crossroads(b))
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			if _, err := level.Plan(b.Context(), nil); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			if _, err := level.Check(b.Context()); err != nil {
				b.Fatal(err)
			}
		}
	})
}
