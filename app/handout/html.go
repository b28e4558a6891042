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
	"ballast/app/paging"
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
	"figures": func(block report.Block) []report.Block { return paging.Chart(block, heatSide) },
	"parts":   tableParts,
	"tone":    func(tone report.Tone) string { return toneNames[tone] },
	"sign":    func(tone report.Tone) [][4]vg.Length { return badgeSigns[tone] },
	"warning": func() report.Tone { return report.Warning },
	"long":    func(cell report.Cell) bool { return utf8.RuneCountInString(cell.Text) > 24 },
}).Parse(pageSource))

// webPage is what the template is filled from.
type webPage struct {
	Deck
	// Opening, if set, is the summary, whose headline goes in the page's header.
	Opening *report.Block
}

// WriteHTML writes one page that needs no other file and runs no script. It
// writes nothing if a chart cannot be drawn.
func WriteHTML(w io.Writer, deck Deck) error {
	deck.Title = deck.title()
	var page bytes.Buffer
	if err := pageTemplate.Execute(&page, webPage{deck, deck.summary()}); err != nil {
		return err
	}
	_, err := io.WriteString(w, lettering.Isolate(page.String()))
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
	height := min(max(22*paging.GridRows(block.Chart)+200, 420), figureWidth)
	if heat := block.Chart.Heat; heat != nil && len(heat.Columns) > 2*len(heat.Rows) {
		height = min(height, 40*float64(len(heat.Rows))+120) // Its cells are no taller than they are wide.
	}
	if block.Chart.Empty != "" {
		height = 130
	}
	var svg strings.Builder
	picture := chart.Picture{Block: block, Palette: palette, Width: figureWidth, Height: height, Bare: true, ForPaper: true}
	err := picture.WriteSVG(&svg)
	return template.HTML(svg.String()), err
}

// tablePart is as many of a table's columns as fit across the page.
type tablePart struct {
	report.Table
	Numeric []bool
}

// tableParts splits a wide table as the deck does, since paper does not scroll.
func tableParts(table *report.Table) (parts []tablePart) {
	for _, columns := range paging.Columns(table, smallestType, bodyWidth) {
		part := tablePart{Table: columns}
		for i := range columns.Columns {
			part.Numeric = append(part.Numeric, columns.IsNumeric(i))
		}
		parts = append(parts, part)
	}
	return parts
}
