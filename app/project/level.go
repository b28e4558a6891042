package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// Level is a map with its waves.
type Level struct {
	Name                            string
	Columns, Rows, Coins, Lives     float64
	Interest, InterestLimit, Refund float64
	Grid                            hexsim.Grid
	Entrance, Base                  hexsim.Tile
	Walls                           []hexsim.Tile
	// Paths are fixed roads. If there are any, Entrance and Base mean nothing.
	Paths []hexsim.Road
	// Plots, if there are any, are the only tiles that can be built on.
	Plots []hexsim.Tile
	// Turrets, if there are any, are the only ones that can be bought; see [Level.Allows].
	Turrets    []string
	Easy, Hard Multipliers
	// Towers are the designer's own layout, which the simulator tries the waves
	// on. The automatic players have them only if Plan.KeepTowers.
	Towers []Tower
	Waves  []Wave
	Plan   Plan
	Sums   Sums
}

// Grids describes each hexsim.Grid.
var Grids = []Choice{
	hexsim.Hex:    {"hex", "Hexagons"},
	hexsim.Square: {"square", "Squares"},
}

// Tower is a turret that stands on a tile.
type Tower struct {
	Turret string
	At     hexsim.Tile
}

// RowName returns the level's name.
func (l Level) RowName() string { return l.Name }

// LevelFields describes the numbers of a level. The first two are its size: see [Level.Resize].
var LevelFields = []Field[Level]{
	{Quantity{
		Key: "columns", Label: "Columns", Help: "The width of the map, in tiles.",
		Min: 1, Max: hexsim.MaxSide, Whole: true, Span: Limits{2, hexsim.MaxSide, 1}, Default: 14,
	}, func(l *Level) *float64 { return &l.Columns }},
	{Quantity{
		Key: "rows", Label: "Rows", Help: "The height of the map, in tiles. With hexagons, every second column has one fewer.",
		Min: 1, Max: hexsim.MaxSide, Whole: true, Span: Limits{2, hexsim.MaxSide, 1}, Default: 7,
	}, func(l *Level) *float64 { return &l.Rows }},
	{Quantity{
		Key: "coins", Label: "Starting coins", Help: "What the player can spend before the first wave.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 600, 10}, Default: 180,
	}, func(l *Level) *float64 { return &l.Coins }},
	{Quantity{
		Key: "lives", Label: "Lives", Help: "The game is lost when leaks have taken them all.",
		Min: 1, Max: hexsim.MaxAmount, Whole: true, Span: Limits{1, 50, 1}, Default: 10,
	}, func(l *Level) *float64 { return &l.Lives }},
	{Quantity{
		Key: "interest", Label: "Interest", Help: "Paid after each wave on the coins that the player then holds, before the wave’s bonus.",
		Unit: Percent, Max: 1, Span: Limits{0, 0.2, 0.005},
	}, func(l *Level) *float64 { return &l.Interest }},
	{Quantity{
		Key: "interest_limit", Label: "Interest limit", Help: "The most coins that interest pays after one wave, or 0 for no limit.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 200, 5},
	}, func(l *Level) *float64 { return &l.InterestLimit }},
	{Quantity{
		Key: "refund", Label: "Selling refund", Help: "The share of its price that a turret is sold for. With 0, nothing can be sold.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.05},
	}, func(l *Level) *float64 { return &l.Refund }},
}

// NewLevel returns the standard empty field, with no waves.
func NewLevel(name string) Level {
	l := Defaults(LevelFields)
	l.Name, l.Base, l.Plan, l.Sums = name, l.Field().FarCorner(), Defaults(PlanFields), Defaults(SumFields)
	l.Plan.KeepGroups, l.Plan.NoBudget, l.Plan.Lever = true, true, tower.CountsAndGaps
	l.Easy, l.Hard = Easy.Usual(), Hard.Usual()
	return l
}

// Clone returns a level that shares no memory with l.
func (l Level) Clone() Level {
	l.Walls, l.Towers, l.Waves = slices.Clone(l.Walls), slices.Clone(l.Towers), slices.Clone(l.Waves)
	l.Paths, l.Plots, l.Turrets = slices.Clone(l.Paths), slices.Clone(l.Plots), slices.Clone(l.Turrets)
	for i := range l.Paths {
		l.Paths[i] = slices.Clone(l.Paths[i])
	}
	for i := range l.Waves {
		l.Waves[i].Groups = slices.Clone(l.Waves[i].Groups)
	}
	l.Plan.Order, l.Plan.Difficulty = slices.Clone(l.Plan.Order), slices.Clone(l.Plan.Difficulty)
	return l
}

// Field returns the map without its towers.
func (l *Level) Field() hexsim.Field {
	return hexsim.Field{
		Grid: l.Grid, Columns: int(l.Columns), Rows: int(l.Rows),
		Entrance: l.Entrance, Base: l.Base, Walls: l.Walls, Roads: l.Paths, Plots: l.Plots,
	}
}

