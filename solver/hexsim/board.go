package hexsim

import (
	"cmp"
	"slices"

	"ballast/solver"
)

// Board is a field with towers on it and an open route. A refused change leaves
// it as it was. Its methods share working memory, so a board must be used by
// one goroutine at a time; what they return is the caller's to keep.
type Board struct {
	field  Field
	finder *pathfinder
	towers []Tower
	plots  []bool // by cell; nil if the field marks none
	// routes and airRoutes have one route for each road, or the one of an open
	// field. They are replaced, never changed, since recordings share them.
	routes, airRoutes [][]Tile

	guns        []gun       // the towers in firing order; empty after a change to the board
	measured    []bool      // by lane: whether the guns know their reach along it
	battle      battle      // kept for its buffers
	siteBuffers siteBuffers // likewise
}

// NewBoard stands towers on a field. It returns a *solver.RangeError for the
// field's size, a *TurretError for a turret's numbers, a *TileError for a
// misplaced piece (inside a *RoadError for a waypoint), and ErrSealed if walls and towers leave no route.
func NewBoard(field Field, towers []Tower) (*Board, error) {
	if err := field.checkSize(); err != nil {
		return nil, err
	}
	return newBoard(field, towers)
}

func newBoard(field Field, towers []Tower) (*Board, error) {
	b := &Board{field: field, finder: newPathfinder(field), towers: slices.Clone(towers)}
	lay := b.layOpenField
	if b.hasRoads() {
		lay = b.layRoads
	}
	if err := lay(); err != nil {
		return nil, err
	}
	if err := b.placeWallsAndPlots(); err != nil {
		return nil, err
	}
	for _, tower := range towers {
		if err := cmp.Or(tower.Turret.Check(), b.checkVacant(tower.At)); err != nil {
			return nil, err
		}
		b.finder.cells[b.finder.cell(tower.At)] = built
	}
	if !b.reroute() {
		return nil, ErrSealed
	}
	return b, nil
}

func (b *Board) hasRoads() bool { return len(b.field.Roads) > 0 }

// layOpenField finds the route of the empty field, which is the one that flyers keep.
func (b *Board) layOpenField() error {
	if err := b.field.checkEntranceAndBase(); err != nil {
		return err
	}
	b.finder.connect(b.field.Entrance, b.field.Base)
	if b.finder.flood() == 0 {
		return ErrSealed
	}
	b.airRoutes = [][]Tile{b.finder.trace(nil)}
	return nil
}

func (b *Board) placeWallsAndPlots() error {
	for _, wall := range b.field.Walls {
		if err := b.reserved(wall); err != nil {
			return &TileError{WallPiece, wall, err}
		}
		b.finder.cells[b.finder.cell(wall)] = walled
	}
	if len(b.field.Plots) > 0 {
		b.plots = make([]bool, len(b.finder.cells))
	}
	for _, plot := range b.field.Plots {
		if err := b.unfit(plot); err != nil {
			return &TileError{PlotPiece, plot, err}
		}
		b.plots[b.finder.cell(plot)] = true
	}
	return nil
}

// reroute finds the way round the towers of an open field, and reports whether there is one.
func (b *Board) reroute() bool {
	if b.hasRoads() {
		return true
	}
	if b.finder.flood() == 0 {
		return false
	}
	b.routes = [][]Tile{b.finder.trace(nil)}
	return true
}

// MaxRow is the most towers in a [StraightRow].
const MaxRow = 1000

// StraightRow returns a board with n like towers side by side along a straight
// route, which begins and ends out of their range. It may be longer than MaxSide.
func StraightRow(turret Turret, n int) (*Board, error) {
	if err := cmp.Or(turret.Check(), solver.CheckRange("turrets", n, 0, MaxRow)); err != nil {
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

// Route returns the tiles that ground creeps walk: from the entrance to the
// base, or along the first road.
func (b *Board) Route() []Tile { return slices.Clone(b.routes[0]) }

// AirRoute returns the tiles that flyers cross: the route with no walls or
// towers, or the first road.
func (b *Board) AirRoute() []Tile { return slices.Clone(b.airRoutes[0]) }

// Routes returns the tiles of each road or, on an open field, of the one route.
func (b *Board) Routes() [][]Tile {
	routes := make([][]Tile, len(b.routes))
	for i, route := range b.routes {
		routes[i] = slices.Clone(route)
	}
	return routes
}

// RouteWith returns [Board.Route] as it would be with a tower on one more tile,
// or the *TileError with which Build would refuse that tower.
func (b *Board) RouteWith(at Tile) ([]Tile, error) {
	if err := b.checkVacant(at); err != nil {
		return nil, err
	}
	if b.hasRoads() {
		return b.Route(), nil
	}
	if b.finder.floodWith(b.finder.cell(at)) == 0 {
		return nil, &TileError{TowerPiece, at, ErrSealed}
	}
	return b.finder.trace(nil), nil
}

// Build adds a tower, or returns a *TurretError or a *TileError.
func (b *Board) Build(tower Tower) error {
	if err := cmp.Or(tower.Turret.Check(), b.checkVacant(tower.At)); err != nil {
		return err
	}
	cell := &b.finder.cells[b.finder.cell(tower.At)]
	*cell = built
	if !b.reroute() {
		*cell = open
		return &TileError{TowerPiece, tower.At, ErrSealed}
	}
	b.towers, b.guns = append(b.towers, tower), b.guns[:0]
	return nil
}

// Replace puts tower in the place of the one on its tile, as an upgrade does.
func (b *Board) Replace(tower Tower) error {
	i, err := b.towerOn(tower.At)
	if err := cmp.Or(tower.Turret.Check(), err); err != nil {
		return err
	}
	b.towers[i], b.guns = tower, b.guns[:0]
	return nil
}

func (b *Board) towerOn(at Tile) (int, error) {
	i := slices.IndexFunc(b.towers, func(t Tower) bool { return t.At == at })
	if i < 0 {
		return 0, &TileError{TowerPiece, at, ErrNoTower}
	}
	return i, nil
}

// checkVacant returns a *TileError unless a tower may be built on a tile, sealing aside.
func (b *Board) checkVacant(at Tile) error {
	err := b.unfit(at)
	if err == nil && !b.isPlot(b.finder.cell(at)) {
		err = ErrNoPlot
	}
	if err != nil {
		return &TileError{TowerPiece, at, err}
	}
	return nil
}

// isPlot reports whether a cell is a plot, as they all are on a field that marks none.
func (b *Board) isPlot(cell int) bool { return b.plots == nil || b.plots[cell] }

// unfit returns the reason, if any, that a tile is not bare ground.
func (b *Board) unfit(at Tile) error {
	if err := b.reserved(at); err != nil {
		return err
	}
	switch b.finder.cells[b.finder.cell(at)] {
	case walled:
		return ErrWall
	case built:
		return ErrOccupied
	}
	return nil
}

// reserved returns the reason, if any, that neither wall, plot nor tower may be on a tile.
func (b *Board) reserved(at Tile) error {
	switch {
	case !b.field.Contains(at):
		return ErrOffMap
	case b.finder.cells[b.finder.cell(at)] == paved:
		return ErrRoad
	case b.hasRoads():
		return nil
	case at == b.field.Entrance:
		return ErrEntrance
	case at == b.field.Base:
		return ErrBase
	}
	return nil
}
