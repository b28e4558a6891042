package handout

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart"
	"ballast/app/chart/lettering"
	"ballast/app/report"
)

const figureWidth = 1000

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	styleSheet string
)

// toneNames are the tones' classes in the style sheet.
var toneNames = [...]string{report.Neutral: "neutral", report.Good: "good", report.Warning: "warning", report.Bad: "bad"}

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"style":   pageStyle,
	"figure":  figure,
	"parts":   tableParts,
	"tone":    func(tone report.Tone) string { return toneNames[tone] },
	"sign":    func(tone report.Tone) [][4]vg.Length { return badgeSigns[tone] },
	"warning": func() report.Tone { return report.Warning },
	"long":    func(cell report.Cell) bool { return utf8.RuneCountInString(cell.Text) > 24 },
}).Parse(pageSource))

// WriteHTML writes one page that needs no other file and runs no script. It
// writes nothing if a chart cannot be drawn.
func WriteHTML(w io.Writer, deck Deck) error {
	deck.Title = deck.title()
	var page bytes.Buffer
	if err := pageTemplate.Execute(&page, deck); err != nil {
		return err
	}
	_, err := page.WriteTo(w)
	return err
}

// pageStyle is the style sheet, after the palette as its variables.
func pageStyle() template.CSS {
	var css strings.Builder
	fmt.Fprintf(&css, ":root { --fonts: %s;", chart.FontFamilies)
	variable := func(name string, c color.NRGBA) { fmt.Fprintf(&css, " --%s: #%02x%02x%02x;", name, c.R, c.G, c.B) }
	variable("page", palette.Page)
	variable("card", palette.Card)
	variable("border", palette.Border)
	variable("text", palette.Text)
	variable("muted", palette.Muted)
	variable("field", palette.Field)
	for tone, name := range toneNames {
		variable(name, badgeColour(report.Tone(tone)))
		variable(name+"-soft", palette.SoftTone(report.Tone(tone)))
	}
	return template.CSS(css.String() + " }\n" + styleSheet)
}

// figure is a chart as an svg element, in which the users' text is already escaped.
func figure(block report.Block) (template.HTML, error) {
	height := min(max(22*gridRows(block.Chart)+200, 420), figureWidth)
	if block.Chart.Empty != "" {
		height = 130
	}
	var svg strings.Builder
	err := chart.Picture{Block: block, Palette: palette, Width: figureWidth, Height: height, Bare: true}.WriteSVG(&svg)
	return template.HTML(svg.String()), err
}

// tablePart is as many of a table's columns as fit across the page.
type tablePart struct {
	report.Table
	Numeric []bool
}

// tableParts splits a wide table as the deck does, since paper does not scroll.
func tableParts(table *report.Table) []tablePart {
	if len(table.Columns) == 0 {
		return nil
	}
	var parts []tablePart
	for _, columns := range splitColumns(measureColumns(table, lettering.Style{Size: 9.5})) {
		part := tablePart{Table: report.Table{Rows: make([][]report.Cell, len(table.Rows))}}
		for _, c := range columns {
			part.Columns, part.Numeric = append(part.Columns, table.Columns[c.index]), append(part.Numeric, c.numeric)
			for i, row := range table.Rows {
				part.Rows[i] = append(part.Rows[i], row[c.index])
			}
		}
		parts = append(parts, part)
	}
	return parts
}
