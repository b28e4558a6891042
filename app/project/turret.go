package project

import (
	"cmp"
	"errors"
	"slices"

	"ballast/solver/hexsim"
)

// Turret is a kind of tower that the player can buy.
type Turret struct {
	Name                         string
	Price, Damage, Reload, Range float64
	Splash, Slow, SlowTime       float64
	Burn, BurnTime               float64
	Ground, Air                  bool // what it can hit: one at least
	Targeting                    hexsim.Targeting
	// AttackType, with a creep's armour type, picks the project's bonuses.
	AttackType string
	// UpgradesTo names the turrets that it can become. With several, its family branches.
	UpgradesTo []string
	Own        OwnCells
	// Locked and Limits say what Fix it may change, by the keys of TurretFields; see [Defence.TurretLimits].
	Locked ByStat[bool]
	Limits ByStat[Limits]
}

// RowName returns the turret's name.
func (t Turret) RowName() string { return t.Name }

// TurretFields describes the numbers of a turret.
var TurretFields = []Field[Turret]{
	{Quantity{
		Key: "price", Label: "Price", Help: "The coins that it costs in all. An upgrade costs the difference between two tiers.",
		Min: 1, Max: hexsim.MaxAmount, Whole: true, Span: Limits{10, 200, 5}, Default: 60, Required: true,
	}, func(t *Turret) *float64 { return &t.Price }},
	{Quantity{
		Key: "damage", Label: "Damage", Help: "What one shot deals. Armour is taken off, down to 1. With 0, the turret only slows or burns.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{1, 100, 1}, Default: 10, Required: true,
	}, func(t *Turret) *float64 { return &t.Damage }},
	{Quantity{
		Key: "reload", Label: "Reload", Help: "The time from one shot to the next.",
		Unit: Seconds, Min: 0.001, Max: 3600, Span: Limits{0.05, 3, 0.05}, Default: 0.5, Required: true,
	}, func(t *Turret) *float64 { return &t.Reload }},
	{Quantity{
		Key: "range", Label: "Range", Help: "How far it shoots, in tiles from its centre.",
		Max: 100, Span: Limits{1, 5, 0.02}, Default: 1.84, Required: true,
	}, func(t *Turret) *float64 { return &t.Range }},
	{Quantity{
		Key: "splash", Label: "Splash", Help: "Every creep within this many tiles of the target takes the full hit.",
		Max: 100, Span: Limits{0, 2, 0.05},
	}, func(t *Turret) *float64 { return &t.Splash }},
	{Quantity{
		Key: "slow", Label: "Slow", Help: "The share of its speed that a creep loses when hit. Slows do not add up.",
		Unit: Percent, Max: 0.99, Span: Limits{0, 0.9, 0.01},
	}, func(t *Turret) *float64 { return &t.Slow }},
	{Quantity{
		Key: "slow_time", Label: "Slow time", Help: "How long the slow lasts.",
		Unit: Seconds, Max: 3600, Span: Limits{0, 5, 0.05},
	}, func(t *Turret) *float64 { return &t.SlowTime }},
	{Quantity{
		Key: "burn", Label: "Burn",
		Help: "Damage over time, as of fire or poison: the hit points lost each second after a hit, whatever the armour. Burns do not add up.",
		Max:  hexsim.MaxAmount, Span: Limits{0, 30, 0.5},
	}, func(t *Turret) *float64 { return &t.Burn }},
	{Quantity{
		Key: "burn_time", Label: "Burn time", Help: "How long the damage over time lasts.",
		Unit: Seconds, Max: 3600, Span: Limits{0, 10, 0.1},
	}, func(t *Turret) *float64 { return &t.BurnTime }},
}

// Targetings describes each hexsim.Targeting.
var Targetings = []Choice{
	hexsim.First:     {"first", "First"},
	hexsim.Last:      {"last", "Last"},
	hexsim.Strongest: {"strongest", "Strongest"},
}

// The layers that a turret can hit, as the project file names them.
const (
	GroundLayer = "ground"
	AirLayer    = "air"
)

// NewTurret returns the article's basic turret under a name.
func NewTurret(name string) Turret {
	t := Defaults(TurretFields)
	t.Name, t.Ground, t.Air = name, true, true
	return t
}

func (t Turret) clone() Turret {
	t.UpgradesTo = slices.Clone(t.UpgradesTo)
	return t
}

// Hits lists the layers that the turret can hit.
func (t Turret) Hits() []string {
	var layers []string
	if t.Ground {
		layers = append(layers, GroundLayer)
	}
	if t.Air {
		layers = append(layers, AirLayer)
	}
	return layers
}

func (t *Turret) validate(at place, turrets []Turret) error {
	if !t.Ground && !t.Air {
		return at.fault("hits", errors.New(`must hold "ground", "air" or both`))
	}
	if slices.Contains(t.UpgradesTo, t.Name) {
		return at.fault("upgrades_to", errors.New("must be another turret"))
	}
	return cmp.Or(
		at.fault("upgrades_to", checkEachRefersOnce("turret", turrets, t.UpgradesTo)),
		checkFields(at, TurretFields, t),
		at.fault("targeting", checkListed(Targetings, int(t.Targeting))),
		at.fault("attack_type", checkLine(t.AttackType)),
		at.fault("stats", t.Own.check()),
		t.validateLimits(at),
	)
}
