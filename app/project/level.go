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
	Name                        string
	Columns, Rows, Coins, Lives float64
	Entrance, Base              hexsim.Tile
	Walls                       []hexsim.Tile
	// Towers are the designer's own layout, which the simulator tries the waves
	// on. The automatic players have them only if Plan.KeepTowers.
	Towers []Tower
	Waves  []Wave
	Plan   Plan
	Sums   Sums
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
		Key: "rows", Label: "Rows", Help: "The height of the map, in tiles. Every second column has one fewer.",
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
}

// NewLevel returns the standard empty field, with no waves.
func NewLevel(name string) Level {
	l := Defaults(LevelFields)
	l.Name, l.Base, l.Plan, l.Sums = name, l.Field().FarCorner(), Defaults(PlanFields), Defaults(SumFields)
	l.Plan.KeepGroups, l.Plan.Lever = true, tower.CountsAndGaps
	return l
}

// Clone returns a level that shares no memory with l.
func (l Level) Clone() Level {
	l.Walls, l.Towers, l.Waves = slices.Clone(l.Walls), slices.Clone(l.Towers), slices.Clone(l.Waves)
	for i := range l.Waves {
		l.Waves[i].Groups = slices.Clone(l.Waves[i].Groups)
	}
	l.Plan.Order, l.Plan.Difficulty = slices.Clone(l.Plan.Order), slices.Clone(l.Plan.Difficulty)
	return l
}

// Field returns the map without its towers.
func (l *Level) Field() hexsim.Field {
	return hexsim.Field{Columns: int(l.Columns), Rows: int(l.Rows), Entrance: l.Entrance, Base: l.Base, Walls: l.Walls}
}

func (l *Level) validate(at place, d *Defence) error {
	if err := checkFields(at, LevelFields, l); err != nil {
		return err
	}
	if len(l.Waves) > MaxWaves {
		return place{parent: &at, kind: "wave", index: MaxWaves}.fault("", fmt.Errorf("is past the limit of %d", MaxWaves))
	}
	for i, wave := range l.Waves {
		if err := wave.validate(place{parent: &at, kind: "wave", index: i}, d.Creeps); err != nil {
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
	for i, t := range slices.Backward(l.Towers) {
		if misplaced.Piece == hexsim.TowerPiece && t.At == misplaced.At {
			return place{parent: &at, kind: "towers", index: i, name: t.Turret}.fault("at", cause)
		}
	}
	return at.fault([...]string{"towers", "walls", "entrance", "base"}[misplaced.Piece], cause)
}
