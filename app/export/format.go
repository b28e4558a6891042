package export

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"ballast/app/chart"
	"ballast/app/handout"
	"ballast/app/report"
	"ballast/app/store"
)

// Format is a kind of file.
type Format struct {
	Extension, Label string
	Tables, Charts   bool // what it can hold
	Many             bool // whether it holds more than one

	write func(io.Writer, content) error
}

// content is what goes into one file.
type content = handout.Deck

// only returns the block of a file that holds one.
func only(c content) report.Block { return c.Reports[0].Blocks[0] }

// Formats lists what can be exported.
var Formats = []Format{
	{Extension: ".xlsx", Label: "Excel workbook", Tables: true, Many: true, write: writeWorkbook},
	{Extension: ".csv", Label: "CSV", Tables: true, write: func(w io.Writer, c content) error { return writeCSV(w, only(c).Table) }},
	{Extension: ".json", Label: "JSON", Tables: true, write: func(w io.Writer, c content) error { return writeJSON(w, only(c)) }},
	{Extension: ".pdf", Label: "PDF deck", Tables: true, Charts: true, Many: true, write: handout.WritePDF},
	{Extension: ".html", Label: "Web page", Tables: true, Charts: true, Many: true, write: handout.WriteHTML},
	{Extension: ".png", Label: "PNG picture", Charts: true, write: func(w io.Writer, c content) error { return picture(only(c)).WritePNG(w) }},
	{Extension: ".svg", Label: "SVG picture", Charts: true, write: func(w io.Writer, c content) error { return picture(only(c)).WriteSVG(w) }},
}

// Holds reports whether a file of this format can hold the block.
func (f Format) Holds(block report.Block) bool {
	return f.Tables && block.Table != nil || f.Charts && block.Chart != nil
}

func formatOf(path string) (Format, error) {
	var known []string
	for _, f := range Formats {
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			return f, nil
		}
		known = append(known, f.Extension)
	}
	return Format{}, fmt.Errorf("cannot write %s: the name must end in one of %s", path, strings.Join(known, ", "))
}

func (f Format) writeFile(path string, c content) error {
	var out bytes.Buffer
	if err := f.write(&out, c); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return store.WriteFile(path, out.Bytes())
}

// picture sizes a chart for a file. A large heat map gets the room to show its numbers.
func picture(block report.Block) chart.Picture {
	p := chart.Picture{Block: block, Width: 960, Height: 560}
	if heat := block.Chart.Heat; heat != nil {
		p.Width = min(max(720, 200+46*float64(len(heat.Columns))), 2400)
		p.Height = min(max(560, 220+32*float64(len(heat.Rows))), 2000)
	}
	return p
}
