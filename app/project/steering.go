package project

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
)

// Sizing says how Balance measures a change.
type Sizing int

// The ways to measure a change.
const (
	ByRange  Sizing = iota // as a share of the stat's limits
	Relative               // as a ratio to the present value
)

// Sizings describes each Sizing.
var Sizings = []Choice{
	ByRange:  {"range", "As a share of the limits"},
	Relative: {"relative", "Relative to today’s value"},
}

// Direction says which way Balance may move a class.
type Direction int

// The directions.
const (
	BothWays Direction = iota
	BuffsOnly
	NerfsOnly
)

// Directions describes each Direction.
var Directions = []Choice{
	BothWays:  {"both", "Buffs and nerfs"},
	BuffsOnly: {"buffs", "Buffs only"},
	NerfsOnly: {"nerfs", "Nerfs only"},
}

// Steering narrows what Balance may propose, within the limits. The zero value narrows nothing.
type Steering struct {
	// Round keeps new values to round numbers.
	Round bool
	// Within, if above 0, is the share of its present value by which a number may move.
	Within    float64
	Direction Direction
	// Only and OnlyTag, if either is set, name the classes that may change.
	Only    []string
	OnlyTag string
	// NoClass is set once all that Only and OnlyTag named is gone, so that the other classes still stay as they are.
	NoClass bool
	// KeepOrder lets no class fall below one that it is above today, in any stat.
	KeepOrder bool
}

// WithinField describes [Steering.Within].
var WithinField = Field[Steering]{Quantity{
	Key: "within", Label: "Within", Help: "No number moves by more than this share of its present value.",
	Unit: Percent, Max: 100, Span: Limits{0, 1, 0.05},
}, func(s *Steering) *float64 { return &s.Within }}

// IsZero reports whether the steering narrows nothing.
func (s Steering) IsZero() bool {
	return !s.Round && s.Within == 0 && s.Direction == BothWays && !s.IsSelective() && !s.KeepOrder
}

// IsSelective reports whether only some classes may change.
func (s Steering) IsSelective() bool { return len(s.Only) > 0 || s.OnlyTag != "" || s.NoClass }

// Allows reports whether a class may change.
func (s Steering) Allows(c *Class) bool {
	return !s.IsSelective() || slices.Contains(s.Only, c.Name) || s.OnlyTag != "" && c.HasTag(s.OnlyTag)
}

// Toggle adds a class to those that may change, or takes it away.
func (s *Steering) Toggle(class string) {
	s.NoClass = false
	if i := slices.Index(s.Only, class); i < 0 {
		s.Only = append(s.Only, class)
	} else if s.Only = slices.Delete(s.Only, i, i+1); len(s.Only) == 0 {
		s.Only = nil
	}
}

// ToggleTag lets the classes that have a tag change, in place of any other tag, or takes that back.
func (s *Steering) ToggleTag(tag string) {
	if strings.EqualFold(tag, s.OnlyTag) {
		tag = ""
	}
	s.OnlyTag, s.NoClass = tag, false
}

// AllowAny lets every class change.
func (s *Steering) AllowAny() { s.Only, s.OnlyTag, s.NoClass = nil, "", false }

// Narrow returns the part of some limits that the steering leaves to a number whose value is v.
// helps is +1 if raising the number is a buff, −1 if it is a nerf, and 0 if it is neither.
// If nothing is left, the limits hold v alone.
func (s Steering) Narrow(q Quantity, l Limits, v float64, helps int) Limits {
	least, most := l.Min, l.Max
	if s.Within > 0 {
		least, most = max(least, v-math.Abs(v)*s.Within), min(most, v+math.Abs(v)*s.Within)
	}
	allowed := [...]int{BothWays: 0, BuffsOnly: helps, NerfsOnly: -helps}[s.Direction]
	if s.Direction != BothWays && allowed >= 0 {
		least = max(least, v)
	}
	if s.Direction != BothWays && allowed <= 0 {
		most = min(most, v)
	}
	origin, step := l.Min, l.Step
	if s.Round {
		origin, step = roundGrid(q, l, v)
	}
	if l.Min == l.Max || least == l.Min && most == l.Max && step == l.Step && origin == l.Min {
		return l
	}
	return stepsWithin(origin, step, least, most, v)
}

// roundGrid returns the round numbers near v, as one of them and their step. They are all
// on the steps of l. If those hold no round numbers, they are returned as they are.
func roundGrid(q Quantity, l Limits, v float64) (origin, step float64) {
	for _, round := range roundSteps {
		isFine := round <= max(math.Abs(v)/10, roundStep(q, v)) || q.Unit != Plain && round <= 0.05
		if round < l.Step {
			break
		}
		if isFine && isMultiple(round, l.Step) && isMultiple(l.Min, l.Step) {
			return 0, round
		}
	}
	return l.Min, l.Step
}

func (r *Roster) validateSteering(known func(class string) error) error {
	at := section("steer")
	for _, name := range r.Steering.Only {
		if name == "" {
			return at.fault("only", errors.New("must not hold an empty name"))
		}
		if err := known(name); err != nil {
			return at.fault("only", err)
		}
	}
	if r.Steering.OnlyTag == EveryClass {
		return at.fault("only_tag", errors.New("must be a tag; leave it out for every class"))
	}
	return cmp.Or(at.fault("within", WithinField.Check(r.Steering.Within)), at.fault("only_tag", r.checkGroup(r.Steering.OnlyTag)))
}
