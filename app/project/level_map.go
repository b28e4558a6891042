package project

import (
	"slices"

	"ballast/solver/hexsim"
)

// Brush is what a click or a drag does to each tile of a map.
type Brush struct {
	Piece hexsim.Piece
	// Turret names what a tower is built of.
	Turret string
	// Erases is set if the brush takes pieces off the map.
	Erases bool
}

// BrushAt returns what a drag with the chosen brush does if it begins on a tile. It moves
// the entrance or the base, takes off the chosen piece if that is there, and otherwise places it.
func (l *Level) BrushAt(at hexsim.Tile, chosen Brush) Brush {
	switch {
	case at == l.Entrance && chosen.Piece != hexsim.BasePiece:
		return Brush{Piece: hexsim.EntrancePiece}
	case at == l.Base && chosen.Piece != hexsim.EntrancePiece:
		return Brush{Piece: hexsim.BasePiece}
	case chosen.Piece == hexsim.WallPiece:
		chosen.Erases = slices.Contains(l.Walls, at)
	case chosen.Piece == hexsim.TowerPiece:
		chosen.Erases = slices.Contains(l.Towers, Tower{Turret: chosen.Turret, At: at})
	}
	return chosen
}

// Paint applies a brush to a tile. A tower or wall replaces what is there. The entrance and
// the base replace nothing, so that dragging them destroys nothing: validation refuses the clash.
func (l *Level) Paint(at hexsim.Tile, brush Brush) {
	switch {
	case brush.Erases:
		l.clear(at)
	case brush.Piece == hexsim.TowerPiece:
		l.clear(at)
		l.Towers = append(l.Towers, Tower{Turret: brush.Turret, At: at})
	case brush.Piece == hexsim.WallPiece:
		l.clear(at)
		l.Walls = append(l.Walls, at)
	case brush.Piece == hexsim.EntrancePiece:
		l.Entrance = at
	case brush.Piece == hexsim.BasePiece:
		l.Base = at
	}
}

// BuildOnly replaces the level's towers with one kind of turret on each of some tiles.
func (l *Level) BuildOnly(turret string, sites []hexsim.Tile) {
	l.Towers = nil
	for _, site := range sites {
		l.Towers = append(l.Towers, Tower{Turret: turret, At: site})
	}
}

// clear takes any tower or wall off a tile.
func (l *Level) clear(at hexsim.Tile) { l.clearWhere(func(t hexsim.Tile) bool { return t == at }) }

func (l *Level) clearWhere(gone func(hexsim.Tile) bool) {
	l.Walls = slices.DeleteFunc(l.Walls, gone)
	l.Towers = slices.DeleteFunc(l.Towers, func(t Tower) bool { return gone(t.At) })
}

// Resize changes the size of the map. Towers and walls that fall off it go; the
// entrance and the base move to the nearest tile, and a base in the far corner stays there.
func (l *Level) Resize(columns, rows float64) {
	cornered := l.Base == l.Field().FarCorner()
	l.Columns, l.Rows = columns, rows
	field := l.Field()
	l.Entrance, l.Base = field.Clamp(l.Entrance), field.Clamp(l.Base)
	if cornered {
		l.Base = field.FarCorner()
	}
	l.clearWhere(func(t hexsim.Tile) bool { return !field.Contains(t) || t == l.Entrance || t == l.Base })
}
