package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"ballast/solver/duel"
	"ballast/solver/formula"
)

// Duellist is one side of a duel. What its Shape does not use is at its default.
type Duellist struct {
	Name    string // may be empty: see [Duel.SideName]
	Bullets float64
	Reload  float64 // in seconds
	Shape   Shape

	Start, End                          float64
	Exponent, Midpoint, Steepness, Rate float64
	Points                              []duel.Point // in order of time
	Join                                duel.Join
	Formula                             string

	// Scale multiplies the accuracy of any shape, up to 100%.
	Scale float64
}

// Shape is the way in which a side's accuracy is given. It is an index into [Shapes].
type Shape int

// The shapes.
const (
	LinearShape Shape = iota
	PowerShape
	SigmoidShape
	ExponentialShape
	PointsShape
	FormulaShape
)

// Shapes describes each Shape.
var Shapes = []Choice{
	LinearShape:      {"linear", "Straight line"},
	PowerShape:       {"power", "Power curve"},
	SigmoidShape:     {"sigmoid", "S-curve (sigmoid)"},
	ExponentialShape: {"exponential", "Exponential"},
	PointsShape:      {"points", "Dragged points"},
	FormulaShape:     {"formula", "Typed formula"},
}

// Joins describes each duel.Join.
var Joins = []Choice{duel.Straight: {"straight", "Straight lines"}, duel.Curved: {"curved", "A curve"}, duel.Stepped: {"steps", "Steps"}}

// The numbers of a duellist.
var (
	BulletsField = Field[Duellist]{Quantity{
		Key: "bullets", Label: "Bullets", Help: "How many shots this side has.",
		Min: 1, Max: duel.MaxBullets, Whole: true, Span: Limits{1, duel.MaxBullets, 1}, Default: 1,
	}, func(s *Duellist) *float64 { return &s.Bullets }}
	ReloadField = Field[Duellist]{Quantity{
		Key: "reload", Label: "Reload time", Help: "The least time from one of this side’s shots to the next. It is rounded up to whole ticks.",
		Unit: Seconds, Max: maxSeconds, Span: Limits{0, 2, 0.05},
	}, func(s *Duellist) *float64 { return &s.Reload }}
	startField = Field[Duellist]{Quantity{
		Key: "start", Label: "Accuracy at the start", Help: "The chance that a shot hits if it is fired at once.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01},
	}, func(s *Duellist) *float64 { return &s.Start }}
	endField = Field[Duellist]{Quantity{
		Key: "end", Label: "Accuracy at the end", Help: "The chance that a shot hits if it is held to the last moment.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}, Default: 1,
	}, func(s *Duellist) *float64 { return &s.End }}
	exponentField = Field[Duellist]{Quantity{
		Key: "exponent", Label: "Exponent", Help: "Above 1 the accuracy comes late; below 1 it comes early.",
		Min: duel.MinExponent, Max: duel.MaxExponent, Span: Limits{0.2, 5, 0.05}, Default: 2,
	}, func(s *Duellist) *float64 { return &s.Exponent }}
	midpointField = Field[Duellist]{Quantity{
		Key: "midpoint", Label: "Midpoint", Help: "How far into the duel the accuracy changes fastest.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}, Default: 0.5,
	}, func(s *Duellist) *float64 { return &s.Midpoint }}
	steepnessField = Field[Duellist]{Quantity{
		Key: "steepness", Label: "Steepness", Help: "How suddenly the accuracy changes at the midpoint. 0 is a straight line.",
		Max: duel.MaxSteepness, Span: Limits{0, 30, 0.5}, Default: 10,
	}, func(s *Duellist) *float64 { return &s.Steepness }}
	rateField = Field[Duellist]{Quantity{
		Key: "rate", Label: "Rate", Help: "Above 0 the accuracy comes early and levels off; below 0 it comes late.",
		Min: -duel.MaxRate, Max: duel.MaxRate, Span: Limits{-8, 8, 0.1}, Default: 3,
	}, func(s *Duellist) *float64 { return &s.Rate }}
	ScaleField = Field[Duellist]{Quantity{
		Key: "scale", Label: "Accuracy multiplier", Help: "Multiplies the whole curve, up to 100%. Make it fair sets this.",
		Unit: Times, Min: 0.001, Max: 1000, Span: Limits{0.1, 2, 0.01}, Default: 1,
	}, func(s *Duellist) *float64 { return &s.Scale }}
)

// AccuracyFields describes every number that an accuracy can have.
var AccuracyFields = []Field[Duellist]{startField, endField, exponentField, midpointField, steepnessField, rateField, ScaleField}

// DuellistFields describes every number that a side can have.
var DuellistFields = append([]Field[Duellist]{BulletsField, ReloadField}, AccuracyFields...)

