package form

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/project"
)

var tens = project.Limits{Min: 0, Max: 100, Step: 10}

// watchedSlider shows a slider at 34, between its steps, and records the values that it reports.
func watchedSlider(t *testing.T) (fyne.Canvas, *Slider, *[]float64) {
	slider, moves := NewSlider(tens, ""), new([]float64)
	slider.OnMoved = func(v float64) {
		*moves = append(*moves, v)
		slider.Set(tens, v)
	}
	c := show(t, slider)
	slider.Set(tens, 34)
	return c, slider, moves
}

func TestKeysMoveASliderAlongItsSteps(t *testing.T) {
	c, slider, moves := watchedSlider(t)
	c.Focus(slider)
	press(c, fyne.KeyLeft, fyne.KeyRight, fyne.KeyEnd, fyne.KeyRight, fyne.KeyHome)
	if want := []float64{30, 40, 100, 0}; !slices.Equal(*moves, want) {
		t.Errorf("it reports %v, want %v", *moves, want)
	}
}

func TestAClickOnTheThumbChangesNothing(t *testing.T) {
	c, slider, moves := watchedSlider(t)
	slider.Tapped(&fyne.PointEvent{Position: fyne.NewPos(0.34*slider.Size().Width, 0)})
	if len(*moves) > 0 || c.Focused() != slider {
		t.Errorf("it reports %v, with the keyboard on %v", *moves, c.Focused())
	}
}

func TestADragKeepsItsSpanAndEndsOnce(t *testing.T) {
	_, slider, moves := watchedSlider(t)
	releases := 0
	slider.OnReleased = func() { releases++ }
	for _, share := range []float32{0.5, 2} {
		slider.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(share*slider.Size().Width, 0)}})
		slider.Set(project.Limits{Min: 0, Max: 1000, Step: 10}, 50)
	}
	slider.DragEnd()
	if want := []float64{50, 100}; !slices.Equal(*moves, want) || releases != 1 {
		t.Errorf("it reports %v and %d releases, want %v and one", *moves, releases, want)
	}
}
