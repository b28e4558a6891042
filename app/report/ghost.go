package report

import "slices"

// Ghosted returns r with the lines and bars of before, the same report for
// another design, as ghosts on each chart that both have.
func (r Report) Ghosted(before Report) Report {
	r.Blocks = slices.Clone(r.Blocks)
	for i, block := range r.Blocks {
		if old, ok := before.Block(block.ID); ok && block.Chart != nil && old.Chart != nil {
			r.Blocks[i].Chart = block.Chart.ghosted(old.Chart)
		}
	}
	return r
}

func (c Chart) ghosted(before *Chart) *Chart {
	if c.X.Label != before.X.Label || !slices.Equal(c.X.Names, before.X.Names) {
		return &c // The two are not on the same axes.
	}
	var lines []Line
	for _, line := range before.Lines {
		line.Name, line.Ghost, line.Unlabelled, line.Dots = line.Name+", before", true, true, false
		lines = append(lines, line)
	}
	c.Lines = append(lines, c.Lines...)
	c.Bars = slices.Clone(c.Bars)
	for _, bars := range before.Bars {
		if !bars.Backdrop {
			bars.Name, bars.Ghost, bars.Labelled = bars.Name+", before", true, false
			c.Bars = append(c.Bars, bars)
		}
	}
	return &c
}
