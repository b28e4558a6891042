package hexsim

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"ballast/solver"
)

// The search is several short annealings, each with a fixed amount of work.
const (
	mazeRuns      = 8
	mazeWork      = 30_000_000 // moves in a run, times the field's tiles
	mazePairMoves = 40         // moves in a run for each pair of tiles, if that is fewer
	mazeHot       = 0.45       // temperatures, in steps of route
	mazeCold      = 0.2
	mazeStages    = 100 // a run cools, reports and can be cancelled this many times
)

// MazeProblem asks where some turrets should stand to make the longest route.
type MazeProblem struct {
	Field   Field
	Turrets int    // from 0 to the number of free tiles off the field's own route
	Seed    uint64 // the same seed gives the same maze
}

// Maze is a layout found by [LongestMaze].
type Maze struct {
	Sites   []Tile // one for each turret, column by column
	Route   []Tile
	Optimal bool // the route takes in every free tile, so none can be longer
}

// LongestMaze searches by simulated annealing for the layout with the longest
// route. Unless the maze is Optimal, it is only the best found. The work is
// capped, so large fields are searched less thoroughly.
//
// It returns ErrNotOpen, the errors of [NewBoard], a *solver.RangeError if the turrets do
// not fit, or the context's error.
func LongestMaze(ctx context.Context, p MazeProblem, progress solver.Progress) (Maze, error) {
	if len(p.Field.Roads)+len(p.Field.Plots) > 0 {
		return Maze{}, ErrNotOpen
	}
	board, err := NewBoard(p.Field, nil)
	if err != nil {
		return Maze{}, err
	}
	spare := len(board.Sites())
	if err := solver.CheckRange("turrets", p.Turrets, 0, spare); err != nil {
		return Maze{}, err
	}
	m := &mazeSearch{pathfinder: board.finder, tiles: p.Field.Tiles(), longest: spare + len(board.routes[0]) - p.Turrets}
	moves := min(mazePairMoves*len(m.tiles)*len(m.tiles), mazeWork/len(m.tiles)) / mazeStages
	for run := 0; run < mazeRuns && !m.finished(); run++ {
		m.random = rand.New(rand.NewPCG(p.Seed, uint64(run)))
		m.start(p, run)
		for stage := 0; stage < mazeStages && !m.finished(); stage++ {
			if err := ctx.Err(); err != nil {
				return Maze{}, err
			}
			cooled := float64(stage) / mazeStages
			m.anneal(moves, mazeHot*math.Pow(mazeCold/mazeHot, cooled))
			progress.Report((float64(run) + cooled) / mazeRuns)
		}
	}
	progress.Report(1)
	slices.SortFunc(m.best.Sites, compareTiles)
	return m.best, nil
}

// mazeSearch moves towers about a grid and remembers the best maze that it has seen.
type mazeSearch struct {
	*pathfinder
	tiles   []Tile // of the field
	longest int    // the route's tiles if it used every free one
	random  *rand.Rand
	towers  []int // cells
	route   []Tile
	best    Maze
}

func (m *mazeSearch) finished() bool {
	return m.best.Optimal || m.best.Route != nil && len(m.best.Sites) == 0
}

// start lays out the towers for a run. Annealing alone cannot build long walls
// on a large field, so runs begin in turn from walls down the columns, from
// walls along the rows, and twice from no pattern.
func (m *mazeSearch) start(p MazeProblem, run int) {
	for _, cell := range m.towers {
		m.cells[cell] = open
	}
	m.towers = m.towers[:0]
	if run%4 < 2 {
		for _, tile := range serpentine(p.Field, run%4 == 0, run%8 < 4) {
			if len(m.towers) < p.Turrets && m.buildable(m.cell(tile)) {
				// The route must leave room for the towers still to come.
				if steps := m.floodWith(m.cell(tile)); steps > 0 && steps < m.longest {
					m.place(m.cell(tile))
				}
			}
		}
	}
	m.flood()
	m.route = m.trace(m.route[:0])
	for _, i := range m.random.Perm(len(m.tiles)) {
		if tile := m.tiles[i]; len(m.towers) < p.Turrets && m.buildable(m.cell(tile)) && !slices.Contains(m.route, tile) {
			m.place(m.cell(tile))
		}
	}
	m.keepIfBest()
}

func (m *mazeSearch) place(cell int) {
	m.cells[cell], m.towers = built, append(m.towers, cell)
}

// serpentine lists the tiles of walls on every other column, or row, between
// the entrance and the base, each built from the opposite end to the last.
// Whoever builds them leaves out the tile that would seal the route.
func serpentine(f Field, columns, flipped bool) []Tile {
	from, to, length := f.Entrance.Row, f.Base.Row, f.Columns
	if columns {
		from, to, length = f.Entrance.Column, f.Base.Column, f.Rows
	}
	var tiles []Tile
	for line := min(from, to) + 1; line < max(from, to); line += 2 {
		wall := make([]Tile, length)
		for i := range wall {
			wall[i] = Tile{i, line}
			if columns {
				wall[i] = Tile{line, i}
			}
		}
		if flipped = !flipped; flipped {
			slices.Reverse(wall)
		}
		tiles = append(tiles, wall...)
	}
	return slices.DeleteFunc(tiles, func(t Tile) bool { return !f.Contains(t) })
}

// anneal tries moving one tower at a time. A move that shortens the route by d
// is kept with chance exp(−d/temperature).
func (m *mazeSearch) anneal(moves int, temperature float64) {
	for range moves {
		tower := &m.towers[m.random.IntN(len(m.towers))]
		from, to := *tower, m.destination(*tower)
		if !m.buildable(to) {
			continue
		}
		m.cells[from], m.cells[to] = open, built
		steps := m.flood()
		loss := len(m.route) - 1 - steps
		if steps == 0 || loss > 0 && float64(loss) > temperature*m.random.ExpFloat64() {
			m.cells[from], m.cells[to] = built, open
			continue
		}
		*tower, m.route = to, m.trace(m.route[:0])
		m.keepIfBest()
	}
}

// destination picks a neighbour half of the time, else a tile of the route or any tile.
func (m *mazeSearch) destination(from int) int {
	switch m.random.IntN(4) {
	case 0:
		return m.cell(m.route[m.random.IntN(len(m.route))])
	case 1:
		return m.cell(m.tiles[m.random.IntN(len(m.tiles))])
	}
	return from + m.neighbours[m.random.IntN(len(m.neighbours))]
}

func (m *mazeSearch) keepIfBest() {
	if len(m.route) <= len(m.best.Route) {
		return
	}
	m.best = Maze{Route: slices.Clone(m.route), Optimal: len(m.route) == m.longest}
	for _, cell := range m.towers {
		m.best.Sites = append(m.best.Sites, m.pathfinder.tiles[cell])
	}
}
