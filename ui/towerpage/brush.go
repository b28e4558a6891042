package towerpage

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/chart"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
)

// pieceNames is indexed by hexsim.Piece.
var pieceNames = []string{hexsim.TowerPiece: "Turret", hexsim.WallPiece: "Wall", hexsim.EntrancePiece: "Entrance", hexsim.BasePiece: "Base"}

// brush is the piece that a click puts on the map.
type brush struct {
	editor  *mapEditor
	view    *fyne.Container
	pieces  *form.Tabs
	turrets *form.List
	piece   hexsim.Piece
	turret  int
	stroke  *stroke // nil unless a drag is under way
}

// stroke does the same to each tile that a drag crosses.
type stroke struct {
	brush project.Brush
	last  hexsim.Tile
}

func newBrush(m *mapEditor) *brush {
	b := &brush{editor: m, turrets: form.NewList(10, false)}
	b.pieces = form.NewTabs(pieceNames, func(i int) { b.piece = hexsim.Piece(i) })
	b.turrets.Help = "Choose the turret that a click on the map builds. Each shows its share of the damage."
	b.turrets.OnSelected = func(i int) {
		b.piece, b.turret = hexsim.TowerPiece, i
		b.pieces.Select(int(b.piece))
		b.turrets.Select(i)
	}
	clearAll := look.Link("Clear", func() { m.page.editLevel("clear the turrets", func(l *project.Level) { l.Towers = nil }) }).Helped("Take all your turrets off the map. Undo brings them back.")
	b.view = look.Section(look.Heading("Place"), []fyne.CanvasObject{clearAll}, b.pieces.View, look.Pad(-8, 0, b.turrets))
	return b
}

func (b *brush) show(p project.Project) {
	items := make([]form.Item, len(p.Turrets))
	for i, turret := range p.Turrets {
		items[i] = form.Item{Dot: look.InkPaint(report.Ink(i)), Title: turret.Name, Detail: project.Decimal(turret.Price) + " coins"}
		if shares := b.editor.outcome.Turrets; i < len(shares) && shares[i].Name == turret.Name && shares[i].Towers > 0 {
			items[i].Detail = fmt.Sprintf("%d built · %s of damage", shares[i].Towers, project.FormatChance(shares[i].Share, 0))
		}
	}
	b.turret = max(0, min(b.turret, len(items)-1))
	b.turrets.SetItems(items)
	b.turrets.Select(b.turret)
}

// turretName returns the chosen turret, or "" if the project has none.
func (b *brush) turretName() string {
	if all := b.editor.page.defence().Turrets; b.turret < len(all) {
		return all[b.turret].Name
	}
	return ""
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
	b.apply(project.Brush{Erases: true}, at, b.editor.page.levels.Form.Edit)
}

func (b *brush) drag(from, now chart.Probe) {
	if from.Cell == nil || now.Cell == nil {
		return
	}
	b.editor.hovered = (*hexsim.Tile)(now.Cell)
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
	b.stroke = nil
	if b.editor.page.env.Doc.Commit(); refusal != nil {
		b.editor.refuse(refusal.Headline, refusal.Detail)
	}
}

func (b *brush) apply(s project.Brush, at hexsim.Tile, edit func(string, func(*project.Level)) error) {
	m, noun := b.editor, strings.ToLower(pieceNames[s.Piece])
	switch {
	case !m.editable():
		m.refuse("These are an automatic player’s turrets", "To change the map, set Defender to Your layout, or use this layout as yours.")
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
	if errors.Is(err, hexsim.ErrSealed) {
		m.refuse(headline, "It would seal the route: the creeps must have a way from the entrance to the base.")
	} else {
		m.refuse(headline, "The entrance and the base each need a tile to themselves. Drag either one to move it.")
	}
}
