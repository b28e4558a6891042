package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// Column stacks objects at their least height and full width. Those wrapped in
// [Grow] share the height that is left.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(flex{gap: gap, upright: true}, objects...)
}

// Row lines objects up at their least size, centred on its height. Those
// wrapped in [Grow] share the width that is left, once those that can shrink have their full width.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(flex{gap: gap, centred: true}, objects...)
}

// Panes is a [Row] whose objects fill its height.
func Panes(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(flex{gap: gap}, objects...)
}

// Grow lets o take spare room in a row or column, in proportion to weight.
func Grow(weight float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(growing{layout.NewStackLayout(), weight}, o)
}

// Spring is empty room that grows.
func Spring() fyne.CanvasObject { return Grow(1, layout.NewSpacer()) }

// Pad puts room around o.
func Pad(across, down float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(down, down, across, across), o)
}

// Sized gives o that least size in place of its own. A side that is 0 stays o's.
func Sized(width, height float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(sized{stacked: layout.NewStackLayout(), size: fyne.NewSize(width, height)}, o)
}

// Yielding gives o a width in a row, and lets it shrink to the least where the row is short of room.
func Yielding(least, width float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(sized{stacked: layout.NewStackLayout(), size: fyne.NewSize(least, 0), moreWidth: width - least}, o)
}

type stacked = fyne.Layout

type growing struct {
	stacked
	weight float32
}

type sized struct {
	stacked
	size fyne.Size
	// moreWidth is taken only where there is room.
	moreWidth float32
}

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := s.stacked.MinSize(objects)
	if s.size.Width > 0 {
		size.Width = s.size.Width
	}
	if s.size.Height > 0 {
		size.Height = s.size.Height
	}
	return size
}

// flex works as a row, and swaps width for height when it is upright.
type flex struct {
	gap              float32
	upright, centred bool
}

func (f flex) turn(s fyne.Size) fyne.Size {
	if f.upright {
		return fyne.NewSize(s.Height, s.Width)
	}
	return s
}

func weightOf(o fyne.CanvasObject) float32 {
	if c, ok := o.(*fyne.Container); ok {
		if g, ok := c.Layout.(growing); ok {
			return g.weight
		}
	}
	return 0
}

func (f flex) MinSize(objects []fyne.CanvasObject) fyne.Size {
	total := fyne.NewSize(-f.gap, 0)
	for _, o := range objects {
		if o.Visible() {
			least := f.turn(o.MinSize())
			total = fyne.NewSize(total.Width+f.gap+least.Width, max(total.Height, least.Height))
		}
	}
	return f.turn(total.Max(fyne.Size{}))
}

func (f flex) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	size = f.turn(size)
	widths := f.share(objects, size)
	var x float32
	for i, o := range objects {
		if !o.Visible() {
			continue
		}
		height := size.Height
		if f.centred {
			o.Resize(fyne.NewSize(widths[i], o.Size().Height))
			height = min(height, o.MinSize().Height)
		}
		at := f.turn(fyne.NewSize(x, (size.Height-height)/2))
		o.Move(fyne.NewPos(at.Width, at.Height))
		o.Resize(f.turn(fyne.NewSize(widths[i], height)))
		x += widths[i] + f.gap
	}
}

// wantedWidth returns how much more than its least width o would take: see [Yielding] and [Button.Shortens].
func wantedWidth(o fyne.CanvasObject) (more float32) {
	if !o.Visible() {
		return 0
	}
	switch o := o.(type) {
	case *Button:
		if o.Shortens {
			return o.wholeSize().Width - o.MinSize().Width
		}
	case *fyne.Container:
		if fixed, ok := o.Layout.(sized); ok && fixed.size.Width > 0 {
			return fixed.moreWidth
		}
		row, isFlex := o.Layout.(flex)
		for _, child := range o.Objects {
			if isFlex && !row.upright {
				more += wantedWidth(child)
			} else {
				more = max(more, wantedWidth(child))
			}
		}
	}
	return more
}

// widen adds to the widths of the objects that do not grow what they want, or an equal
// share of it if the spare room is too little. It returns the room that it has used.
func widen(objects []fyne.CanvasObject, widths, weights []float32, spare float32) (used float32) {
	wants := make([]float32, len(objects))
	var wanted float32
	for i, o := range objects {
		wants[i] = wantedWidth(o)
		wanted += wants[i]
		if weights[i] > 0 {
			spare -= widths[i]
		}
	}
	if wanted == 0 || spare <= 0 {
		return 0
	}
	for i, want := range wants {
		if given := want * min(1, spare/wanted); weights[i] == 0 {
			widths[i], used = widths[i]+given, used+given
		}
	}
	return used
}

// share gives each object its least width, or its share of the spare room if that is more.
func (f flex) share(objects []fyne.CanvasObject, size fyne.Size) []float32 {
	widths, weights := make([]float32, len(objects)), make([]float32, len(objects))
	spare, total := size.Width+f.gap, float32(0)
	for i, o := range objects {
		if !o.Visible() {
			continue
		}
		if f.upright {
			o.Resize(fyne.NewSize(size.Height, o.Size().Height)) // Wrapped text knows its height only from its width.
		}
		widths[i], weights[i] = f.turn(o.MinSize()).Width, weightOf(o)
		spare, total = spare-f.gap, total+weights[i]
		if weights[i] == 0 {
			spare -= widths[i]
		}
	}
	if !f.upright {
		spare -= widen(objects, widths, weights, spare)
	}
	for i, weight := range weights {
		if weight > 0 && widths[i] > spare*weight/total {
			spare, total, weights[i] = spare-widths[i], total-weight, 0
		}
	}
	for i, weight := range weights {
		if weight > 0 {
			widths[i] = spare * weight / total
		}
	}
	return widths
}
