package hexsim

import "slices"

// What a cell of a grid holds. During a flood, open cells are overwritten with
// their distance from the base.
const (
	open int16 = -1 - iota
	outside
	walled
	built
)

// grid finds routes. Tiles are numbered as cells so that each neighbour is a
// fixed offset away, and a border of outside cells stands in for bounds checks.
type grid struct {
	rows           int
	neighbours     [6]int // offsets, in the order that breaks ties between routes
	entrance, base int
	cells          []int16
	tiles          []Tile // by cell

	distance []int16 // as left by the last flood
	queue    []int
}

// newGrid returns the grid of f with no walls on it.
func newGrid(f Field) *grid {
	n := f.Rows
	size := (f.Columns + 2) * (n + 1)
	g := &grid{
		rows:       n,
		neighbours: [6]int{n, n + 1, 1, -1, -n, -n - 1},
		cells:      slices.Repeat([]int16{outside}, size),
		tiles:      make([]Tile, size),
		distance:   make([]int16, size),
		queue:      make([]int, size),
	}
	g.entrance, g.base = g.cell(f.Entrance), g.cell(f.Base)
	for t := range f.eachTile {
		g.cells[g.cell(t)], g.tiles[g.cell(t)] = open, t
	}
	return g
}

func (g *grid) cell(t Tile) int {
	return (t.Column*(2*g.rows+1)+t.halfRows())/2 + g.rows + 1
}

// buildable reports whether a cell is free for a tower, sealing aside.
func (g *grid) buildable(cell int) bool {
	return g.cells[cell] == open && cell != g.entrance && cell != g.base
}

// flood measures distances from the base until it meets the entrance. It
// returns the steps between the two, or 0 if there is no route.
func (g *grid) flood() int {
	distance, queue := g.distance, g.queue
	copy(distance, g.cells)
	distance[g.base], queue[0] = 0, g.base
	for head, tail := 0, 1; head < tail; head++ {
		cell := queue[head]
		further := distance[cell] + 1
		for _, offset := range &g.neighbours {
			if next := cell + offset; distance[next] == open {
				distance[next], queue[tail] = further, next
				tail++
			}
		}
		if distance[g.entrance] != open {
			return int(further)
		}
	}
	return 0
}

// floodWith floods as if a tower stood on an open cell.
func (g *grid) floodWith(cell int) int {
	g.cells[cell] = built
	steps := g.flood()
	g.cells[cell] = open
	return steps
}

// trace appends the route found by the last flood, which must have succeeded.
func (g *grid) trace(route []Tile) []Tile {
	cell := g.entrance
	route = slices.Grow(route, int(g.distance[cell])+1)
	for cell != g.base {
		route = append(route, g.tiles[cell])
		for _, offset := range &g.neighbours {
			if g.distance[cell+offset] == g.distance[cell]-1 {
				cell += offset
				break
			}
		}
	}
	return append(route, g.tiles[cell])
}
