package duels

import (
	"image"
	"testing"

	"ballast/app/chart"
	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

// BenchmarkSlider is one move of a slider on the 3 v 3 example: the edit, the report, and
// the four charts in sight, one after another, at their size in a window of 1280×800.
func BenchmarkSlider(b *testing.B) {
	p, _, err := store.OpenExample(assets.DuelExample)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("ours", func(b *testing.B) {
		doc, spares := document.New(p), map[string]*image.RGBA{}
		for move := 0; b.Loop(); move++ {
			if err := doc.Adjust("change exponent", func(p *project.Project) { p.Duels[0].Sides[0].Exponent = 1 + float64(move%30)/20 }); err != nil {
				b.Fatal(err)
			}
			for _, block := range must(Page(b.Context(), doc.Project().Duels[0], Focus{Dragging: true})).Blocks {
				if spares[block.ID], _, err = (chart.Picture{Block: block, Width: 376, Height: 273}).Raster(1, spares[block.ID]); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
