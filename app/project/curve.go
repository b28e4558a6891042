package project

import "slices"

// MaxCurves is the most damage curves that a project may have.
const MaxCurves = 200

// Curve says how much damage x of an attack's particles deal.
type Curve struct {
	Name                                       string
	Particles, ExpectedHits, ExpectedDamage, K float64
	// Whole rounds the lookup table to whole numbers.
	Whole bool
	// Overlaid draws the curve on the charts of the others too.
	Overlaid bool
}

// RowName returns the curve's name.
func (c Curve) RowName() string { return c.Name }

// CurveFields describes the numbers of a curve.
var CurveFields = []Field[Curve]{
	{Quantity{
		Key: "particles", Label: "Particles", Help: "How many particles one attack fires.",
		Min: 2, Max: 10_000, Whole: true, Span: Limits{2, 60, 1}, Default: 20, Required: true,
	}, func(c *Curve) *float64 { return &c.Particles }},
	{Quantity{
		Key: "expected_hits", Label: "Expected hits", Help: "How many of them hit a typical player.",
		Min: 0.01, Max: 10_000, Span: Limits{0.5, 60, 0.5}, Default: 10, Required: true,
	}, func(c *Curve) *float64 { return &c.ExpectedHits }},
	{Quantity{
		Key: "expected_damage", Label: "Expected damage", Help: "The damage when exactly the expected number hit.",
		Min: 0.01, Max: 1e6, Span: Limits{1, 200, 1}, Default: 50, Required: true,
	}, func(c *Curve) *float64 { return &c.ExpectedDamage }},
	{Quantity{
		Key: "k", Label: "Middle slope (k)", Help: "Lower is flatter around the expected hits. Below 0.37 one more hit can deal less.",
		Min: 0.01, Max: 1, Span: Limits{0.1, 1, 0.01}, Default: 0.5,
	}, func(c *Curve) *float64 { return &c.K }},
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

// RenameCurve renames curve i, for the classes that use it too.
func (d *Design) RenameCurve(i int, name string) {
	for k := range d.Classes {
		if d.Classes[k].Curve == d.Curves[i].Name {
			d.Classes[k].Curve = name
		}
	}
	d.Curves[i].Name = name
}

// DeleteCurve removes curve i. The classes that used it go back to their own damage.
func (d *Design) DeleteCurve(i int) {
	d.RenameCurve(i, "")
	d.Curves = slices.Delete(d.Curves, i, i+1)
}

func validateCurves(curves []Curve) error {
	if err := checkRows("curve", curves, MaxCurves, Curve.RowName); err != nil {
		return err
	}
	for i := range curves {
		if err := checkFields(row("curve", i, curves[i].Name), CurveFields, &curves[i]); err != nil {
			return err
		}
	}
	return nil
}
