package form

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ballast/app/report"
	"ballast/solver/formula"
	"ballast/ui/look"
)

// formulaColours covers the text of a formula box with the same in colour, except while
// that box is being typed in. Fyne's entry has only one colour.
type formulaColours struct {
	widget.BaseWidget
	box *FormulaBox
}

func newFormulaColours(box *FormulaBox) *formulaColours {
	c := &formulaColours{box: box}
	c.ExtendBaseWidget(c)
	return c
}

// CreateRenderer implements fyne.Widget.
func (c *formulaColours) CreateRenderer() fyne.WidgetRenderer {
	const border = 2
	cover := &canvas.Rectangle{CornerRadius: 4}
	r := &look.Renderer{Widget: c, Min: func() fyne.Size { return fyne.Size{} }}
	r.Update = func(size fyne.Size) {
		r.Parts = nil
		lines, extraRows := c.box.wrap()
		if c.box.focused || c.box.Text == "" || extraRows > 0 {
			return
		}
		cover.FillColor = look.FieldPaint.Now()
		look.Place(cover, border, border, size.Width-2*border, size.Height-2*border)
		r.Parts = append(r.Parts, cover)
		at := fyne.NewSquareOffsetPos(theme.InnerPadding())
		for _, line := range lines {
			r.Parts = append(r.Parts, colouredLine(line, at)...)
			at.Y += fyne.MeasureText(line, look.BodySize, fyne.TextStyle{}).Height
		}
	}
	r.Update(c.Size())
	return r
}

// colouredLine draws a line of a formula that starts at a position, word by word.
func colouredLine(line string, at fyne.Position) (words []fyne.CanvasObject) {
	letters, tokens := []rune(line), formula.Tokens(line)
	measure := func(letters []rune) fyne.Size {
		return fyne.MeasureText(string(letters), look.BodySize, fyne.TextStyle{})
	}
	for i, token := range tokens {
		isCalled := i+1 < len(tokens) && tokens[i+1].Text == "("
		word := letters[token.From-1 : token.To-1]
		text := &canvas.Text{Text: string(word), TextSize: look.BodySize, Color: paintOf(token, isCalled).Now()}
		text.Move(at.AddXY(measure(letters[:token.From-1]).Width, 0))
		text.Resize(measure(word))
		words = append(words, text)
	}
	return words
}

// paintOf tells apart the stats of the unit that acts, those of its opponent, and the designer's lines and variables.
func paintOf(token formula.Token, isCalled bool) look.Paint {
	switch name := strings.ToLower(token.Text); {
	case token.Kind != formula.NameToken || isCalled:
		return look.TextPaint
	case strings.HasPrefix(name, "a."):
		return look.AccentPaint
	case strings.HasPrefix(name, "b."):
		return look.TonePaint(report.Warning)
	}
	return look.TonePaint(report.Good)
}
