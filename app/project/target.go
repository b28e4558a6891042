package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// EveryClass is the group that holds every class, whatever its tags.
const EveryClass = "*"

// Target is a result that the designer wants. It may cover many matchups, and a class is never its own opponent.
type Target struct {
	// The target is about Class or, if that is empty, about each class in Group, which is a tag or [EveryClass].
	Class, Group string
	// The opponent is Against, or else the classes in AgainstGroup, or else all others.
	Against, AgainstGroup string
	// Each makes the target hold against every one of several opponents, and not on average.
	Each bool
	// Encounter, if set, takes the place of all the above: the target is about that encounter's party.
	Encounter string

	Measure          Measure
	Value, Tolerance float64
	// Band, if HasBand, takes the place of Value and Tolerance, which are then 0.
	Band    Band
	HasBand bool

	// At lists values of the game's variables. The target must hold at every combination of them.
	At Settings
	// IfPossible marks a wish, which Balance gives up if it cannot meet it along with the other targets.
	IfPossible bool
}

// Band is a range of results, with both ends included. An end that is left open is infinite.
type Band struct{ Min, Max float64 }

// Outside returns how far v lies over the band, or under it as a negative number. Within the band it is 0.
func (b Band) Outside(v float64) float64 {
	if b.Min <= v && v <= b.Max {
		return 0
	}
	return v - min(max(v, b.Min), b.Max)
}

// Aim returns the results that are exactly what is wanted: the band, or the value alone.
func (t Target) Aim() Band {
	if t.HasBand {
		return t.Band
	}
	return Band{t.Value, t.Value}
}

// Accepts returns the results that meet the target.
func (t Target) Accepts() Band {
	aim := t.Aim()
	return Band{Tidy(aim.Min - t.Tolerance), Tidy(aim.Max + t.Tolerance)}
}

// SetBand makes the target ask for any result within a band.
func (t *Target) SetBand(band Band) {
	t.Band, t.HasBand, t.Value, t.Tolerance = band, true, 0, 0
}

// SetValue makes the target ask for one value, give or take a tolerance.
func (t *Target) SetValue(value, tolerance float64) {
	t.Band, t.HasBand, t.Value, t.Tolerance = Band{}, false, value, tolerance
}

// Widened returns the target with a larger tolerance. A band takes it in at both ends, as far as is legal.
func (t Target) Widened(tolerance float64) Target {
	if t.Measure.IsToKill() && tolerance > 0 {
		step := math.Pow10(int(math.Floor(math.Log10(tolerance))) - 1)
		tolerance = step * math.Ceil(Tidy(tolerance/step)) // Two digits say enough of a time.
	}
	if !t.HasBand {
		t.Tolerance = min(Tidy(tolerance), t.Measure.Tolerance().Max)
		return t
	}
	q := Measures[t.Measure]
	if !math.IsInf(t.Band.Min, 0) {
		t.Band.Min = max(q.Min, Tidy(t.Band.Min-tolerance))
	}
	if !math.IsInf(t.Band.Max, 0) {
		t.Band.Max = min(q.Max, Tidy(t.Band.Max+tolerance))
	}
	return t
}

// Relative puts a distance from the target on one footing for every measure: seconds and
// attacks count as a share of what is asked for, and the rest as they are.
func (t Target) Relative(distance float64) float64 {
	if !t.Measure.IsToKill() {
		return distance
	}
	size := t.Aim().Max
	if math.IsInf(size, 1) {
		size = t.Aim().Min
	}
	return distance / max(size, 1e-9)
}

// IsPair reports whether the target names one class and one opponent.
func (t Target) IsPair() bool { return t.Class != "" && t.Against != "" }

// InGroup reports whether the class is in a group, which is a tag or [EveryClass].
func (c *Class) InGroup(group string) bool { return group == EveryClass || c.HasTag(group) }

// hasGroup reports whether some class, in play or not, is in a group.
func (r *Roster) hasGroup(group string) bool {
	return group == EveryClass || slices.ContainsFunc(r.Classes, func(c Class) bool { return c.HasTag(group) })
}

func (r *Roster) checkGroup(group string) error {
	if group == "" || r.hasGroup(group) {
		return nil
	}
	if tags := r.Tags(); len(tags) > 0 {
		return fmt.Errorf("is %q, but no class has that tag; the nearest tag is %q", group, Nearest(group, tags))
	}
	return fmt.Errorf("is %q, but no class has any tag; %q is every class", group, EveryClass)
}

func (r *Roster) validateTarget(at place, t *Target, known func(class string) error) error {
	switch {
	case t.Encounter != "":
		if err := r.validateEncounterTarget(at, t); err != nil {
			return err
		}
	case (t.Class == "") == (t.Group == ""):
		return at.fault("class", errors.New("or group must be given, but not both"))
	case t.Against != "" && t.AgainstGroup != "":
		return at.fault("against", errors.New("cannot stand beside against_group"))
	case t.IsPair() && t.Class == t.Against:
		return at.fault("against", errors.New("must be another class"))
	}
	return cmp.Or(
		at.fault("class", known(t.Class)),
		at.fault("against", known(t.Against)),
		at.fault("group", r.checkGroup(t.Group)),
		at.fault("against_group", r.checkGroup(t.AgainstGroup)),
		at.fault(Measures[t.Measure].Key, cmp.Or(t.checkAim(), r.checkCosts(t))),
		at.fault("tolerance", t.Measure.Tolerance().Check(t.Tolerance)),
		at.fault("at", r.checkSettings(t.At)),
	)
}

func (t *Target) checkAim() error {
	q := Measures[t.Measure]
	if !t.HasBand {
		return q.Check(t.Value)
	}
	openBelow, openAbove := math.IsInf(t.Band.Min, -1), math.IsInf(t.Band.Max, 1)
	if openBelow && openAbove {
		return errors.New("needs a min, a max or both")
	}
	if err := q.Check(t.Band.Min); err != nil && !openBelow {
		return fmt.Errorf("min %w", err)
	}
	if err := q.Check(t.Band.Max); err != nil && !openAbove {
		return fmt.Errorf("max %w", err)
	}
	if t.Band.Min > t.Band.Max {
		return fmt.Errorf("min (%s) must not be above max (%s)", q.Format(t.Band.Min), q.Format(t.Band.Max))
	}
	return nil
}

// checkCosts refuses a target for value that names a class without a cost. A group just leaves such classes out.
func (r *Roster) checkCosts(t *Target) error {
	if t.Measure != Edge {
		return nil
	}
	for _, name := range []string{t.Class, t.Against} {
		if i := Index(r.Classes, name); i >= 0 && r.Classes[i].Cost == 0 {
			return fmt.Errorf("is value for cost, but %s has no cost", name)
		}
	}
	if !slices.ContainsFunc(r.Classes, func(c Class) bool { return c.Cost > 0 }) {
		return errors.New("is value for cost, but no class has a cost")
	}
	return nil
}
