package project

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ballast/solver/duel"
)

// firstPoints is how many points a shape turns into.
const firstPoints = 5

// AddDuel appends the simplest duel.
func (d *Design) AddDuel() { d.Duels = append(d.Duels, NewDuel(FreeName("New duel", Names(d.Duels)))) }

// DuplicateDuel puts a copy of duel i after it.
func (d *Design) DuplicateDuel(i int) {
	twin := d.Duels[i].Clone()
	twin.Name = FreeName(twin.Name, Names(d.Duels))
	d.Duels = slices.Insert(d.Duels, i+1, twin)
}

// LacksReload reports whether the side has several bullets and no time between them.
func (s Duellist) LacksReload() bool { return s.Bullets > 1 && s.Reload == 0 }

// SetReload gives a side a reload time, and the duel the length that this needs if it has none.
func (d *Duel) SetReload(side duel.Side, seconds float64) {
	d.Sides[side].Reload = seconds
	if seconds > 0 {
		d.Seconds = cmp.Or(d.Seconds, usualSeconds)
	}
}

// AddReloads gives each side that lacks one a reload time with which it takes about half of the duel to empty its gun.
func (d *Duel) AddReloads() {
	for _, side := range Sides {
		if s := d.Sides[side]; s.LacksReload() {
			hundredths := math.Ceil(100 * cmp.Or(d.Seconds, usualSeconds) / (2 * s.Bullets))
			d.SetReload(side, hundredths/100)
		}
	}
}

// AimSpan is what the slider of the player's aim covers: the whole duel.
func (d Duel) AimSpan() Limits {
	return Limits{Max: d.Length(), Step: math.Pow10(int(math.Round(math.Log10(d.Length()))) - 2)}
}

// SnapPoint returns the point that is nearest to a place on a chart whose time runs to [Duel.Length].
func (d Duel) SnapPoint(time, accuracy float64) duel.Point {
	return duel.Point{Time: PointTime.Span.Snap(time / d.Length()), Accuracy: PointAccuracy.Span.Snap(accuracy)}
}

// RemovePoints takes their indexes in rising order.
func (s *Duellist) RemovePoints(indexes ...int) {
	for _, i := range slices.Backward(indexes) {
		s.Points = slices.Delete(s.Points, i, i+1)
	}
}

// Reshape gives a valid side another shape, which starts and ends where the old one did.
func (s *Duellist) Reshape(shape Shape) {
	if shape == s.Shape {
		return
	}
	old := *s
	accuracy, _ := old.unscaled()
	at := func(t float64) float64 { return PointAccuracy.Span.Snap(accuracy(t)) }
	if old.Shape == PointsShape || old.Shape == FormulaShape {
		old.Start, old.End = at(0), at(1)
	}
	*s = Defaults(DuellistFields)
	s.Name, s.Bullets, s.Reload, s.Scale, s.Shape = old.Name, old.Bullets, old.Reload, old.Scale, shape
	switch shape {
	case PointsShape:
		s.Join = duel.Curved
		for i := range firstPoints {
			t := float64(i) / (firstPoints - 1)
			s.Points = append(s.Points, duel.Point{Time: t, Accuracy: at(t)})
		}
	case FormulaShape:
		s.Formula = old.asFormula()
	default:
		s.Start, s.End = old.Start, old.End
	}
}

// asFormula writes out a line or a power curve, and the line between the ends of anything else.
func (s Duellist) asFormula() string {
	text := "t"
	if s.Shape == PowerShape {
		text += "^" + Decimal(s.Exponent)
	}
	rise, sign := Tidy(s.End-s.Start), "+"
	if rise < 0 {
		rise, sign = -rise, "-"
	}
	if rise != 1 {
		text = Decimal(rise) + "*" + text
	}
	if s.Start == 0 {
		return text
	}
	return fmt.Sprintf("%s %s %s", Decimal(s.Start), sign, text)
}

// AddPoint puts a point among the others, in place of any at the same time.
func (s *Duellist) AddPoint(p duel.Point) {
	s.Points = append(slices.DeleteFunc(s.Points, func(old duel.Point) bool { return old.Time == p.Time }), p)
	s.SortPoints()
}

// SplitWidestGap adds a point on the curve, half-way across the longest time that has none.
func (s *Duellist) SplitWidestGap() {
	var last, middle, widest float64
	for _, p := range append(slices.Clone(s.Points), duel.Point{Time: 1}) {
		if gap := p.Time - last; gap > widest {
			middle, widest = last+gap/2, gap
		}
		last = p.Time
	}
	accuracy, _ := s.unscaled()
	s.AddPoint(duel.Point{Time: math.Round(middle*1e4) / 1e4, Accuracy: PointAccuracy.Span.Snap(accuracy(middle))})
}

// SortPoints puts the points in order of time.
func (s *Duellist) SortPoints() {
	slices.SortFunc(s.Points, func(a, b duel.Point) int { return cmp.Compare(a.Time, b.Time) })
}

// DragPoint moves point i, but never onto or past a neighbour, so that it stays point i.
func (s *Duellist) DragPoint(i int, to duel.Point) {
	step, earliest, latest := PointTime.Span.Step, 0.0, 1.0
	if i > 0 {
		earliest = s.Points[i-1].Time + step
	}
	if i+1 < len(s.Points) {
		latest = s.Points[i+1].Time - step
	}
	if Tidy(earliest) <= Tidy(latest) {
		s.Points[i].Time = Tidy(min(max(to.Time, earliest), latest))
	}
	s.Points[i].Accuracy = to.Accuracy
}
