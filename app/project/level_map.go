package project

import (
	"math"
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
	case len(l.Paths) == 0 && at == l.Entrance && chosen.Piece != hexsim.BasePiece:
		return Brush{Piece: hexsim.EntrancePiece}
	case len(l.Paths) == 0 && at == l.Base && chosen.Piece != hexsim.EntrancePiece:
		return Brush{Piece: hexsim.BasePiece}
	case chosen.Piece == hexsim.WallPiece:
		chosen.Erases = slices.Contains(l.Walls, at)
	case chosen.Piece == hexsim.PlotPiece:
		chosen.Erases = slices.Contains(l.Plots, at)
	case chosen.Piece == hexsim.TowerPiece:
		chosen.Erases = slices.Contains(l.Towers, Tower{Turret: chosen.Turret, At: at})
	}
	return chosen
}

// Paint applies a brush to a tile. A tower or wall replaces what is there. The entrance and
// the base replace nothing, so that dragging them destroys nothing: validation refuses the clash.
// Erasing a tower leaves its plot. Roads are drawn with [Level.ExtendPath].
func (l *Level) Paint(at hexsim.Tile, brush Brush) {
	switch {
	case brush.Erases && brush.Piece == hexsim.TowerPiece:
		l.demolish(at)
	case brush.Erases:
		l.clear(at)
	case brush.Piece == hexsim.PlotPiece:
		l.addPlot(at)
	case brush.Piece == hexsim.TowerPiece:
		l.demolish(at)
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

// EraserAt returns the brush that takes the topmost piece off a tile.
func (l *Level) EraserAt(at hexsim.Tile) Brush {
	if slices.ContainsFunc(l.Towers, func(t Tower) bool { return t.At == at }) {
		return Brush{Piece: hexsim.TowerPiece, Erases: true}
	}
	return Brush{Piece: hexsim.PlotPiece, Erases: true}
}

// addPlot makes a tile a plot. With the first one, so become the tiles of the towers that already stand.
func (l *Level) addPlot(at hexsim.Tile) {
	if len(l.Plots) == 0 {
		for _, t := range l.Towers {
			l.Plots = append(l.Plots, t.At)
		}
	}
	if !slices.Contains(l.Plots, at) {
		l.clear(at)
		l.Plots = append(l.Plots, at)
	}
}

// BuildOnly replaces the level's towers with one kind of turret on each of some tiles.
func (l *Level) BuildOnly(turret string, sites []hexsim.Tile) {
	l.Towers = nil
	for _, site := range sites {
		l.Towers = append(l.Towers, Tower{Turret: turret, At: site})
	}
}

// demolish takes any tower or wall off a tile.
func (l *Level) demolish(at hexsim.Tile) {
	l.Walls = slices.DeleteFunc(l.Walls, func(t hexsim.Tile) bool { return t == at })
	l.Towers = slices.DeleteFunc(l.Towers, func(t Tower) bool { return t.At == at })
}

// clear takes any tower, wall or plot off a tile.
func (l *Level) clear(at hexsim.Tile) { l.clearWhere(func(t hexsim.Tile) bool { return t == at }) }

func (l *Level) clearWhere(gone func(hexsim.Tile) bool) {
	l.Walls = slices.DeleteFunc(l.Walls, gone)
	l.Plots = slices.DeleteFunc(l.Plots, gone)
	l.Towers = slices.DeleteFunc(l.Towers, func(t Tower) bool { return gone(t.At) })
}

// Resize changes the size of the map. Towers, walls and plots that fall off it go. The entrance,
// the base and waypoints move to the nearest tile, and a base in the far corner stays there.
func (l *Level) Resize(columns, rows float64) { l.reshape(l.Grid, columns, rows) }

// SetGrid changes the shape of the tiles. The pieces keep their columns and rows, as in [Level.Resize].
func (l *Level) SetGrid(grid hexsim.Grid) { l.reshape(grid, l.Columns, l.Rows) }

func (l *Level) reshape(grid hexsim.Grid, columns, rows float64) {
	cornered := l.Base == l.Field().FarCorner()
	l.Grid, l.Columns, l.Rows = grid, columns, rows
	field := l.Field()
	l.Entrance, l.Base = field.Clamp(l.Entrance), field.Clamp(l.Base)
	if cornered {
		l.Base = field.FarCorner()
	}
	l.clearWhere(func(t hexsim.Tile) bool {
		return !field.Contains(t) || len(l.Paths) == 0 && (t == l.Entrance || t == l.Base)
	})
	for i, road := range l.Paths {
		for k := range road {
			road[k] = field.Clamp(road[k])
		}
		l.Paths[i] = l.tidied(road)
		l.clearPath(i)
	}
}

// ClearAll takes every piece of one kind off the map: towers, walls, plots or roads.
func (l *Level) ClearAll(piece hexsim.Piece) {
	switch piece {
	case hexsim.TowerPiece:
		l.Towers = nil
	case hexsim.WallPiece:
		l.Walls = nil
	case hexsim.PlotPiece:
		l.Plots = nil
	case hexsim.RoadPiece:
		for i := range slices.Backward(l.Paths) {
			l.RemovePath(i)
		}
	}
}

// SuitPicture gives a map with nothing on it the rows that come nearest to the shape of a picture.
func (l *Level) SuitPicture(width, height int) {
	if len(l.Towers)+len(l.Walls)+len(l.Plots)+len(l.Paths) > 0 {
		return
	}
	across := l.Grid.Centre(hexsim.Tile{Column: int(l.Columns) - 1}).X + 2*l.Grid.Outline()[0].X
	l.Resize(l.Columns, min(max(2, math.Round(across*float64(height)/float64(width))), hexsim.MaxSide))
}
