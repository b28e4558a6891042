package project

import (
	"cmp"
	"fmt"

	"ballast/solver/curve"
)

// maxCurves is the most damage curves that a project may have.
const maxCurves = 200

// Curve says how much damage x of a volley's particles deal.
type Curve struct {
	Name                                       string
	Particles, ExpectedHits, ExpectedDamage, K float64
	// Whole rounds the lookup table to whole numbers.
	Whole bool
	// Overlaid draws the curve on the charts of the others too.
	Overlaid bool
	// AllHits runs the charts up to every particle, and not only to the hits that are likely.
	AllHits bool
	// The players are 0 until they are set: see [Curve.WithUsualPlayers].
	NoviceHits, ExpertHits, PlayerHP, Volleys float64
}

// RowName returns the curve's name.
func (c Curve) RowName() string { return c.Name }

// The numbers of a curve.
var (
	ParticlesField = Field[Curve]{Quantity{
		Key: "particles", Label: "Particles", Help: "How many particles one volley fires.",
		Min: 2, Max: 10_000, Whole: true, Span: Limits{2, 60, 1}, Default: 20, Required: true,
	}, func(c *Curve) *float64 { return &c.Particles }}
	ExpectedHitsField = Field[Curve]{Quantity{
		Key: "expected_hits", Label: "Expected hits", Help: "How many of them hit a typical player.",
		Min: 0.01, Max: 10_000, Span: Limits{0.5, 60, 0.5}, Default: 10, Required: true,
	}, func(c *Curve) *float64 { return &c.ExpectedHits }}
	ExpectedDamageField = Field[Curve]{Quantity{
		Key: "expected_damage", Label: "Damage at expected hits", Help: "What a volley deals when exactly the expected number of particles hit.",
		Min: 0.01, Max: 1e6, Span: Limits{1, 200, 1}, Default: 50, Required: true,
	}, func(c *Curve) *float64 { return &c.ExpectedDamage }}
	KField = Field[Curve]{Quantity{
		Key: "k", Label: "k", Help: "1 − flatness. People see and set the flatness; files and engines hold k.",
		Min: 0.01, Max: 1, Span: Limits{0.1, 1, 0.01}, Default: 0.5,
	}, func(c *Curve) *float64 { return &c.K }}
)

// CurveFields describes the numbers of a curve.
var CurveFields = []Field[Curve]{ParticlesField, ExpectedHitsField, ExpectedDamageField, KField}

// NewCurve returns a curve with the usual numbers.
func NewCurve(name string) Curve {
	c := Defaults(CurveFields)
	c.Name = name
	return c
}

// Solver returns a valid curve as the solver takes it. The error is the one
// conflict between legal values: no more particles than expected hits.
func (c Curve) Solver() (curve.Curve, error) {
	built := curve.Curve{Particles: int(c.Particles), ExpectedHits: c.ExpectedHits, ExpectedDamage: c.ExpectedDamage, K: c.K}
	if built.Check() != nil {
		return built, fmt.Errorf("curve %q expects %s hits of %s particles; the expected hits must be fewer than the particles",
			c.Name, Decimal(c.ExpectedHits), Decimal(c.Particles))
	}
	return built, nil
}

// CurveUsers names the classes whose damage comes from curve i.
func (d *Design) CurveUsers(i int) (names []string) {
	for k := range d.Classes {
		if d.Classes[k].Curve == d.Curves[i].Name {
			names = append(names, d.Classes[k].Name)
		}
	}
	return names
}

func validateCurves(curves []Curve) error {
	if err := checkRows("curve", curves, maxCurves, Curve.RowName); err != nil {
		return err
	}
	for i := range curves {
		at := row("curve", i, curves[i].Name)
		if err := cmp.Or(checkFields(at, CurveFields, &curves[i]), checkIfSet(at, CurvePlayerFields, &curves[i])); err != nil {
			return err
		}
	}
	return nil
}
