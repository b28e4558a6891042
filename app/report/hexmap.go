package report

// HexMap is a field of flat-topped hexagons. Odd columns have one tile fewer
// than Rows and sit half a tile lower.
//
// A [Point] on it is in columns and rows: the centre of tile (c, r) is at
// X = c, Y = r, or Y = r + ½ in an odd column.
type HexMap struct {
	Columns, Rows  int
	Entrance, Base GridPlace
	Walls          []GridPlace
	Towers         []HexTower
	// Route is the way that creeps walk, and AirRoute the way they fly.
	Route, AirRoute []GridPlace
	// Cover[column][row] shades each tile, from 0 to 1. It may be nil.
	Cover  [][]float64
	Creeps []HexCreep
	Shots  []HexShot
	// Cursor, if set, outlines the tile that the pointer or the keyboard is on.
	Cursor *GridPlace
	// Describe, if set, words the hover read-out of a tile.
	Describe func(GridPlace) string
}

// HexTower is a turret that stands on the map.
type HexTower struct {
	At GridPlace
	// Kind is its name in the key under the map, and Mark its letter or two on the tile.
	Kind, Mark string
	Ink        Ink
	// Range, if above 0, is drawn as a circle of that many tiles.
	Range float64
}

// HexCreep is a creep at one moment of a replay.
type HexCreep struct {
	At             Point
	Health         float64 // the share that is left
	Ink            Ink
	Flying, Slowed bool
}

// HexShot is a shot at one moment of a replay.
type HexShot struct {
	From, To Point
	Ink      Ink
	Splash   float64 // radius in tiles
}
