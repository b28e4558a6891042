package form

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"ballast/ui/look"
)

// RowHeight is the height of an item of one line.
const RowHeight = 30

// doubleClick is the longest wait between the clicks of a pair. Were a list a
// fyne.DoubleTappable, every single click would be held back for as long.
const doubleClick = 400 * time.Millisecond

// List is as tall as its items, up to a number of rows, and then scrolls. Fyne's
// list keeps the mouse wheel even when it has nothing to scroll, which stalls the
// panel around it.
type List struct {
	widget.BaseWidget
	Help string
	// OnSelected, if set, makes the list one of which an item is selected.
	OnSelected func(int)
	// OnOpened follows Enter and a double click, or a single one if there is no OnSelected.
	OnOpened func(int)

	items     []Item
	mostRows  int
	rowHeight float32
	first     int // the item in the top row
	cursor    int // -1 after Deselect
	tapped    time.Time
	hovered   int
	focused   bool
	scrolled  float32 // what is left over from scrolling by whole rows
}

// NewList returns a list that shows up to mostRows items, of one line or two.
func NewList(mostRows int, twoLines bool) *List {
	l := &List{mostRows: mostRows, rowHeight: RowHeight, hovered: -1}
	if twoLines {
		l.rowHeight = 38
	}
	l.ExtendBaseWidget(l)
	return l
}

// Items returns what the list shows.
func (l *List) Items() []Item { return l.items }

// SetItems replaces the items.
func (l *List) SetItems(items []Item) {
	l.items = items
	l.cursor = max(0, min(l.cursor, len(items)-1))
	l.scrollTo(l.first)
}

// Select marks an item, and scrolls to it, without reporting it.
func (l *List) Select(i int) {
	if i != l.cursor {
		l.cursor = max(0, min(i, len(l.items)-1))
		l.scrollTo(min(max(l.first, l.cursor-l.rows()+1), l.cursor))
	}
}

// Deselect goes back to the top, with no item marked.
func (l *List) Deselect() {
	l.cursor = -1
	l.scrollTo(0)
}

// SetMostRows changes how many items the list shows before it scrolls.
func (l *List) SetMostRows(rows int) {
	if rows != l.mostRows {
		l.mostRows = rows
		l.scrollTo(max(l.first, l.cursor-rows+1))
	}
}

func (l *List) rows() int { return min(len(l.items), l.mostRows) }

func (l *List) scrollTo(first int) {
	l.first = max(0, min(first, len(l.items)-l.rows()))
	l.Refresh()
}

func (l *List) scrollBy(distance float32) {
	l.scrolled += distance
	rows := int(l.scrolled / l.rowHeight)
	l.scrolled -= float32(rows) * l.rowHeight
	l.scrollTo(l.first + rows)
}

func (l *List) itemAt(at fyne.Position) int {
	return l.first + max(0, min(int(at.Y/l.rowHeight), l.rows()-1))
}

func (l *List) moveTo(i int) {
	l.Select(i)
	if l.OnSelected != nil && len(l.items) > 0 {
		l.OnSelected(l.cursor)
	}
}

func (l *List) open() {
	if l.OnOpened != nil && len(l.items) > 0 {
		l.OnOpened(max(l.cursor, 0))
	}
}

// Choose acts as a click on item i does.
func (l *List) Choose(i int) {
	l.moveTo(i)
	if l.OnSelected == nil {
		l.open()
	}
}

// Tapped implements fyne.Tappable.
func (l *List) Tapped(event *fyne.PointEvent) {
	i := l.itemAt(event.Position)
	again := l.OnSelected != nil && i == l.cursor && time.Since(l.tapped) < doubleClick
	l.tapped = time.Now()
	look.TakeFocus(l)
	if l.Choose(i); again {
		l.open()
	}
}

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyUp:
		l.moveTo(l.cursor - 1)
	case fyne.KeyDown:
		l.moveTo(l.cursor + 1)
	case fyne.KeyPageUp:
		l.moveTo(l.cursor - l.rows())
	case fyne.KeyPageDown:
		l.moveTo(l.cursor + l.rows())
	case fyne.KeyHome:
		l.moveTo(0)
	case fyne.KeyEnd:
		l.moveTo(len(l.items) - 1)
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace, fyne.KeyF2:
		l.open()
	default:
		look.PassKey(l, key)
	}
}