// Allows reports whether a turret can be bought in the level.
func (l *Level) Allows(turret string) bool {
	return len(l.Turrets) == 0 || slices.Contains(l.Turrets, turret)
}

// SetAllowed lets one of all the project's turrets be bought in the level, or not. It reports
// false, and changes nothing, if that would leave none. A level that allows them all lists none.
func (l *Level) SetAllowed(all []Turret, turret string, allowed bool) bool {
	names := slices.DeleteFunc(Names(all), func(name string) bool {
		if name == turret {
			return !allowed
		}
		return !l.Allows(name)
	})
	switch len(names) {
	case 0:
		return false
	case len(all):
		l.Turrets = nil
	default:
		l.Turrets = names
	}
	return true
}

func (l *Level) validate(at place, d *Defence, offspring map[string]int) error {
	err := cmp.Or(
		checkFields(at, LevelFields, l),
		at.fault("grid", checkListed(Grids, int(l.Grid))),
		at.fault("turrets", checkEachRefersOnce("turret", d.Turrets, l.Turrets)),
		checkFields(place{parent: &at, kind: "easy", index: -1}, MultipliersFields, &l.Easy),
		checkFields(place{parent: &at, kind: "hard", index: -1}, MultipliersFields, &l.Hard),
	)
	if err != nil {
		return err
	}
	if l.Turrets != nil && len(l.Turrets) == 0 {
		return at.fault("turrets", errors.New("would allow none; allow another turret before its only one is removed"))
	}
	if len(l.Waves) > MaxWaves {
		return place{parent: &at, kind: "wave", index: MaxWaves}.fault("", fmt.Errorf("is past the limit of %d", MaxWaves))
	}
	for i, wave := range l.Waves {
		if err := wave.validate(place{parent: &at, kind: "wave", index: i}, d.Creeps, len(l.Paths), offspring); err != nil {
			return err
		}
	}
	return cmp.Or(
		l.validateLayout(at, d.Turrets),
		l.Plan.validate(place{parent: &at, kind: "plan", index: -1}, d),
		checkFields(place{parent: &at, kind: "sums", index: -1}, SumFields, &l.Sums),
	)
}

// validateLayout refuses a misplaced piece, and a layout that seals the route.
func (l *Level) validateLayout(at place, turrets []Turret) error {
	if len(l.Paths) > hexsim.MaxRoads {
		return at.fault("paths", fmt.Errorf("must not be more than %d", hexsim.MaxRoads))
	}
	for i, road := range l.Paths {
		if len(road) < 2 || len(road) > hexsim.MaxWaypoints {
			return at.fault("paths", fmt.Errorf("must each have from 2 to %d waypoints; path %d has %d", hexsim.MaxWaypoints, i+1, len(road)))
		}
	}
	towers := make([]hexsim.Tower, len(l.Towers))
	for i, t := range l.Towers {
		if err := checkRefers("turret", turrets, t.Turret); err != nil {
			return place{parent: &at, kind: "towers", index: i}.fault("turret", err)
		}
		towers[i] = hexsim.Tower{Turret: hexsim.Turret{Damage: 1, Reload: 1}, At: t.At} // Any turret blocks alike.
	}
	_, err := hexsim.NewBoard(l.Field(), towers)
	misplaced, ok := errors.AsType[*hexsim.TileError](err)
	if !ok {
		key := "towers"
		if len(l.Towers) == 0 {
			key = "walls"
		}
		if err != nil {
			err = fmt.Errorf("cannot stand so: %w", err)
		}
		return at.fault(key, err)
	}
	cause := fmt.Errorf("[%d, %d] is refused: %w", misplaced.At.Column, misplaced.At.Row, misplaced.Err)
	if errors.Is(err, hexsim.ErrOffMap) {
		corner := l.Field().FarCorner()
		cause = fmt.Errorf("%w, which runs from [0, 0] to [%d, %d]", cause, corner.Column, corner.Row)
	}
	if road, ok := errors.AsType[*hexsim.RoadError](err); ok {
		cause = fmt.Errorf("has a fault in path %d: %w", road.Road+1, cause)
	}
	for i, t := range slices.Backward(l.Towers) {
		if misplaced.Piece == hexsim.TowerPiece && t.At == misplaced.At {
			return place{parent: &at, kind: "towers", index: i, name: t.Turret}.fault("at", cause)
		}
	}
	return at.fault(pieceKeys[misplaced.Piece], cause)
}

// pieceKeys gives the key under which a file holds each kind of piece.
var pieceKeys = [...]string{
	hexsim.TowerPiece: "towers", hexsim.WallPiece: "walls", hexsim.EntrancePiece: "entrance",
	hexsim.BasePiece: "base", hexsim.RoadPiece: "paths", hexsim.PlotPiece: "plots",
}
