package hexsim

import (
	"cmp"
	"slices"
)

// Board is a field with towers on it and an open route. A refused change leaves
// it as it was. Its methods share working memory, so a board must be used by
// one goroutine at a time; what they return is the caller's to keep.
type Board struct {
	field  Field
	finder *pathfinder
	towers []Tower
	routes [layers][]Tile // replaced, never changed, since recordings share them

	guns   []gun  // the towers in firing order; empty after a change to the board
	battle battle // kept for its buffers
	scout  scout  // likewise
}

// NewBoard stands towers on a field. It returns a *solver.RangeError for the
// field's size, a *TurretError for a turret's numbers, a *TileError for a
// misplaced piece, and ErrSealed if walls and towers leave no route.
func NewBoard(field Field, towers []Tower) (*Board, error) {
	if err := field.checkSize(); err != nil {
		return nil, err
	}
	return newBoard(field, towers)
}

func newBoard(field Field, towers []Tower) (*Board, error) {
	if err := field.checkPieces(); err != nil {
		return nil, err
	}
	b := &Board{field: field, finder: newPathfinder(field), towers: slices.Clone(towers)}
	if b.finder.flood() == 0 {
		return nil, ErrSealed
	}
	b.routes[air] = b.finder.trace(nil)
	for _, wall := range field.Walls {
		b.finder.cells[b.finder.cell(wall)] = walled
	}
	for _, tower := range towers {
		if err := cmp.Or(tower.Turret.Check(), b.checkVacant(tower.At)); err != nil {
			return nil, err
		}
		b.finder.cells[b.finder.cell(tower.At)] = built
	}
	if b.finder.flood() == 0 {
		return nil, ErrSealed
	}
	b.routes[ground] = b.finder.trace(nil)
	return b, nil
}

// MaxRow is the most towers in a [StraightRow].
const MaxRow = 1000

// StraightRow returns a board with n like towers side by side along a straight
// route, which begins and ends out of their range. It may be longer than MaxSide.
func StraightRow(turret Turret, n int) (*Board, error) {
	if err := cmp.Or(turret.Check(), checkRange("turrets", n, 0, MaxRow)); err != nil {
		return nil, err
	}
	margin := ceilDiv(turret.Range, 1000) + 1
	towers := make([]Tower, n)
	for i := range towers {
		towers[i] = Tower{turret, Tile{1, margin + i}}
	}
	last := n + 2*margin
	return newBoard(Field{Columns: 2, Rows: last + 1, Base: Tile{0, last}}, towers)
}

// Towers returns the towers in the order in which they were given and built.
func (b *Board) Towers() []Tower { return slices.Clone(b.towers) }

// Route returns the tiles that ground creeps walk, from the entrance to the base.
func (b *Board) Route() []Tile { return slices.Clone(b.routes[ground]) }

// AirRoute returns the tiles that flyers cross: the route with no walls or towers.
func (b *Board) AirRoute() []Tile { return slices.Clone(b.routes[air]) }

// RouteWith returns the route as it would be with a tower on one more tile, or
// the *TileError with which Build would refuse that tower.
func (b *Board) RouteWith(at Tile) ([]Tile, error) {
	if err := b.checkVacant(at); err != nil {
		return nil, err
	}
	if b.finder.floodWith(b.finder.cell(at)) == 0 {
		return nil, &TileError{TowerPiece, at, ErrSealed}
	}
	return b.finder.trace(nil), nil
}

// Build adds a tower, or returns a *TurretError or a *TileError.
func (b *Board) Build(tower Tower) error {
	route, err := b.RouteWith(tower.At)
	if err := cmp.Or(tower.Turret.Check(), err); err != nil {
		return err
	}
	b.finder.cells[b.finder.cell(tower.At)] = built
	b.towers, b.routes[ground], b.guns = append(b.towers, tower), route, b.guns[:0]
	return nil
}

// Replace puts tower in the place of the one on its tile, as an upgrade does.
func (b *Board) Replace(tower Tower) error {
	if err := tower.Turret.Check(); err != nil {
		return err
	}
	i := slices.IndexFunc(b.towers, func(t Tower) bool { return t.At == tower.At })
	if i < 0 {
		return &TileError{TowerPiece, tower.At, ErrNoTower}
	}
	b.towers[i], b.guns = tower, b.guns[:0]
	return nil
}

func (b *Board) checkVacant(at Tile) error {
	if err := b.field.reserved(at); err != nil {
		return &TileError{TowerPiece, at, err}
	}
	switch b.finder.cells[b.finder.cell(at)] {
	case walled:
		return &TileError{TowerPiece, at, ErrWall}
	case built:
		return &TileError{TowerPiece, at, ErrOccupied}
	}
	return nil
}
