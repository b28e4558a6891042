package project

import (
	"math"
	"slices"
)

// SafeK is the least k, in hundredths, at which no curve falls.
const SafeK = 0.37

// Quantities that a designer sets, and that a curve holds in another form.
var (
	// Flatness is 1 − k, so that its slider moves the way that its name says.
	Flatness = Quantity{
		Key: "flatness", Label: "Flatness", Unit: Percent, Max: 1 - KField.Min, Span: Limits{Max: 0.9, Step: 0.01},
		Help: "How little one more hit matters near the expected hits. Past the mark at 63%, one more hit can deal less.",
	}
	// AverageDamage is what the typical player takes from a volley.
	AverageDamage = Quantity{
		Key: "mean", Label: "Average damage", Min: 0.01, Max: 1e6,
		Help: "What a typical player takes from a volley on average. Type the average that you want, and the damage at expected hits is set to give it.",
	}
)

// Flatness returns 1 − k.
func (c *Curve) Flatness() float64 { return Tidy(1 - c.K) }

// SetFlatness sets k.
func (c *Curve) SetFlatness(flatness float64) { c.K = Tidy(1 - flatness) }

// StopFalling makes the curve as flat as it can be without falling.
func (c *Curve) StopFalling() { c.K = SafeK }

// ParticlesSpan is what the slider of the particles covers: more than the expected hits.
func (c Curve) ParticlesSpan() Limits {
	span := ParticlesField.Span
	span.Min = min(max(span.Min, math.Floor(c.ExpectedHits)+1), ParticlesField.Max)
	span.Max = min(max(span.Max, 3*span.Min), ParticlesField.Max)
	return span
}

// HitsSpan is what a slider of hits covers: fewer than the particles. Where there are
// very many, it ends at about four times the expected hits.
func (c Curve) HitsSpan() Limits {
	span := ExpectedHitsField.Span
	if c.Particles > span.Max {
		span.Max = 20 * math.Ceil(4*c.ExpectedHits/20)
	}
	span.Max = min(span.Max, c.Particles-span.Step)
	return span
}

// PlayerHPSpan is what the slider of the hit points covers: up to about twice what the volleys deal.
func (c Curve) PlayerHPSpan() Limits {
	dealt := c.WithUsualPlayers().Volleys * c.ExpectedDamage
	step := max(PlayerHPField.Min, math.Pow10(int(math.Floor(math.Log10(dealt)))-2))
	return Limits{Min: step, Max: Tidy(step * math.Ceil(2*dealt/step)), Step: step}
}

// AddCurve appends a curve with the usual numbers.
func (d *Design) AddCurve() {
	d.Curves = append(d.Curves, NewCurve(FreeName("New curve", Names(d.Curves))))
}

// DuplicateCurve puts a copy of curve i after it.
func (d *Design) DuplicateCurve(i int) {
	twin := d.Curves[i]
	twin.Name = FreeName(twin.Name, Names(d.Curves))
	d.Curves = slices.Insert(d.Curves, i+1, twin)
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

// DeleteCurve removes curve i. The classes that used it go back to their own
// damage and dice or, if they have neither, to its expected damage.
func (d *Design) DeleteCurve(i int) {
	for k := range d.Classes {
		if c := &d.Classes[k]; c.Curve == d.Curves[i].Name && c.Damage == 0 && c.Dice == "" {
			c.Damage = d.Curves[i].ExpectedDamage
		}
	}
	d.RenameCurve(i, "")
	d.Curves = slices.Delete(d.Curves, i, i+1)
}
