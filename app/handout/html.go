package handout

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart"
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
	"numeric": numericColumns,
	"tone":    func(tone report.Tone) string { return toneNames[tone] },
	"sign":    func(tone report.Tone) [][4]vg.Length { return badgeSigns[tone] },
	"warning": func() report.Tone { return report.Warning },
	"long":    func(cell report.Cell) bool { return len(cell.Text) > 30 },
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

func numericColumns(table *report.Table) []bool {
	numeric := make([]bool, len(table.Columns))
	for i := range numeric {
		numeric[i] = table.IsNumeric(i)
	}
	return numeric
}
