package hexsim

import (
	"cmp"
	"slices"

	"ballast/solver"
)

// Field is a map without towers. [NewBoard] checks it.
type Field struct {
	Grid           Grid
	Columns, Rows  int    // 1 to MaxSide; Rows counts the tiles of an even column
	Entrance, Base Tile   // of an open field, where creeps find their own way
	Walls          []Tile // nothing walks or is built on these; flyers cross them
	// Roads, if there are any, take the place of Entrance and Base.
	Roads []Road
	// Plots, if there are any, are the only tiles that can be built on.
	Plots []Tile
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
		solver.CheckRange("grid", int(f.Grid), int(Hex), int(Square)),
		solver.CheckRange("columns", f.Columns, 1, MaxSide),
		solver.CheckRange("rows", f.Rows, 1, MaxSide),
		solver.CheckRange("roads", len(f.Roads), 0, MaxRoads),
	)
}

// checkEntranceAndBase checks where the ends of an open field's route stand.
func (f Field) checkEntranceAndBase() error {
	switch {
	case !f.Contains(f.Entrance):
		return &TileError{EntrancePiece, f.Entrance, ErrOffMap}
	case !f.Contains(f.Base):
		return &TileError{BasePiece, f.Base, ErrOffMap}
	case f.Base == f.Entrance:
		return &TileError{BasePiece, f.Base, ErrEntrance}
	}
	return nil
}