// Fields describes the numbers that give the shape.
func (s Shape) Fields() []Field[Duellist] {
	switch s {
	case LinearShape:
		return []Field[Duellist]{startField, endField}
	case PowerShape:
		return []Field[Duellist]{startField, endField, exponentField}
	case SigmoidShape:
		return []Field[Duellist]{startField, endField, midpointField, steepnessField}
	case ExponentialShape:
		return []Field[Duellist]{startField, endField, rateField}
	}
	return nil
}

// Fields is the part of [DuellistFields] that has a bearing on s.
func (s Duellist) Fields() []Field[Duellist] {
	gun := []Field[Duellist]{BulletsField}
	if s.Reload > 0 {
		gun = append(gun, ReloadField)
	}
	return slices.Concat(gun, s.Shape.Fields(), []Field[Duellist]{ScaleField})
}

// Uses reports whether a field is among [Duellist.Fields].
func (s Duellist) Uses(field Field[Duellist]) bool {
	return slices.ContainsFunc(s.Fields(), func(f Field[Duellist]) bool { return f.Key == field.Key })
}

// Accuracy returns a valid side's chance to hit at each time from 0 to 1.
func (s Duellist) Accuracy() duel.Accuracy {
	accuracy, _ := s.unscaled() // Validation has built it once.
	return duel.Scaled(accuracy, s.Scale)
}

func (s Duellist) unscaled() (duel.Accuracy, error) {
	switch s.Shape {
	case PowerShape:
		return duel.Power(s.Start, s.End, s.Exponent)
	case SigmoidShape:
		return duel.Sigmoid(s.Start, s.End, s.Midpoint, s.Steepness)
	case ExponentialShape:
		return duel.Exponential(s.Start, s.End, s.Rate)
	case PointsShape:
		return duel.Through(s.Points, s.Join)
	case FormulaShape:
		return formula.Compile(s.Formula)
	}
	return duel.Linear(s.Start, s.End)
}

func (s *Duellist) validate(at place) error {
	if err := cmp.Or(at.fault("name", checkLine(s.Name)), checkFields(at, DuellistFields, s)); err != nil {
		return err
	}
	switch s.Shape {
	case PointsShape:
		return at.fault("points", s.checkPoints())
	case FormulaShape:
		return at.fault("accuracy", checkFormula(s.Formula))
	}
	return nil
}

// PointTime and PointAccuracy describe the two numbers of a dragged point.
var (
	PointTime     = Quantity{Key: "time", Label: "Time", Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}}
	PointAccuracy = Quantity{Key: "accuracy", Label: "Accuracy", Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}}
)

func (s *Duellist) checkPoints() error {
	if len(s.Points) == 0 || len(s.Points) > duel.MaxPoints {
		return fmt.Errorf("must number from 1 to %d, not %d", duel.MaxPoints, len(s.Points))
	}
	for _, p := range s.Points {
		if err := PointTime.Check(p.Time); err != nil {
			return fmt.Errorf("have a time that %w", err)
		}
		if err := PointAccuracy.Check(p.Accuracy); err != nil {
			return fmt.Errorf("have an accuracy that %w", err)
		}
	}
	_, err := s.unscaled()
	if same, ok := errors.AsType[*duel.SameTimeError](err); ok {
		return fmt.Errorf("must each have a time of their own, but two are at %s", Percent.Format(same.Time))
	}
	return err
}

// soundFormulas holds those that have passed CheckFormula, which takes a
// millisecond, while every move of any slider validates the whole project.
var soundFormulas sync.Map

// checkFormula says where a typed accuracy cannot be read, or when it is not a chance.
func checkFormula(text string) error {
	if _, sound := soundFormulas.Load(text); sound {
		return nil
	}
	accuracy, err := formula.Compile(text)
	if err != nil {
		return fmt.Errorf("cannot be read at %w", err)
	}
	side := duel.Duellist{Accuracy: accuracy, Bullets: 1}
	bad, leaves := errors.AsType[*duel.AccuracyError](duel.Duel{side, side}.Check())
	switch {
	case !leaves:
		soundFormulas.Store(text, true)
		return nil
	case math.IsNaN(bad.Worst):
		return fmt.Errorf("has no value at t = %s", brief(bad.Time))
	case math.IsInf(bad.Worst, 0):
		return fmt.Errorf("must stay from 0 to 1, but leaves that range at t = %s and has no limit at t = %s", brief(bad.Time), brief(bad.WorstTime))
	}
	return fmt.Errorf("must stay from 0 to 1, but leaves that range at t = %s and is %.6g at t = %s", brief(bad.Time), bad.Worst, brief(bad.WorstTime))
}

func brief(time float64) string { return Decimal(math.Round(time*1e4) / 1e4) }