// TypedRune implements fyne.Focusable.
func (*List) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (l *List) FocusGained() {
	l.focused = true
	l.Refresh()
	look.Hint(l, l.Help, true)
	look.Reveal(l)
}

// FocusLost implements fyne.Focusable.
func (l *List) FocusLost() {
	l.focused = false
	look.Hint(l, l.Help, false)
	l.Refresh()
}

// MouseIn implements desktop.Hoverable.
func (l *List) MouseIn(event *desktop.MouseEvent) {
	look.Hint(l, l.Help, true)
	l.MouseMoved(event)
}

// MouseMoved implements desktop.Hoverable.
func (l *List) MouseMoved(event *desktop.MouseEvent) {
	if i := l.itemAt(event.Position); i != l.hovered {
		l.hovered = i
		l.Refresh()
	}
}

// MouseOut implements desktop.Hoverable.
func (l *List) MouseOut() {
	look.Hint(l, l.Help, false)
	l.hovered = -1
	l.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (l *List) CreateRenderer() fyne.WidgetRenderer {
	var rows []*listRow
	bar, wheel := &canvas.Rectangle{CornerRadius: 2}, newListScroller(l)
	r := &look.Renderer{Widget: l, Min: func() fyne.Size { return fyne.NewSize(100, float32(l.rows())*l.rowHeight) }}
	r.Update = func(size fyne.Size) {
		r.Parts = r.Parts[:0]
		for n := range l.rows() {
			if n == len(rows) {
				rows = append(rows, newListRow())
			}
			i := l.first + n
			isSelected := l.OnSelected != nil && i == l.cursor
			isFocused := l.focused && i == max(l.cursor, 0)
			rows[n].show(l.items[i], rowState{isSelected, i == l.hovered, isFocused})
			rows[n].place(float32(n)*l.rowHeight, fyne.NewSize(size.Width, l.rowHeight))
			r.Parts = append(r.Parts, rows[n].parts...)
		}
		if count := float32(len(l.items)); len(l.items) > l.rows() {
			length := max(16, size.Height*float32(l.rows())/count)
			bar.FillColor = look.Fade(look.Palette().Muted, 0.55)
			look.Place(bar, size.Width-4, (size.Height-length)*float32(l.first)/(count-float32(l.rows())), 4, length)
			wheel.Resize(size)
			r.Parts = append(r.Parts, bar, wheel)
		}
	}
	r.Update(l.Size())
	return r
}

// listScroller lies over a list only while that has more than it shows.
type listScroller struct {
	widget.BaseWidget
	list *List
}

func newListScroller(list *List) *listScroller {
	s := &listScroller{list: list}
	s.ExtendBaseWidget(s)
	return s
}

// Scrolled moves the panel around the list once the list is at its end.
func (s *listScroller) Scrolled(event *fyne.ScrollEvent) {
	l := s.list
	if up := event.Scrolled.DY > 0; up && l.first == 0 || !up && l.first+l.rows() == len(l.items) {
		look.PassScroll(l, event)
		return
	}
	l.scrollBy(-2 * event.Scrolled.DY)
}

// Dragged moves the list as its scroll bar would.
func (s *listScroller) Dragged(event *fyne.DragEvent) {
	s.list.scrollBy(event.Dragged.DY * float32(len(s.list.items)) / float32(s.list.rows()))
}

func (*listScroller) DragEnd() {}

func (*listScroller) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&canvas.Rectangle{})
}
