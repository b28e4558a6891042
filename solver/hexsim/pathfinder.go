package hexsim

import "slices"

// What a cell of a pathfinder holds. During a flood, open cells are overwritten with
// their distance from the base.
const (
	open int16 = -1 - iota
	outside
	walled
	built
	paved
)

// pathfinder finds routes. Tiles are numbered as cells so that each neighbour is a
// fixed offset away, and a border of outside cells stands in for bounds checks.
type pathfinder struct {
	grid           Grid
	rows           int
	neighbours     [6]int // offsets, in the order that breaks ties between routes
	entrance, base int
	cells          []int16
	tiles          []Tile // by cell

	distance []int16 // as left by the last flood
	queue    []int
}

// newPathfinder returns the pathfinder of f with no walls on it.
func newPathfinder(f Field) *pathfinder {
	n := f.Rows
	size := (f.Columns + 2) * (n + 1)
	p := &pathfinder{
		grid:       f.Grid,
		rows:       n,
		neighbours: [6]int{n, n + 1, 1, -1, -n, -n - 1},
		cells:      slices.Repeat([]int16{outside}, size),
		tiles:      make([]Tile, size),
		distance:   make([]int16, size),
		queue:      make([]int, size),
	}
	if f.Grid == Square {
		p.neighbours = [6]int{n + 1, 1, -n - 1, -1} // The two offsets of 0 lead nowhere.
	}
	for t := range f.eachTile {
		p.cells[p.cell(t)], p.tiles[p.cell(t)] = open, t
	}
	return p
}

func (p *pathfinder) cell(t Tile) int {
	if p.grid == Square {
		return (t.Column+1)*(p.rows+1) + t.Row
	}
	return (t.Column*(2*p.rows+1)+Hex.halfRows(t))/2 + p.rows + 1
}

// buildable reports whether a cell is free for a tower, sealing aside.
func (p *pathfinder) buildable(cell int) bool {
	return p.cells[cell] == open && cell != p.entrance && cell != p.base
}

// connect sets the two tiles between which routes are found.
func (p *pathfinder) connect(entrance, base Tile) {
	p.entrance, p.base = p.cell(entrance), p.cell(base)
}

// flood measures distances from the base until it meets the entrance. It
// returns the steps between the two, or 0 if there is no route.
func (p *pathfinder) flood() int {
	distance, queue := p.distance, p.queue
	copy(distance, p.cells)
	distance[p.base], queue[0] = 0, p.base
	for head, tail := 0, 1; head < tail; head++ {
		cell := queue[head]
		further := distance[cell] + 1
		for _, offset := range &p.neighbours {
			if next := cell + offset; distance[next] == open {
				distance[next], queue[tail] = further, next
				tail++
			}
		}
		if distance[p.entrance] != open {
			return int(further)
		}
	}
	return 0
}

// floodWith floods as if a tower stood on an open cell.
func (p *pathfinder) floodWith(cell int) int {
	p.cells[cell] = built
	steps := p.flood()
	p.cells[cell] = open
	return steps
}

// trace appends the route found by the last flood, which must have succeeded.
func (p *pathfinder) trace(route []Tile) []Tile {
	cell := p.entrance
	route = slices.Grow(route, int(p.distance[cell])+1)
	for cell != p.base {
		route = append(route, p.tiles[cell])
		for _, offset := range &p.neighbours {
			if p.distance[cell+offset] == p.distance[cell]-1 {
				cell += offset
				break
			}
		}
	}
	return append(route, p.tiles[cell])
}
