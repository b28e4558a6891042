package towerpage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/chart"
	"ballast/app/project"
	"ballast/app/report/towers"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
)

// pieceNames is indexed by hexsim.Piece.
var pieceNames = []string{
	hexsim.TowerPiece: "Turret", hexsim.WallPiece: "Wall", hexsim.EntrancePiece: "Entrance", hexsim.BasePiece: "Base",
	hexsim.RoadPiece: "Road", hexsim.PlotPiece: "Plot",
}

// pieceHints says how to use the pieces that have no list of their own.
var pieceHints = map[hexsim.Piece]string{
	hexsim.PlotPiece: "Click the tiles that can be built on. With no plots, any free tile can.",
	hexsim.WallPiece: "Click or drag over the tiles where nothing can walk or be built.",
}

// brush is the piece that a click puts on the map.
type brush struct {
	editor      *mapEditor
	view        *fyne.Container
	buttons     []*look.Button  // by piece
	ends        *fyne.Container // the buttons for the entrance and the base
	clear       *look.Button
	hint        *look.Text
	roads       *roadBrush
	listed      []int // the index in the project of each turret in the list
	turrets     *form.List
	turretsView *fyne.Container
	piece       hexsim.Piece
	turret      int     // in the list
	stroke      *stroke // nil unless a drag is under way
}

// stroke does the same to each tile that a drag crosses.
type stroke struct {
	brush project.Brush
	last  hexsim.Tile
}

func newBrush(m *mapEditor) *brush {
	b := &brush{editor: m, turrets: form.NewList(7, false), roads: newRoadBrush(m), hint: look.Small("").Wrapped()}
	for piece, name := range pieceNames {
		b.buttons = append(b.buttons, look.NewButton(look.Tab, name, func() {
			b.piece = hexsim.Piece(piece)
			m.page.refresh()
		}))
	}
	b.turrets.Help = "Choose the turret that a click on the map builds. Each shows its share of the damage."
	b.turrets.OnSelected = func(i int) {
		b.turret = i
		b.turrets.Select(i)
	}
	b.clear = look.Link("Clear", func() {
		m.page.editLevel("clear the "+strings.ToLower(pieceNames[b.piece])+"s", func(l *project.Level) { l.ClearAll(b.piece) })
	}).Helped("Take every piece of the chosen kind off the map. Undo brings them back.")
	pieces := look.Row(2,
		b.buttons[hexsim.TowerPiece],
		b.buttons[hexsim.RoadPiece],
		b.buttons[hexsim.PlotPiece],
		b.buttons[hexsim.WallPiece],
	)
	b.ends = look.Row(2, b.buttons[hexsim.EntrancePiece], b.buttons[hexsim.BasePiece])
	b.turretsView = look.Pad(-8, 0, b.turrets)
	palette := look.Column(2, pieces, b.ends)
	b.view = look.Section(look.Heading("Place"), []fyne.CanvasObject{b.clear}, palette, b.turretsView, b.roads.view, b.hint)
	return b
}

func (b *brush) show(p project.Project) {
	level := b.editor.page.level()
	isEnd := b.piece == hexsim.EntrancePiece || b.piece == hexsim.BasePiece
	if isEnd && len(level.Paths) > 0 {
		b.piece, isEnd = hexsim.RoadPiece, false
	}
	for piece, button := range b.buttons {
		button.SetSelected(hexsim.Piece(piece) == b.piece)
	}
	look.ShowIf(b.ends, len(level.Paths) == 0)
	look.ShowIf(b.turretsView, b.piece == hexsim.TowerPiece)
	look.ShowIf(b.roads.view, b.piece == hexsim.RoadPiece)
	b.clear.SetEnabled(!isEnd)
	b.hint.SetOrHide(pieceHints[b.piece])
	b.roads.show(level)
	b.showTurrets(p, level)
}

// showTurrets lists the turrets that the level allows.
func (b *brush) showTurrets(p project.Project, level project.Level) {
	b.listed = slices.DeleteFunc(byFamily(&p), func(i int) bool { return !level.Allows(p.Turrets[i].Name) })
	items, inks := make([]form.Item, len(b.listed)), towers.TurretInks(&p.Defence)
	for row, i := range b.listed {
		turret := p.Turrets[i]
		items[row] = form.Item{Dot: look.InkPaint(inks[i]), Title: turret.Name, Detail: project.Decimal(turret.Price) + " coins"}
		if shares := b.editor.outcome.Turrets; i < len(shares) && shares[i].Name == turret.Name && shares[i].Towers > 0 {
			items[row].Detail = fmt.Sprintf("%d built · %s of damage", shares[i].Towers, project.FormatChance(shares[i].Share, 0))
		}
	}
	b.turret = max(0, min(b.turret, len(items)-1))
	b.turrets.SetItems(items)
	b.turrets.Select(b.turret)
}

