package hexsim

import (
	"cmp"
	"math"
	"slices"
)

// Tile is a flat-topped hexagon, counted from 0 at the top left. Odd columns
// sit half a tile lower than even ones and have one tile fewer.
type Tile struct{ Column, Row int }

// Point is a place on the field, in tiles from the centre of Tile{0, 0}.
// X grows to the right and Y downwards.
type Point struct{ X, Y float64 }

// columnWidth is the distance between the centres of neighbouring columns, √3/2.
const columnWidth = 0.8660254037844386

// Centre returns the middle of the tile. Neighbouring centres are 1 apart.
func (t Tile) Centre() Point {
	return Point{float64(t.Column) * columnWidth, float64(t.halfRows()) / 2}
}

// Steps returns the number of steps from t to other on an empty field.
func (t Tile) Steps(other Tile) int {
	across, down := t.Column-other.Column, t.halfRows()-other.halfRows()
	across, down = max(across, -across), max(down, -down)
	return across + max(0, down-across)/2
}

// halfRows is the depth of the tile's centre in half tiles, which is whole.
func (t Tile) halfRows() int { return 2*t.Row + t.Column&1 }

func compareTiles(a, b Tile) int {
	return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.Row, b.Row))
}

// Field is a map without towers. [NewBoard] checks it.
type Field struct {
	Columns, Rows  int // 1 to MaxSide; Rows counts the tiles of an even column
	Entrance, Base Tile
	Walls          []Tile // nothing walks or is built on these; flyers cross them
}

// Contains reports whether t is on the map.
func (f Field) Contains(t Tile) bool {
	return t.Column >= 0 && t.Column < f.Columns && t.Row >= 0 && t.Row < f.Rows-t.Column&1
}

func (f Field) tiles() []Tile { return slices.Collect(f.eachTile) }

func (f Field) eachTile(yield func(Tile) bool) {
	for column := range f.Columns {
		for row := range f.Rows - column&1 {
			if !yield(Tile{column, row}) {
				return
			}
		}
	}
}

// TileAt returns the tile under p, and whether it is on the map.
func (f Field) TileAt(p Point) (Tile, bool) {
	left := int(math.Floor(p.X / columnWidth))
	nearest, least := Tile{-1, -1}, math.Inf(1)
	for _, column := range [...]int{left, left + 1} {
		t := Tile{column, int(math.Round(p.Y - float64(column&1)/2))}
		if d := math.Hypot(t.Centre().X-p.X, t.Centre().Y-p.Y); d < least {
			nearest, least = t, d
		}
	}
	return nearest, f.Contains(nearest)
}

func (f Field) checkSize() error {
	return cmp.Or(checkRange("columns", f.Columns, 1, MaxSide), checkRange("rows", f.Rows, 1, MaxSide))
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
