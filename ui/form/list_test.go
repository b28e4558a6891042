package form

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
)

func TestKeysStayWithinAListAndScrollIt(t *testing.T) {
	list := NewList(3, false)
	var selected []int
	list.OnSelected = func(i int) { selected = append(selected, i) }
	c := show(t, list)
	list.SetItems(make([]Item, 10))
	c.Focus(list)
	press(c, fyne.KeyUp, fyne.KeyDown, fyne.KeyPageDown, fyne.KeyEnd, fyne.KeyDown)
	list.Tapped(&fyne.PointEvent{}) // The top row, now that the last three are in sight.
	if want := []int{0, 1, 4, 9, 9, 7}; !slices.Equal(selected, want) {
		t.Errorf("it selects %v, want %v", selected, want)
	}
}

func TestAListOpensOnlyItemsThatItHas(t *testing.T) {
	list := NewList(3, false)
	var opened []int
	list.OnOpened = func(i int) { opened = append(opened, i) }
	c := show(t, list)
	list.SetItems(make([]Item, 3))
	list.Tapped(&fyne.PointEvent{Position: fyne.NewPos(0, 2.5*RowHeight)})
	for _, count := range []int{2, 0} {
		list.SetItems(make([]Item, count))
		press(c, fyne.KeyReturn)
	}
	if want := []int{2, 1}; !slices.Equal(opened, want) {
		t.Errorf("it opens %v, want %v", opened, want)
	}
}
