package hexsim

import (
	"cmp"
	"slices"
)

// Field is a map without towers. [NewBoard] checks it.
type Field struct {
	Grid           Grid
	Columns, Rows  int // 1 to MaxSide; Rows counts the tiles of an even column
	Entrance, Base Tile
	Walls          []Tile // nothing walks or is built on these; flyers cross them
}

// rowsIn returns the number of tiles in a column.
func (f Field) rowsIn(column int) int { return f.Rows - f.Grid.offset(column) }

// Contains reports whether t is on the map.
func (f Field) Contains(t Tile) bool {
	return t.Column >= 0 && t.Column < f.Columns && t.Row >= 0 && t.Row < f.rowsIn(t.Column)
}

// Clamp returns t or, if that is off the map, the nearest tile of its edge.
func (f Field) Clamp(t Tile) Tile {
	t.Column = max(0, min(t.Column, f.Columns-1))
	t.Row = max(0, min(t.Row, f.rowsIn(t.Column)-1))
	return t
}

// FarCorner returns the bottom right tile.
func (f Field) FarCorner() Tile { return Tile{f.Columns - 1, f.rowsIn(f.Columns-1) - 1} }

// Tiles lists the map's tiles, column by column.
func (f Field) Tiles() []Tile { return slices.Collect(f.eachTile) }

func (f Field) eachTile(yield func(Tile) bool) {
	for column := range f.Columns {
		for row := range f.rowsIn(column) {
			if !yield(Tile{column, row}) {
				return
			}
		}
	}
}

func (f Field) checkSize() error {
	return cmp.Or(
		checkRange("grid", int(f.Grid), int(Hex), int(Square)),
		checkRange("columns", f.Columns, 1, MaxSide),
		checkRange("rows", f.Rows, 1, MaxSide),
	)
}

// checkPieces checks where the entrance, the base and the walls stand.
func (f Field) checkPieces() error {
	switch {
	case !f.Contains(f.Entrance):
		return &TileError{EntrancePiece, f.Entrance, ErrOffMap}
	case !f.Contains(f.Base):
		return &TileError{BasePiece, f.Base, ErrOffMap}
	case f.Base == f.Entrance:
		return &TileError{BasePiece, f.Base, ErrEntrance}
	}
	for _, wall := range f.Walls {
		if err := f.reserved(wall); err != nil {
			return &TileError{WallPiece, wall, err}
		}
	}
	return nil
}

// reserved returns the reason, if any, that neither wall nor tower may stand on t.
func (f Field) reserved(t Tile) error {
	switch {
	case !f.Contains(t):
		return ErrOffMap
	case t == f.Entrance:
		return ErrEntrance
	case t == f.Base:
		return ErrBase
	}
	return nil
}
