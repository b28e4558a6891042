package report

import "image"

// TileMap is a level's map, as polygons and points: whoever draws it need not know the grid.
// A [Point] on it is in tiles, with Y growing downwards. Neighbouring centres are 1 apart.
type TileMap struct {
	// Outline has the corners of every tile, measured from its centre.
	Outline []Point
	Tiles   []MapTile
	// Rows is the map's height in tiles.
	Rows int
	// Entrances, Bases and Walls are the centres of their tiles.
	Entrances, Bases, Walls []Point
	// Plots are the centres of the tiles that can be built on, if not all can.
	Plots  []Point
	Towers []MapTower
	// Paved is set if the routes are fixed roads. The entrance with the same index is where each begins.
	Paved bool
	// Waypoints are the handles of the road that is being drawn.
	Waypoints []Point
	// Backdrop, if set, is stretched under the tiles, which are then only outlined.
	Backdrop image.Image
	// Routes are the ways that creeps walk, and AirRoute the way that they fly.
	Routes   [][]Point
	AirRoute []Point
	Creeps   []MapCreep
	Shots    []MapShot
	// Cursor, if set, is the centre of the tile that the pointer or the keyboard is on.
	Cursor *Point
	// Describe, if set, words the hover read-out of the tile with that index.
	Describe func(tile int) string
}

// MapTile is one tile of the ground.
type MapTile struct {
	Place GridPlace
	At    Point   // its centre
	Cover float64 // its shade, from 0 to 1
}

// MapTower is a turret that stands on the map.
type MapTower struct {
	At Point
	// Kind is its name in the key under the map, and Mark its letter or two on the tile.
	Kind, Mark string
	Ink        Ink
	// Range, if above 0, is drawn as a circle of that many tiles.
	Range float64
}

// MapCreep is a creep at one moment of a replay.
type MapCreep struct {
	At                      Point
	Health                  float64 // the share that is left
	Ink                     Ink
	Flying, Slowed, Burning bool
}

// MapShot is a shot at one moment of a replay.
type MapShot struct {
	From, To Point
	Ink      Ink
	Splash   float64 // radius in tiles
}
