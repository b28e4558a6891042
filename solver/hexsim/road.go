package hexsim

import (
	"slices"

	"ballast/solver"
)

// Road is a fixed route, given by its waypoints: 2 to MaxWaypoints. Between two of
// them it runs along a row or a column of squares, or by the empty field's route over
// hexes. It may cross itself and other roads. Flyers follow it too.
type Road []Tile

// layRoads traces the roads, and keeps everything else off their tiles.
func (b *Board) layRoads() error {
	for i, road := range b.field.Roads {
		route, err := b.field.trace(road, b.finder)
		if err != nil {
			return &RoadError{i, err}
		}
		b.routes = append(b.routes, route)
	}
	for _, route := range b.routes {
		for _, tile := range route {
			b.finder.cells[b.finder.cell(tile)] = paved
		}
	}
	b.airRoutes = b.routes
	return nil
}

// Trace returns the tiles of a road across the field, whose size must be in range.
// It returns a *solver.RangeError for the number of waypoints, or a *TileError.
func (f Field) Trace(road Road) ([]Tile, error) { return f.trace(road, newPathfinder(f)) }

// trace is [Field.Trace] with the pathfinder of the empty field.
func (f Field) trace(road Road, finder *pathfinder) ([]Tile, error) {
	if err := solver.CheckRange("waypoints", len(road), 2, MaxWaypoints); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(road, func(t Tile) bool { return !f.Contains(t) }); i >= 0 {
		return nil, &TileError{RoadPiece, road[i], ErrOffMap}
	}
	route := []Tile{road[0]}
	for _, to := range road[1:] {
		from := route[len(route)-1]
		if to == from {
			continue
		}
		if f.Grid == Square && to.Column != from.Column && to.Row != from.Row {
			return nil, &TileError{RoadPiece, to, ErrDiagonal}
		}
		finder.connect(from, to)
		if finder.flood() == 0 {
			return nil, &TileError{RoadPiece, to, ErrSealed} // The columns of a hex field with one row do not touch.
		}
		route = finder.trace(route[:len(route)-1])
	}
	if len(route) < 2 {
		return nil, &TileError{RoadPiece, road[0], ErrNoLength}
	}
	return route, nil
}

// A board has a lane for each layer of each route.

func (b *Board) laneCount() int { return len(b.routes) * int(layers) }

func laneIndex(road int, l layer) int { return road*int(layers) + int(l) }

// lane returns the route and the layer of the lane with that index.
func (b *Board) lane(index int) ([]Tile, layer) {
	road := index / int(layers)
	if index == laneIndex(road, air) {
		return b.airRoutes[road], air
	}
	return b.routes[road], ground
}
