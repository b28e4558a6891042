package form

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/look"
)

// SliderRow is a label, a slider and its typed box.
type SliderRow struct {
	View   *fyne.Container
	Label  *look.Text
	Slider *Slider
	Box    *NumberBox
	// Span, if set, gives what the slider covers in place of the quantity's usual span.
	Span func() project.Limits

	// fitted is the span that [SliderRow.FitSpan] has chosen.
	fitted      *project.Limits
	note        *look.Text
	words, line *fyne.Container
}

func newSliderRow(q project.Quantity) *SliderRow {
	s := &SliderRow{
		Label:  look.Body(q.Label).Shortened(),
		note:   look.Small(""),
		Slider: NewSlider(q.Span, q.Help),
		Box:    NewNumberBox(q, NewFault()),
	}
	s.words = look.Row(6, look.Grow(1, s.Label), s.note)
	s.line = look.Row(6, look.Grow(1, look.Column(-2, s.words, s.Slider)), look.Sized(BoxWidth, 0, s.Box))
	s.View = look.Column(0, s.line, s.Box.Fault.View)
	return s
}

// SetNote puts a few quiet words at the far end of the label's line.
func (s *SliderRow) SetNote(note string) {
	if note != s.note.Text {
		s.note.SetText(note)
		s.words.Refresh()
	}
}

// Append adds a control, such as a lock, to the right of the box.
func (s *SliderRow) Append(control fyne.CanvasObject) { s.line.Add(control) }

// FitSpan has the slider choose another span whenever its value comes near an end.
func (s *SliderRow) FitSpan() { s.fitted = &project.Limits{} }

func (s *SliderRow) show(v float64) {
	span := s.Box.Quantity.SpanFor(v)
	if s.fitted != nil {
		if v >= s.fitted.Max || v < s.fitted.Max/10 {
			*s.fitted = s.Box.Quantity.SpanAround(v)
		}
		span = *s.fitted
	}
	if s.Span != nil {
		span = s.Span()
	}
	s.Slider.Set(s.Box.Quantity.Holding(span, v), v)
	s.Box.SetValue(v)
}
