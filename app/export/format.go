package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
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
	Notes            bool // whether it is the patch notes, and nothing else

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
	{Extension: Folder, Label: "Folder of PNG pictures", Charts: true, Many: true},
	{Extension: ".md", Label: "Patch notes", Notes: true},
}

// Folder ends the path of a folder of pictures, in place of an extension.
const Folder = string(filepath.Separator)

// Extension returns the end of path that gives its format.
func Extension(path string) string {
	if path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return Folder
	}
	return strings.ToLower(filepath.Ext(path))
}

// Holds reports whether a file of this format can hold the block.
func (f Format) Holds(block report.Block) bool {
	return f.Tables && block.Table != nil || f.Charts && block.Chart != nil
}

func formatOf(path string) (Format, error) {
	var known []string
	for _, f := range Formats {
		if Extension(path) == f.Extension {
			return f, nil
		}
		if f.Extension != Folder {
			known = append(known, f.Extension)
		}
	}
	return Format{}, fmt.Errorf("cannot write %s: the name must end in one of %s, or in / for a folder of pictures", path, strings.Join(known, ", "))
}

func (f Format) writeFile(ctx context.Context, guard store.Guard, path string, c content) error {
	data, err := f.render(ctx, c)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return guard.Write(ctx, store.Content{Path: path, Data: data})
}

// render returns the file's bytes. The libraries that make a workbook or a PDF cannot be stopped,
// so once ctx is cancelled it returns without them. They only fill a buffer, which is then dropped.
func (f Format) render(ctx context.Context, c content) ([]byte, error) {
	var out bytes.Buffer
	var err error
	finished := make(chan any, 1) // It carries a panic's cause back to the caller's goroutine.
	go func() {
		defer func() { finished <- recover() }()
		err = f.write(&out, c)
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case cause := <-finished:
		if cause != nil {
			panic(cause)
		}
		return out.Bytes(), err
	}
}

// picture sizes a chart for a file. A large heat map gets the room to show its numbers.
func picture(block report.Block) chart.Picture {
	p := chart.Picture{Block: block, Width: 960, Height: 560, ForPaper: true}
	if heat := block.Chart.Heat; heat != nil {
		p.Width = min(max(720, 200+46*float64(len(heat.Columns))), 2400)
		p.Height = min(max(560, 220+32*float64(len(heat.Rows))), 2000)
	}
	return p
}
