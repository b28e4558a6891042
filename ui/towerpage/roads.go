package towerpage

import (
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// roadBrush draws fixed roads, waypoint by waypoint.
type roadBrush struct {
	editor      *mapEditor
	view        *fyne.Container
	list        *form.List
	hint        *look.Text
	add, remove *look.Button

	// road is the index of the road being drawn. Past the level's last, it is a new one.
	road int
	// start is where a new road is to begin, once that tile has been clicked.
	start *hexsim.Tile
	// before is the level as the drag under way found it, so that a road destroys nothing that it only sweeps over.
	before *project.Level
}

func newRoadBrush(m *mapEditor) *roadBrush {
	r := &roadBrush{editor: m, list: form.NewList(4, false), hint: look.Small("").Wrapped()}
	pick := func(road int) {
		r.choose(road)
		m.page.refresh()
	}
	r.list.Help, r.list.OnSelected = "Choose the road to draw. On the Waves tab, each group picks its road.", pick
	r.add = look.Link("Add a road", func() { pick(len(m.page.level().Paths)) }).Helped("Begin another road. Roads may cross, join and part.")
	r.remove = look.Link("Remove road", func() {
		road := r.road
		r.choose(0)
		m.page.editLevel("remove a road", func(l *project.Level) { l.RemovePath(road) })
	}).Helped("Delete the chosen road. Its groups take the first road.")
	r.view = look.Column(4, look.Pad(-8, 0, r.list), r.hint, look.Pad(-5, 0, look.Row(0, r.add, look.Spring(), r.remove)))
	return r
}

func roadNames(level project.Level) []string {
	names := make([]string, len(level.Paths))
	for i := range names {
		names[i] = fmt.Sprint("Road ", i+1)
	}
	return names
}

func (r *roadBrush) choose(road int) { r.road, r.start = road, nil }

func (r *roadBrush) isNew() bool { return r.road >= len(r.editor.page.level().Paths) }

func (r *roadBrush) waypoints() []hexsim.Tile {
	switch {
	case !r.isNew():
		return r.editor.page.level().Paths[r.road]
	case r.start != nil:
		return []hexsim.Tile{*r.start}
	}
	return nil
}

func (r *roadBrush) show(level project.Level) {
	r.road = min(r.road, len(level.Paths))
	var items []form.Item
	for i, name := range roadNames(level) {
		items = append(items, form.Item{Title: name, Detail: report.Count(len(level.Paths[i]), "waypoint", "waypoints")})
	}
	hint := "Click to lead the road on. Drag a waypoint to move it, or right-click to remove it."
	if r.isNew() {
		items = append(items, form.Item{Title: fmt.Sprint("Road ", r.road+1), Detail: "not drawn yet", Faint: true})
		hint = "Click where the creeps come in, then each bend in turn. They leak at the last."
	}
	r.hint.SetText(hint)
	r.list.SetItems(items)
	r.list.Select(r.road)
	r.add.SetEnabled(!r.isNew() && len(level.Paths) < hexsim.MaxRoads)
	r.remove.SetEnabled(!r.isNew())
}

func (r *roadBrush) click(at hexsim.Tile) {
	edit := r.editor.page.levels.Form.Edit
	switch {
	case !r.editor.mayEdit():
	case !r.isNew():
		r.apply(edit, func(l *project.Level) { l.ExtendPath(r.road, at) })
	case r.start == nil || *r.start == at:
		r.start = &at
		r.editor.draw()
	default:
		from := *r.start
		r.start = nil
		r.apply(edit, func(l *project.Level) { l.AddPath(from, at) })
	}
}

func (r *roadBrush) erase(at hexsim.Tile) {
	k := lastIndex(r.waypoints(), at)
	switch {
	case k < 0 || !r.editor.mayEdit():
	case r.isNew():
		r.start = nil
		r.editor.draw()
	default:
		r.apply(r.editor.page.levels.Form.Edit, func(l *project.Level) { l.RemoveWaypoint(r.road, k) })
	}
}

// drag moves the waypoint on which it began, and otherwise draws one more stretch.
func (r *roadBrush) drag(from, to hexsim.Tile) {
	if !r.editor.mayEdit() {
		return
	}
	if r.before == nil {
		r.before = new(r.editor.page.level().Clone())
	}
	r.start = nil
	r.apply(r.editor.page.levels.Form.Adjust, func(l *project.Level) {
		*l = r.before.Clone()
		switch {
		case from == to && r.road == len(l.Paths):
		case r.road == len(l.Paths):
			l.AddPath(from, to)
		case slices.Contains(l.Paths[r.road], from):
			l.MoveWaypoint(r.road, lastIndex(l.Paths[r.road], from), to)
		default:
			l.ExtendPath(r.road, to)
		}
	})
}

func (r *roadBrush) apply(edit func(string, func(*project.Level)) error, change func(*project.Level)) {
	if fault, refused := errors.AsType[*project.Fault](edit("draw the road", change)); refused {
		r.editor.refuse("The road cannot go that way", page.Sentence(fault.Key+" "+fault.Cause.Error()))
	}
}

// lastIndex finds a road's latest waypoint on a tile, which is the one drawn on top, or returns -1.
func lastIndex(waypoints []hexsim.Tile, at hexsim.Tile) int {
	for i, waypoint := range slices.Backward(waypoints) {
		if waypoint == at {
			return i
		}
	}
	return -1
}
