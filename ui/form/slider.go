package form

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"ballast/app/project"
	"ballast/ui/look"
)

const (
	thumbRadius  = 8
	sliderHeight = 24
)

// MaxMarks is the most marks that a slider shows: more would merge into a bar.
const MaxMarks = 60

// Slider drags a number along its steps. Unlike Fyne's, it can show a value
// that is off the steps, never reports a value that it was given, and has marks.
type Slider struct {
	widget.BaseWidget
	Help string
	// OnMoved follows each step of a drag or key press, and OnReleased its end.
	OnMoved    func(float64)
	OnReleased func()
	// OnTouched, if set, tells that the designer has turned to this slider.
	OnTouched func()
	// LeavesFocus keeps a click or a drag from taking the keyboard, as on a slide.
	LeavesFocus bool

	span    project.Limits
	value   float64
	marks   []float64
	held    bool
	focused bool
}

// NewSlider returns a slider over span.
func NewSlider(span project.Limits, help string) *Slider {
	s := &Slider{span: span, value: span.Min, Help: help}
	s.ExtendBaseWidget(s)
	return s
}

// Set shows a value on a span. The span stays as it is while the thumb is held.
func (s *Slider) Set(span project.Limits, value float64) {
	if s.held {
		span = s.span
	}
	if span != s.span || value != s.value {
		s.span, s.value = span, value
		s.Refresh()
	}
}

// SetMarks puts a tick under the track at each value.
func (s *Slider) SetMarks(marks []float64) {
	if len(marks) > MaxMarks {
		marks = nil
	}
	if !slices.Equal(marks, s.marks) {
		s.marks = marks
		s.Refresh()
	}
}

func (s *Slider) xOf(v float64) float32 {
	if s.span.Max <= s.span.Min {
		return thumbRadius
	}
	share := min(max((v-s.span.Min)/(s.span.Max-s.span.Min), 0), 1)
	return thumbRadius + float32(share)*(s.Size().Width-2*thumbRadius)
}

func (s *Slider) moveToX(x float32) {
	share := float64((x - thumbRadius) / max(s.Size().Width-2*thumbRadius, 1))
	s.move(s.span.Min + share*(s.span.Max-s.span.Min))
}

func (s *Slider) move(to float64) {
	if to = s.span.Snap(to); to != s.value {
		s.OnMoved(to)
	}
}

func (s *Slider) release() {
	s.held = false
	if s.OnReleased != nil {
		s.OnReleased()
	}
}

func (s *Slider) takeFocus() {
	if !s.LeavesFocus {
		look.TakeFocus(s)
	}
}

// Dragged implements fyne.Draggable.
func (s *Slider) Dragged(event *fyne.DragEvent) {
	if !s.held {
		s.takeFocus()
		s.held = true
	}
	s.moveToX(event.Position.X)
}

// DragEnd implements fyne.Draggable.
func (s *Slider) DragEnd() { s.release() }

// Tapped implements fyne.Tappable. A click on the thumb only selects the slider.
func (s *Slider) Tapped(event *fyne.PointEvent) {
	s.takeFocus()
	if math.Abs(float64(event.Position.X-s.xOf(s.value))) > thumbRadius {
		s.moveToX(event.Position.X)
		s.release()
	}
}

// TypedKey implements fyne.Focusable.
func (s *Slider) TypedKey(key *fyne.KeyEvent) {
	steps := (s.value - s.span.Min) / s.span.Step
	switch key.Name {
	case fyne.KeyRight, fyne.KeyUp:
		steps = math.Floor(steps+1e-9) + 1
	case fyne.KeyLeft, fyne.KeyDown:
		steps = math.Ceil(steps-1e-9) - 1
	case fyne.KeyPageUp:
		steps += 10
	case fyne.KeyPageDown:
		steps -= 10
	case fyne.KeyHome:
		steps = 0
	case fyne.KeyEnd:
		steps = (s.span.Max - s.span.Min) / s.span.Step
	default:
		look.PassKey(s, key)
		return
	}
	s.move(s.span.Min + steps*s.span.Step)
	s.release()
}

// TypedRune implements fyne.Focusable.
func (*Slider) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (s *Slider) FocusGained() {
	s.focused = true
	s.Refresh()
	look.Hint(s, s.Help, true)
	look.Reveal(s)
	if s.OnTouched != nil {
		s.OnTouched()
	}
}

// FocusLost implements fyne.Focusable.
func (s *Slider) FocusLost() {
	s.focused = false
	s.Refresh()
	look.Hint(s, s.Help, false)
}

// MouseIn implements desktop.Hoverable.
func (s *Slider) MouseIn(*desktop.MouseEvent) { look.Hint(s, s.Help, true) }

// MouseMoved implements desktop.Hoverable.
func (*Slider) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (s *Slider) MouseOut() { look.Hint(s, s.Help, false) }

// CreateRenderer implements fyne.Widget.
func (s *Slider) CreateRenderer() fyne.WidgetRenderer {
	track, filled := &canvas.Rectangle{CornerRadius: 2}, &canvas.Rectangle{CornerRadius: 2}
	halo, thumb := &canvas.Rectangle{CornerRadius: thumbRadius + 3}, &canvas.Rectangle{CornerRadius: thumbRadius, StrokeWidth: 2}
	var marks []*canvas.Rectangle
	r := &look.Renderer{Widget: s, Min: func() fyne.Size { return fyne.NewSize(60, sliderHeight) }}
	r.Update = func(size fyne.Size) {
		p, x, y := look.Palette(), s.xOf(s.value), size.Height/2
		track.FillColor, filled.FillColor, halo.FillColor = look.Fade(p.Muted, 0.28), p.Accent, look.Fade(p.Accent, 0.25)
		thumb.FillColor, thumb.StrokeColor, halo.Hidden = p.Card, p.Accent, !s.focused
		if s.focused {
			thumb.FillColor, thumb.StrokeColor = p.Accent, p.Text
		}
		look.Place(track, thumbRadius-2, y-2, size.Width-2*thumbRadius+4, 4)
		look.Place(filled, thumbRadius-2, y-2, x-thumbRadius+2, 4)
		look.Place(halo, x-thumbRadius-3, y-thumbRadius-3, 2*thumbRadius+6, 2*thumbRadius+6)
		look.Place(thumb, x-thumbRadius, y-thumbRadius, 2*thumbRadius, 2*thumbRadius)
		r.Parts = r.Parts[:0]
		for i, v := range s.marks {
			if i == len(marks) {
				marks = append(marks, &canvas.Rectangle{})
			}
			marks[i].FillColor = p.Muted
			look.Place(marks[i], s.xOf(v)-0.5, y+6, 1, 5)
			r.Parts = append(r.Parts, marks[i])
		}
		r.Parts = append(r.Parts, track, filled, halo, thumb)
	}
	r.Update(s.Size())
	return r
}
