package project

import (
	"slices"

	"ballast/solver/hexsim"
)

// AddPath adds a road between two tiles. The first road takes the place of the entrance and the base.
func (l *Level) AddPath(from, to hexsim.Tile) {
	l.Entrance, l.Base = hexsim.Tile{}, l.Field().FarCorner()
	l.Paths = append(l.Paths, hexsim.Road{from})
	l.ExtendPath(len(l.Paths)-1, to)
}

// ExtendPath leads road i on to a tile, and clears whatever is in its way.
func (l *Level) ExtendPath(i int, to hexsim.Tile) {
	l.Paths[i] = l.tidied(append(l.Paths[i], to))
	l.clearPath(i)
}

// MoveWaypoint moves waypoint k of road i. On squares its neighbours slide along, to keep
// in line with it. Whatever is in the road's new way is cleared.
func (l *Level) MoveWaypoint(i, k int, to hexsim.Tile) {
	road := l.Paths[i]
	for _, n := range []int{k - 1, k + 1} {
		switch {
		case n < 0 || n == len(road) || l.Grid != hexsim.Square:
		case road[n].Column == road[k].Column:
			road[n].Column = to.Column
		default:
			road[n].Row = to.Row
		}
	}
	road[k] = to
	l.Paths[i] = l.tidied(road)
	l.clearPath(i)
}

// RemoveWaypoint takes waypoint k out of road i, and removes a road that has too few left.
// On squares a corner cannot be cut, so the road turns at the opposite one instead.
func (l *Level) RemoveWaypoint(i, k int) {
	road := slices.Clone(l.Paths[i])
	if l.Grid == hexsim.Square && k > 0 && k < len(road)-1 {
		before, after := road[k-1], road[k+1]
		road[k] = hexsim.Tile{Column: before.Column + after.Column - road[k].Column, Row: before.Row + after.Row - road[k].Row}
		road[k] = l.Field().Clamp(road[k])
	} else {
		road = slices.Delete(road, k, k+1)
	}
	if road = l.tidied(road); len(road) < 2 {
		l.RemovePath(i)
		return
	}
	l.Paths[i] = road
	l.clearPath(i)
}

// RemovePath deletes road i, and sends its groups down the first. When the last road
// goes, the entrance and the base take the places of its ends.
func (l *Level) RemovePath(i int) {
	if tiles, err := l.Field().Trace(l.Paths[i]); err == nil && len(l.Paths) == 1 {
		l.Entrance, l.Base = tiles[0], tiles[len(tiles)-1]
		if l.Base == l.Entrance {
			l.Base = tiles[len(tiles)-2]
		}
	}
	l.Paths = slices.Delete(l.Paths, i, i+1)
	for _, wave := range l.Waves {
		for k := range wave.Groups {
			switch path := &wave.Groups[k].Path; {
			case *path == i:
				*path = 0
			case *path > i:
				*path--
			}
		}
	}
}

// tidied returns a road without repeated waypoints, nor any that only lie on a straight
// run. On squares it gains a corner wherever two of its waypoints are not in line.
func (l *Level) tidied(road hexsim.Road) hexsim.Road {
	var tidy hexsim.Road
	add := func(to hexsim.Tile) {
		switch last := len(tidy) - 1; {
		case last >= 0 && tidy[last] == to:
		case last >= 1 && l.passesThrough(tidy[last-1], tidy[last], to):
			tidy[last] = to
		default:
			tidy = append(tidy, to)
		}
	}
	for i, to := range road {
		if i > 0 && l.Grid == hexsim.Square {
			add(hexsim.Tile{Column: to.Column, Row: road[i-1].Row})
		}
		add(to)
	}
	return tidy
}

// passesThrough reports whether a road from one tile to another is the same without the waypoint between them.
func (l *Level) passesThrough(from, between, to hexsim.Tile) bool {
	field := l.Field()
	direct, err := field.Trace(hexsim.Road{from, to})
	via, _ := field.Trace(hexsim.Road{from, between, to}) // If it fails, it has no tiles.
	return err == nil && slices.Equal(direct, via)
}

// clearPath takes every tower, wall and plot off road i.
func (l *Level) clearPath(i int) {
	tiles, _ := l.Field().Trace(l.Paths[i]) // Validation refuses a road that cannot be traced.
	l.clearWhere(func(t hexsim.Tile) bool { return slices.Contains(tiles, t) })
}
