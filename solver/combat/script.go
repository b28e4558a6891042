package combat

import (
	"errors"
	"math"
	"slices"
)

// Script gives the attacks of a [Strike] that are not all alike, such as those of a gun that must
// be reloaded. It takes the place of the strike's Shots and Interval.
type Script struct {
	// Key stands for the script in a cache: scripts with one key give the same attacks.
	Key string
	// ShotsDiffer says that what a shot deals depends on which shot it is. The strike's Lands,
	// Damage and Rolls are then those of the first.
	ShotsDiffer bool
	// Open returns a reader for one fight. Any goroutine may call it.
	Open func() Attacks
}

// Moment is when an attack is made.
type Moment struct {
	Attack  int // from 1
	Seconds float64
}

// Attacks reads a [Script]. It is asked only about attacks that can happen, and its errors end the fight.
type Attacks interface {
	// Shots returns each number of shots that the attack may have, in ascending order, with its chance.
	Shots(at Moment) ([]Point, error)
	// Shot returns one of them, counted from 1. It is called only if the shots differ. The engine
	// prepares each *Shot once, so it is quicker to return the same one for shots that are alike.
	Shot(at Moment, shot int) (*Shot, error)
	// Interval returns the time from this attack to the next, above 0.
	Interval(at Moment) (float64, error)
	// Harmless reports whether it is certain that no attack from this one on deals any damage.
	Harmless(from Moment) bool
}

// Shot is one shot of a [Script].
type Shot struct {
	Lands float64 // the chance that it lands
	Rolls []Point // what it deals if it does, as in a [Strike]
}

// ErrVaries is the error for a figure that has no meaning when attacks or turns vary as a bout's do.
var ErrVaries = errors.New("it cannot be given under these rules")

// steadyAttacks reads a strike that has no script.
type steadyAttacks struct {
	shots    []Point
	interval float64
}

func (s steadyAttacks) Shots(Moment) ([]Point, error)    { return s.shots, nil }
func (s steadyAttacks) Shot(Moment, int) (*Shot, error)  { return nil, ErrVaries }
func (s steadyAttacks) Interval(Moment) (float64, error) { return s.interval, nil }
func (s steadyAttacks) Harmless(Moment) bool             { return false }

func (s *Strike) shotsDiffer() bool {
	return s.Encounter != nil || s.Script != nil && s.Script.ShotsDiffer
}

func (s *Strike) firstShot() *Shot {
	if len(s.Rolls) == 0 {
		return &Shot{s.Lands, []Point{{s.Damage, 1}}}
	}
	return &Shot{s.Lands, s.Rolls}
}

// outcomes lists what the shot may deal in ascending order, a miss being 0.
func (s *Shot) outcomes() []Point {
	points := append(make([]Point, 0, len(s.Rolls)+1), Point{0, 1 - s.Lands})
	for _, roll := range s.Rolls {
		points = append(points, Point{roll.Value, roll.Chance * s.Lands})
	}
	return merged(points)
}

func (s *Shot) hurts() bool {
	return s.Lands > 0 && slices.ContainsFunc(s.Rolls, func(roll Point) bool { return roll.Value > 0 && roll.Chance > 0 })
}

// FirstShot returns what the strike's first shot may deal in hit points, with overkill, in
// ascending order. A miss is 0.
func (s *Strike) FirstShot() []Point {
	points := s.firstShot().outcomes()
	for i := range points {
		points[i].Value = s.inHitPoints(points[i].Value)
	}
	return merged(points)
}

// inHitPoints converts from the strike's unit of damage, and drops the rounding error of doing so.
func (s *Strike) inHitPoints(damage float64) float64 {
	if s.HP != 0 {
		damage *= s.HP / s.Toughness
	}
	if tidy := math.Round(damage*1e6) / 1e6; math.Abs(tidy-damage) <= 1e-13*damage {
		return tidy
	}
	return damage
}
