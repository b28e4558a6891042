package look

import (
	"regexp"
	"sort"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
)

// Fit says what a [Text] does when it is too long.
type Fit int

// The ways to fit.
const (
	Whole   Fit = iota // it asks for all the width it needs
	Shorten            // it ends in an ellipsis
	Wrap               // it goes on to further lines
)

// Text is a label with no padding, in any size and paint.
type Text struct {
	widget.BaseWidget
	Text     string
	TypeSize float32
	Bold     bool
	Paint    Paint
	Align    fyne.TextAlign
	Fit      Fit
	// MostLines, if above 0, ends a wrapped text in an ellipsis after so many lines.
	MostLines int

	lines  []string
	fitted fitting // what lines were made for
}

type fitting struct {
	text        string
	size, width float32
	bold        bool
}

// NewText returns a text of that size and paint.
func NewText(text string, size float32, paint Paint) *Text {
	t := &Text{Text: text, TypeSize: size, Paint: paint}
	t.ExtendBaseWidget(t)
	return t
}

// Body returns ordinary text.
func Body(text string) *Text { return NewText(text, BodySize, TextPaint) }

// Small returns quiet text.
func Small(text string) *Text { return NewText(text, SmallSize, MutedPaint) }

// Heading returns the title of a section.
func Heading(text string) *Text { return NewText(text, HeadingSize, TextPaint).Bolded() }

// Bolded makes t bold, and returns it.
func (t *Text) Bolded() *Text {
	t.Bold = true
	return t
}

// Shortened makes t end in an ellipsis when it is too long, and returns it.
func (t *Text) Shortened() *Text {
	t.Fit = Shorten
	return t
}

// Wrapped makes t wrap, and returns it.
func (t *Text) Wrapped() *Text {
	t.Fit = Wrap
	return t
}

// SetText changes the text.
func (t *Text) SetText(text string) {
	if text != t.Text {
		t.Text = text
		t.Refresh()
	}
}

// SetOrHide changes the text, and hides t if it is empty.
func (t *Text) SetOrHide(text string) {
	t.SetText(text)
	ShowIf(t, text != "")
}

// SetPaint changes the colour.
func (t *Text) SetPaint(paint Paint) {
	changed := paint.Now() != t.Paint.Now()
	t.Paint = paint
	if changed {
		t.Refresh()
	}
}

// Width returns the width that the whole text needs on one line.
func (t *Text) Width() float32 { return t.measure(t.Text).Width }

func (t *Text) measure(text string) fyne.Size {
	return fyne.MeasureText(text, t.TypeSize, fyne.TextStyle{Bold: t.Bold})
}

// fit returns the lines at the present width.
func (t *Text) fit() []string {
	now := fitting{t.Text, t.TypeSize, t.Size().Width, t.Bold}
	if now == t.fitted && t.lines != nil {
		return t.lines
	}
	t.fitted, t.lines = now, nil
	switch {
	case t.Fit == Whole || now.width <= 0:
		t.lines = []string{strings.ReplaceAll(t.Text, "\n", " ")}
	case t.Fit == Shorten:
		t.lines = []string{shortened(strings.ReplaceAll(t.Text, "\n", " "), t.TypeSize, t.Bold, now.width)}
	default:
		for paragraph := range strings.SplitSeq(t.Text, "\n") {
			t.lines = append(t.lines, t.wrap(paragraph)...)
		}
		if last := t.MostLines - 1; last >= 0 && len(t.lines) > t.MostLines {
			t.lines = append(t.lines[:last], shortened(strings.Join(t.lines[last:], " "), t.TypeSize, t.Bold, now.width))
		}
	}
	return t.lines
}

func (t *Text) wrap(rest string) (lines []string) {
	for t.measure(rest).Width > t.Size().Width+0.5 {
		end := longestStart(rest, func(start string) bool { return t.measure(start).Width <= t.Size().Width })
		if end == len(rest) {
			break
		}
		if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
			end = space
		}
		lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
	}
	return append(lines, rest)
}

// shortened ends a line in an ellipsis if it is wider than room. It keeps a number at the end, which
// is all that tells "Timber wolf 1" from "Timber wolf 2".
func shortened(line string, size float32, bold bool, room float32) string {
	fits := func(text string) bool {
		return fyne.MeasureText(text, size, fyne.TextStyle{Bold: bold}).Width <= room+0.5
	}
	if line == "" || fits(line) {
		return line
	}
	ending := "…"
	if name := strings.TrimRight(line, "0123456789"); name != line && strings.HasSuffix(name, " ") && fits("M… "+line[len(name):]) {
		line, ending = name, "… "+line[len(name):]
	}
	end := longestStart(line, func(start string) bool { return fits(start + ending) })
	return strings.TrimSpace(line[:end]) + ending
}

// longestStart returns how many bytes of text fit: one letter at least.
func longestStart(text string, fits func(start string) bool) int {
	letters := []rune(text)
	count := sort.Search(len(letters), func(n int) bool { return !fits(string(letters[:n+1])) })
	return min(len(text), len(string(letters[:min(max(count, 1), len(letters))])))
}

// rightToLeftName matches some words of Arabic or Hebrew.
var rightToLeftName = regexp.MustCompile(`[\p{Arabic}\p{Hebrew}](?: *[\p{Arabic}\p{Hebrew}\p{Mn}\x{200c}])*`)

// LeftToRight fences each Arabic or Hebrew name in an English line with invisible marks.
// Without them, Fyne draws the spaces and signs beside a name on its wrong side.
func LeftToRight(line string) string {
	isLatin := func(r rune) bool { return unicode.Is(unicode.Latin, r) }
	isRightToLeft := func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) }
	if !strings.ContainsFunc(line, isRightToLeft) || !strings.ContainsFunc(line, isLatin) {
		return line
	}
	return rightToLeftName.ReplaceAllString(line, "\u200e${0}\u200e")
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	var drawn []*canvas.Text
	r := &Renderer{Widget: t}
	r.Min = func() fyne.Size {
		if t.Fit == Whole {
			return fyne.NewSize(t.Width(), t.measure("M").Height)
		}
		return fyne.NewSize(min(t.Width(), 2*t.TypeSize), t.measure("M").Height*float32(len(t.fit())))
	}
	r.Update = func(size fyne.Size) {
		lines, height := t.fit(), t.measure("M").Height
		r.Parts = r.Parts[:0]
		for i, line := range lines {
			if i == len(drawn) {
				drawn = append(drawn, &canvas.Text{})
			}
			d := drawn[i]
			d.Text, d.TextSize, d.TextStyle.Bold, d.Color, d.Alignment = LeftToRight(line), t.TypeSize, t.Bold, t.Paint.Now(), t.Align
			Place(d, 0, float32(i)*height, size.Width, height)
			d.Refresh()
			r.Parts = append(r.Parts, d)
		}
	}
	r.Update(t.Size())
	return r
}
