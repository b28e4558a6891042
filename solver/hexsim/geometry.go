package hexsim

import (
	"cmp"
	"math"
)

// Grid is the shape of a field's tiles. In both shapes, the centres of
// neighbouring tiles are 1 apart.
type Grid int

// The grids.
const (
	// Hex tiles are flat-topped hexagons. Odd columns sit half a tile lower
	// than even ones, and have one tile fewer.
	Hex Grid = iota
	// Square tiles have four neighbours, and every column is of one length.
	Square
)

// Tile is a place on a grid, counted from 0 at the top left.
type Tile struct{ Column, Row int }

func compareTiles(a, b Tile) int {
	return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.Row, b.Row))
}

// Point is a place on the field, in tiles from the centre of Tile{0, 0}.
// X grows to the right and Y downwards.
type Point struct{ X, Y float64 }

// Centre returns the middle of a tile.
func (g Grid) Centre(t Tile) Point {
	return Point{float64(t.Column) * g.columnWidth(), float64(g.halfRows(t)) / 2}
}

// Outline returns the corners of a tile, measured from its centre.
func (g Grid) Outline() []Point {
	if g == Square {
		return []Point{{0.5, -0.5}, {-0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}}
	}
	radius := 1 / math.Sqrt(3)
	return []Point{{radius, 0}, {radius / 2, -0.5}, {-radius / 2, -0.5}, {-radius, 0}, {-radius / 2, 0.5}, {radius / 2, 0.5}}
}

// Steps returns the number of steps between two tiles on an empty field.
func (g Grid) Steps(from, to Tile) int {
	across, down := from.Column-to.Column, g.halfRows(from)-g.halfRows(to)
	across, down = max(across, -across), max(down, -down)
	if g == Square {
		return across + down/2
	}
	return across + max(0, down-across)/2
}

// TileAt returns the tile under p, which may be off the map.
func (g Grid) TileAt(p Point) Tile {
	left := int(math.Floor(p.X / g.columnWidth()))
	nearest, least := Tile{-1, -1}, math.Inf(1)
	for _, column := range [...]int{left, left + 1} {
		t := Tile{column, int(math.Round(p.Y - float64(g.offset(column))/2))}
		centre := g.Centre(t)
		distance := math.Hypot(centre.X-p.X, centre.Y-p.Y)
		if distance < least {
			nearest, least = t, distance
		}
	}
	return nearest
}

// Line returns a tile for each step of the straight line between two tiles,
// leaving out the first.
func (g Grid) Line(from, to Tile) []Tile {
	start, end := g.Centre(from), g.Centre(to)
	line := make([]Tile, g.Steps(from, to))
	for i := range line {
		share := float64(i+1) / float64(len(line))
		line[i] = g.TileAt(Point{start.X + share*(end.X-start.X), start.Y + share*(end.Y-start.Y)})
	}
	return line
}

// offset is 1 for a column that sits half a tile lower, and otherwise 0.
func (g Grid) offset(column int) int {
	if g == Square {
		return 0
	}
	return column & 1
}

// halfRows is the depth of a tile's centre in half tiles, which is whole.
func (g Grid) halfRows(t Tile) int { return 2*t.Row + g.offset(t.Column) }

// columnWeight is the square of a column's width in half tiles, which is whole too.
func (g Grid) columnWeight() int {
	if g == Square {
		return 4
	}
	return 3
}

func (g Grid) columnWidth() float64 { return math.Sqrt(float64(g.columnWeight())) / 2 }

// position is an exact place: columns and half rows, both times stride.
type position struct{ x, y int }

func (g Grid) position(t Tile) position { return position{t.Column * stride, g.halfRows(t) * stride} }

// positionOn returns where a creep stands at some progress short of the route's end.
func (g Grid) positionOn(route []Tile, progress int) position {
	from, to, part := route[progress/stride], route[progress/stride+1], progress%stride
	start := g.position(from)
	return position{start.x + (to.Column-from.Column)*part, start.y + (g.halfRows(to)-g.halfRows(from))*part}
}

// within reports whether p and q are at most radius thousandths apart.
func (g Grid) within(radius int, p, q position) bool {
	dx, dy := p.x-q.x, p.y-q.y
	return g.columnWeight()*dx*dx+dy*dy <= squared(radius)
}

// squared returns the value that columnWeight·dx² + dy² has at radius thousandths.
func squared(radius int) int { return 4 * TicksPerSecond * TicksPerSecond * radius * radius }

func (g Grid) point(p position) Point {
	return Point{float64(p.x) / stride * g.columnWidth(), float64(p.y) / stride / 2}
}

// Covers counts the given tiles whose centres are in a tower's range.
func (g Grid) Covers(tower Tower, tiles []Tile) int {
	return g.countWithin(tower.At, tower.Turret.Range, tiles)
}

func (g Grid) countWithin(from Tile, radius int, tiles []Tile) int {
	count, centre := 0, g.position(from)
	for _, tile := range tiles {
		if g.within(radius, centre, g.position(tile)) {
			count++
		}
	}
	return count
}
