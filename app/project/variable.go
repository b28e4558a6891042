package project

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Variable is one number for the whole project, such as the level or the distance. Formulas read it by its key.
type Variable struct {
	Key   string
	Value float64
	// Range, if set, is what the variable's slider and charts cover.
	Range Limits
	// Limits, if set, let the solver choose the value.
	Limits Limits
}

// RowName returns the variable's key.
func (v Variable) RowName() string { return v.Key }

// Title is the key as a label: "Enemy level" for enemy_level.
func (v Variable) Title() string {
	letters := []rune(strings.ReplaceAll(v.Key, "_", " "))
	first := min(1, len(letters))
	return strings.ToUpper(string(letters[:first])) + string(letters[first:])
}

// Quantity describes the variable's values. Its span is the range, or else one around the value.
func (v Variable) Quantity() Quantity {
	q := Quantity{
		Key: v.Key, Label: v.Title(), Help: "One number for the whole game. Formulas read it as " + v.Key + ".",
		Min: -maxOwnNumber, Max: maxOwnNumber, Span: v.Range, Default: v.Value,
	}
	if q.Span.Min >= q.Span.Max {
		step := roundStep(q, v.Value)
		q.Span = Limits{Max: max(10*step, 2*math.Abs(v.Value)), Step: step}
	}
	q.Span = q.Holding(q.Span, v.Value)
	return q
}

// SetRange changes what the variable's slider covers. The value stays within it, and limits that were the range follow it.
func (v *Variable) SetRange(l Limits) {
	if v.Limits == v.Quantity().Span {
		v.Limits = l
	}
	v.Range, v.Value = l, min(max(v.Value, l.Min), l.Max)
}

// SetFree lets the solver choose the value within the variable's range, or stops it.
func (v *Variable) SetFree(free bool) {
	if v.Limits = (Limits{}); free {
		v.Limits = v.Quantity().Span
	}
}

// IsViewpoint reports whether the variable says where the designer is looking, as a level or
// a distance does, and is no number of her design: it has a range, and is not hers to tune.
func (v Variable) IsViewpoint() bool { return v.Range.IsSet() && !v.Limits.IsSet() }

// SeenLike returns the design with each viewpoint where another design has it, so that the two
// can be compared. It also lists the variables that it has moved, as they were.
func (d Design) SeenLike(other Design) (seen Design, moved []Variable) {
	d.Variables = slices.Clone(d.Variables)
	for _, now := range other.Variables {
		i := Index(d.Variables, now.Key)
		if i >= 0 && now.IsViewpoint() && d.Variables[i].IsViewpoint() && d.Variables[i].Value != now.Value {
			moved = append(moved, d.Variables[i])
			d.Variables[i].Value = now.Value
		}
	}
	return d, moved
}

// LimitsInForce is [Roster.LimitsOf] for a variable.
func (v Variable) LimitsInForce() Limits { return v.Quantity().Following(v.Limits, v.Value) }

func (v Variable) validate(at place) error {
	q := Variable{Key: v.Key}.Quantity()
	return cmp.Or(
		at.fault("value", q.Check(v.Value)),
		at.fault("range", q.CheckLimits(v.Range)),
		at.fault("limits", q.CheckLimits(v.Limits)),
	)
}

// VariableValues lists the variables' values, in order.
func (r *Roster) VariableValues() []float64 {
	values := make([]float64, len(r.Variables))
	for i, v := range r.Variables {
		values[i] = v.Value
	}
	return values
}

// SetVariable reads an assignment such as "level=30", and gives that variable the value.
func (r *Roster) SetVariable(assignment string) error {
	key, typed, found := strings.Cut(assignment, "=")
	if !found {
		return fmt.Errorf("%q must be a variable and its value, as in level=30", assignment)
	}
	i, err := Find("variable", r.Variables, key)
	if err != nil {
		return err
	}
	value, err := r.Variables[i].Quantity().Parse(typed)
	if err != nil {
		return fmt.Errorf("%s %w", r.Variables[i].Key, err)
	}
	r.Variables[i].Value = value
	return nil
}