// turretName returns the chosen turret, or "" if the project has none.
func (b *brush) turretName() string {
	if b.turret < len(b.listed) {
		return b.editor.page.defence().Turrets[b.listed[b.turret]].Name
	}
	return ""
}

// handles returns the waypoints that can be dragged.
func (b *brush) handles() []hexsim.Tile {
	if b.piece != hexsim.RoadPiece {
		return nil
	}
	return b.roads.waypoints()
}

// begin decides what a drag from a tile does.
func (b *brush) begin(at hexsim.Tile) project.Brush {
	level := b.editor.page.level()
	return level.BrushAt(at, project.Brush{Piece: b.piece, Turret: b.turretName()})
}

func (b *brush) tap(at chart.Probe) {
	if at.Cell != nil {
		b.click(hexsim.Tile(*at.Cell))
	}
}

func (b *brush) click(at hexsim.Tile) {
	if b.piece == hexsim.RoadPiece {
		b.roads.click(at)
		return
	}
	s := b.begin(at)
	s.Piece, s.Turret = b.piece, b.turretName() // A click moves nothing, so one on the entrance is refused.
	b.apply(s, at, b.editor.page.levels.Form.Edit)
}

func (b *brush) tapSecondary(at chart.Probe) {
	if at.Cell != nil {
		b.erase(hexsim.Tile(*at.Cell))
	}
}

func (b *brush) erase(at hexsim.Tile) {
	if b.piece == hexsim.RoadPiece {
		b.roads.erase(at)
		return
	}
	level := b.editor.page.level()
	b.apply(level.EraserAt(at), at, b.editor.page.levels.Form.Edit)
}

func (b *brush) drag(from, now chart.Probe) {
	if from.Cell == nil || now.Cell == nil {
		return
	}
	b.editor.hovered = (*hexsim.Tile)(now.Cell)
	if b.piece == hexsim.RoadPiece {
		b.roads.drag(hexsim.Tile(*from.Cell), hexsim.Tile(*now.Cell))
		return
	}
	adjust := b.editor.page.levels.Form.Adjust
	if b.stroke == nil {
		first := hexsim.Tile(*from.Cell)
		b.stroke = &stroke{b.begin(first), first}
		b.apply(b.stroke.brush, first, adjust)
	}
	// A quick hand skips tiles, which would leave holes in a wall.
	level, at := b.editor.page.level(), hexsim.Tile(*now.Cell)
	field := level.Field()
	for _, tile := range field.Grid.Line(b.stroke.last, at) {
		if field.Contains(tile) {
			b.apply(b.stroke.brush, tile, adjust)
		}
	}
	b.stroke.last = at
}

func (b *brush) drop() {
	refusal := b.editor.refusal
	b.stroke, b.roads.before = nil, nil
	if b.editor.page.env.Doc.Commit(); refusal != nil {
		b.editor.refuse(refusal.Headline, refusal.Detail)
	}
}

func (b *brush) apply(s project.Brush, at hexsim.Tile, edit func(string, func(*project.Level)) error) {
	m, noun := b.editor, strings.ToLower(pieceNames[s.Piece])
	switch {
	case !m.mayEdit():
		return
	case s.Erases:
		_ = edit("clear tiles", func(l *project.Level) { l.Paint(at, s) }) // An emptier map is always valid.
		return
	case s.Piece == hexsim.TowerPiece && s.Turret == "":
		m.refuse("There is no turret to build", "Add one on the Turrets tab.")
		return
	}
	err := edit("place the "+noun, func(l *project.Level) { l.Paint(at, s) })
	if err == nil {
		return
	}
	headline := fmt.Sprintf("The %s cannot go on column %d, row %d", noun, at.Column, at.Row)
	switch {
	case errors.Is(err, hexsim.ErrSealed):
		m.refuse(headline, "It would seal the route: the creeps must have a way from the entrance to the base.")
	case errors.Is(err, hexsim.ErrRoad):
		m.refuse(headline, "Nothing can stand on a road. To move the road, choose Road and drag a waypoint.")
	case errors.Is(err, hexsim.ErrNoPlot):
		m.refuse(headline, "In this level, turrets stand only on plots. To add one, choose Plot.")
	default:
		m.refuse(headline, "The entrance and the base each need a tile to themselves. Drag either one to move it.")
	}
}
