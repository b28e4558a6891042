package hexsim

import "slices"

// Cover is the fire that can reach the centre of one tile.
type Cover struct {
	Tile        Tile
	Towers      int     // towers in range
	Ground, Air float64 // their damage per second on each layer
}

// Coverage returns the cover of every tile, walls included, column by column.
func (b *Board) Coverage() []Cover {
	grid, tiles := b.field.Grid, b.field.Tiles()
	covers := make([]Cover, len(tiles))
	for i, tile := range tiles {
		cover := Cover{Tile: tile}
		for j := range b.towers {
			turret := &b.towers[j].Turret
			if !grid.within(turret.Range, grid.position(b.towers[j].At), grid.position(tile)) {
				continue
			}
			cover.Towers++
			if turret.Ground {
				cover.Ground += turret.DamagePerSecond()
			}
			if turret.Air {
				cover.Air += turret.DamagePerSecond()
			}
		}
		covers[i] = cover
	}
	return covers
}

// Sites lists the free tiles, or free plots, off the route, column by column. A
// tower on one of them is always allowed and leaves the route as it is.
func (b *Board) Sites() []Tile { return slices.Collect(b.sites) }

// siteBuffers is the working memory of the search for a site. A variety test searches
// so often that collecting fresh memory each time would hold up the other cores.
type siteBuffers struct {
	free     []int16 // by cell: the grid, with the route built over
	watchers []int   // by cell: ground-hitting towers in range, or -1 until counted
	detour   []Tile
}

func (b *Board) sites(yield func(Tile) bool) {
	b.siteBuffers.free = append(b.siteBuffers.free[:0], b.finder.cells...)
	for _, tile := range b.routes[0] {
		b.siteBuffers.free[b.finder.cell(tile)] = built
	}
	for cell, content := range b.siteBuffers.free {
		if content == open && b.isPlot(cell) && !yield(b.finder.tiles[cell]) {
			return
		}
	}
}

// airWeight makes a tile of the air route count for more than a detour on the
// ground, to a turret that hits only flyers.
const airWeight = 1000

// BestSite returns the tile on which a greedy player would build turret, or
// false if no tile is allowed.
//
// Each tile is scored on the route that a tower there would leave, by the pairs
// of a ground-hitting tower, the new one included, and a route tile in its
// range. A turret that cannot hit the ground scores 1000 for each tile of the
// air route in its range and 1 for each tile of the ground route. Ties go to
// the lowest column, then row. On roads, all of them count as the route.
func (b *Board) BestSite(turret Turret) (Tile, bool) {
	g, route, airRoute := b.finder, b.routes[0], b.airRoutes[0]
	if len(b.routes) > 1 {
		route = slices.Concat(b.routes...)
		airRoute = route
	}
	watched, weight := b.watchers(), 1
	if !turret.Ground {
		watched, weight = func(route []Tile) int { return len(route) }, airWeight
	}
	best, bestScore := Tile{}, -1
	consider := func(site Tile, score int, targets []Tile) {
		if !turret.Ground {
			targets = airRoute
		}
		score += weight * b.field.Grid.countWithin(site, turret.Range, targets)
		if score > bestScore || score == bestScore && compareTiles(site, best) < 0 {
			best, bestScore = site, score
		}
	}
	unchanged := watched(route)
	for site := range b.sites {
		consider(site, unchanged, route)
	}
	for _, site := range route[1 : len(route)-1] {
		if !b.hasRoads() && b.isPlot(g.cell(site)) && g.floodWith(g.cell(site)) > 0 {
			b.siteBuffers.detour = g.trace(b.siteBuffers.detour[:0])
			consider(site, watched(b.siteBuffers.detour), b.siteBuffers.detour)
		}
	}
	return best, bestScore >= 0
}

// watchers returns a function that counts the pairs of a ground-hitting tower
// and a tile of a route in its range. It works out each tile only once.
func (b *Board) watchers() func(route []Tile) int {
	counts := slices.Grow(b.siteBuffers.watchers[:0], len(b.finder.cells))[:len(b.finder.cells)]
	for cell := range counts {
		counts[cell] = -1
	}
	b.siteBuffers.watchers = counts
	grid := b.field.Grid
	return func(route []Tile) int {
		pairs := 0
		for _, tile := range route {
			count := &counts[b.finder.cell(tile)]
			if *count < 0 {
				*count = 0
				for i := range b.towers {
					t := &b.towers[i]
					if t.Turret.Ground && grid.within(t.Turret.Range, grid.position(t.At), grid.position(tile)) {
						*count++
					}
				}
			}
			pairs += *count
		}
		return pairs
	}
}
