package slideshow

import (
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/solver/duel"
)

// unit is one row of the design that has sliders: a class, a curve, a turret…
type unit struct {
	name string
	tool report.Tool
	// source is the one curve, duel or level that it belongs to, if it does.
	source  string
	changed bool
	dials   []dial // those that were changed come first
}

// dial is one number of a unit.
type dial struct {
	project.Quantity
	// get gives false for a design that does not have the unit, which set must not be given.
	get func(*project.Design) (float64, bool)
	set func(*project.Design, float64)
}

// number is a quantity of a row of type T, which the row may hold in another form.
type number[T any] struct {
	project.Quantity
	get func(*T) float64
	set func(*T, float64)
}

func numbersOf[T any](fields ...project.Field[T]) []number[T] {
	numbers := make([]number[T], len(fields))
	for i, f := range fields {
		get := func(row *T) float64 { return *f.Ref(row) }
		set := func(row *T, v float64) { *f.Ref(row) = v }
		numbers[i] = number[T]{f.Quantity, get, set}
	}
	return numbers
}

// bearsOn reports whether the unit's sliders move the slide.
func (u unit) bearsOn(slide review.Slide) bool {
	switch report.Tool(slide.Tool) {
	case review.Tool:
		return u.tool == report.Classes || slide.Finding != nil ||
			slices.Contains([]string{review.ChangesID, review.VerdictsID, review.NotesID}, slide.Block)
	case report.Encounters:
		return u.tool == report.Classes
	case u.tool:
		return u.source == "" || u.source == slide.Name
	}
	return false
}

func unitsOf(pair *review.Pair) (units []unit) {
	d := &pair.After.Design
	for i := range d.Classes {
		if c := &d.Classes[i]; !c.Benched {
			units = append(units, newUnit(pair, report.Classes, "class",
				func(d *project.Design) []project.Class { return d.Classes }, c.Name, numbersOf(classFields(d, c)...)))
		}
	}
	own := func(u unit) unit {
		u.source = u.name
		return u
	}
	for _, c := range d.Curves {
		units = append(units, own(newUnit(pair, report.Curves, "curve",
			func(d *project.Design) []project.Curve { return d.Curves }, c.Name, curveNumbers())))
	}
	for _, one := range d.Duels {
		for _, side := range project.Sides {
			u := own(newUnit(pair, report.Duels, "duel", func(d *project.Design) []project.Duel { return d.Duels },
				one.Name, numbersOf(sideFields(one, side)...)))
			u.name = one.SideName(side) + ", " + one.Name
			units = append(units, u)
		}
	}
	for _, t := range d.Turrets {
		units = append(units, newUnit(pair, report.Towers, "turret",
			func(d *project.Design) []project.Turret { return d.Turrets }, t.Name, numbersOf(project.TurretFields...)))
	}
	for _, c := range d.Creeps {
		units = append(units, newUnit(pair, report.Towers, "creep",
			func(d *project.Design) []project.Creep { return d.Creeps }, c.Name, numbersOf(project.CreepFields...)))
	}
	for _, l := range d.Levels {
		fields := project.LevelFields[2:] // A map is not resized in a meeting.
		units = append(units, own(newUnit(pair, report.Towers, "level",
			func(d *project.Design) []project.Level { return d.Levels }, l.Name, numbersOf(fields...))))
	}
	return units
}

// classFields is the stats that the roster uses, over the spans that they have on the Classes page.
func classFields(d *project.Design, c *project.Class) (fields []project.Field[project.Class]) {
	for _, stat := range d.UsedStats() {
		if !stat.IsBuiltIn() && !d.Reads(string(stat)) {
			continue // It is only a column of her sheet.
		}
		f := d.Field(stat)
		f.Span = d.SliderSpan(c, stat)
		fields = append(fields, f)
	}
	return fields
}

// curveNumbers has the flatness, as the page does, under the key by which a comparison tells of its change.
func curveNumbers() []number[project.Curve] {
	flatness := number[project.Curve]{project.Flatness, (*project.Curve).Flatness, (*project.Curve).SetFlatness}
	flatness.Key = project.KField.Key
	return append(numbersOf(project.ParticlesField, project.ExpectedHitsField, project.ExpectedDamageField), flatness)
}

func sideFields(d project.Duel, side duel.Side) (fields []project.Field[project.Duel]) {
	for _, f := range d.Sides[side].Fields() {
		q := f.Quantity
		q.Key = project.SideKey(side) + "." + q.Key
		ref := func(d *project.Duel) *float64 { return f.Ref(&d.Sides[side]) }
		fields = append(fields, project.Field[project.Duel]{Quantity: q, Ref: ref})
	}
	return fields
}

func newUnit[T project.Named](
	pair *review.Pair, tool report.Tool, kind string, rows func(*project.Design) []T, name string, numbers []number[T],
) unit {
	changed := pair.ChangedStats(kind, name)
	var first, rest []dial
	for _, n := range numbers {
		d := dial{Quantity: n.Quantity}
		d.get = func(design *project.Design) (float64, bool) {
			if i := project.Index(rows(design), name); i >= 0 {
				return n.get(&rows(design)[i]), true
			}
			return 0, false
		}
		d.set = func(design *project.Design, v float64) { n.set(&rows(design)[project.Index(rows(design), name)], v) }
		if v, found := d.get(&pair.After.Design); found {
			d.Span = d.SpanFor(v)
		}
		if v, found := d.get(&pair.Before.Design); found {
			d.Span = d.Holding(d.Span, v)
		}
		if slices.Contains(changed, n.Key) {
			first = append(first, d)
		} else {
			rest = append(rest, d)
		}
	}
	return unit{name: name, tool: tool, changed: len(first) > 0, dials: append(first, rest...)}
}
