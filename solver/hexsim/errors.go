package hexsim

import (
	"errors"
	"fmt"
)

// Reasons for refusing a layout; match them with errors.Is. They come inside a
// *TileError, except for ErrSealed when no single tile is to blame.
var (
	ErrOffMap   = errors.New("the tile is off the map")
	ErrOccupied = errors.New("the tile already has a tower")
	ErrWall     = errors.New("the tile is a wall")
	ErrEntrance = errors.New("the tile is the entrance")
	ErrBase     = errors.New("the tile is the base")
	ErrRoad     = errors.New("the tile is on a road")
	ErrNoPlot   = errors.New("the tile is not a build plot")
	ErrDiagonal = errors.New("the tile is in neither the row nor the column of the waypoint before it")
	ErrNoLength = errors.New("the road never leaves the tile")
	ErrNoTower  = errors.New("the tile has no tower")
	ErrSealed   = errors.New("no route is left from the entrance to the base")
)

// Reasons for refusing a wave whose numbers are each in range.
var (
	// ErrEndless means that the wave would outlast MaxTicks, or that a tower
	// would slow one of its creeps to a standstill.
	ErrEndless = errors.New("the wave would take too long to end")
	// ErrTooBusy means that creeps, towers and ticks together need more than
	// 300 million steps or, in a recording, a million hits.
	ErrTooBusy = errors.New("the wave is too large to simulate")
)

// ErrNotOpen is the refusal of [LongestMaze] to search a field with roads or plots.
var ErrNotOpen = errors.New("a maze needs an open field, with no fixed roads or build plots")

// Piece is something that can stand on a tile.
type Piece int

// The pieces of a layout.
const (
	TowerPiece Piece = iota
	WallPiece
	EntrancePiece
	BasePiece
	RoadPiece
	PlotPiece
)

// TileError says which piece was refused which tile, and why.
type TileError struct {
	Piece Piece
	At    Tile
	Err   error
}

func (e *TileError) Error() string {
	piece := [...]string{
		TowerPiece: "tower", WallPiece: "wall", EntrancePiece: "entrance", BasePiece: "base", RoadPiece: "waypoint", PlotPiece: "plot",
	}[e.Piece]
	return fmt.Sprintf("%s at [%d, %d]: %v", piece, e.At.Column, e.At.Row, e.Err)
}

func (e *TileError) Unwrap() error { return e.Err }

// TurretError names the turret that Err is about.
type TurretError struct {
	Name string
	Err  error
}

func (e *TurretError) Error() string { return fmt.Sprintf("turret %q: %v", e.Name, e.Err) }
func (e *TurretError) Unwrap() error { return e.Err }

// RoadError names the road of a field that Err is about.
type RoadError struct {
	Road int // index in the field, from 0
	Err  error
}

func (e *RoadError) Error() string { return fmt.Sprintf("road %d: %v", e.Road+1, e.Err) }
func (e *RoadError) Unwrap() error { return e.Err }

// GroupError names the group of a wave that Err is about.
type GroupError struct {
	Group int    // index in the wave, from 0
	Creep string // the creep's name
	Err   error
}

func (e *GroupError) Error() string {
	return fmt.Sprintf("group %d (%q): %v", e.Group+1, e.Creep, e.Err)
}

func (e *GroupError) Unwrap() error { return e.Err }
