package balance

import (
	"maps"
	"slices"

	"ballast/solver/combat"
)

// Game is the rules that turn two classes into a fight. Its methods are called
// from several goroutines at once, and must neither change nor keep their arguments.
type Game interface {
	// Bout returns the fight of class a, as side A, against class b. It may read
	// the stats of those two, the bonuses between them and the variables, and
	// nothing else of v. With a and b exchanged it must give the same bout, swapped.
	//
	// An error at today's values fails the call of Check, QuickFix or Solve, unless
	// it wraps [combat.ErrTooLarge]. At other values it only makes the fight
	// unknown, which meets no target and rules out any proof that needs it.
	Bout(v *Values, a, b int) (combat.Bout, error)

	// Trend says how a number bears on attacker's strike at defender, for one
	// measure, with all numbers anywhere within their ranges. The sign is +1 if
	// raising it never makes that strike worse for the attacker, −1 if it never
	// makes it better, and 0 if it makes no difference. Better means a kill that
	// comes no later and, for HPLeft, also no smaller a share of the defender's HP
	// taken at any instant. For Attacks, it means a kill in no more attacks. Edge is never asked.
	//
	// If that is not proved, the sign is a guess that only steers the search, and
	// 0 means that the direction is unknown. To return 0, false is always right.
	Trend(r *Ranges, n Number, attacker, defender int, measure Measure) (sign int, proved bool)
}

// Kind says what sort of thing a [Number] is.
type Kind int

// The kinds of number.
const (
	ClassStat Kind = iota
	BonusMultiplier
	GameVariable
)

// Number names one number of a [Problem].
type Number struct {
	Kind  Kind
	Index int  // of the class, the bonus or the variable
	Stat  Stat // for a ClassStat
}

// Values holds a value for every number of a [Problem].
type Values struct {
	Units     []combat.Unit // by class
	Stats     [][]float64   // by class: the designer's own stats
	Costs     []float64     // by class; nil if the problem has none
	Variables []float64

	multipliers []float64      // by bonus
	bonusesOn   map[pair][]int // the bonuses that match an attacker and a defender
}

type pair struct{ a, b int }

// Values returns a copy of today's values.
func (p Problem) Values() *Values {
	v := &Values{Units: p.Units, Stats: p.Stats, Costs: p.Costs, bonusesOn: map[pair][]int{}}
	for _, variable := range p.Variables {
		v.Variables = append(v.Variables, variable.Value)
	}
	for i, bonus := range p.Bonuses {
		v.multipliers = append(v.multipliers, bonus.Multiplier)
		for _, a := range bonus.Attackers {
			for _, b := range bonus.Defenders {
				if !v.Applies(i, a, b) {
					v.bonusesOn[pair{a, b}] = append(v.bonusesOn[pair{a, b}], i)
				}
			}
		}
	}
	return v.clone()
}

func (v *Values) clone() *Values {
	return &Values{
		Units: slices.Clone(v.Units), Stats: cloneRows(v.Stats), Costs: slices.Clone(v.Costs),
		Variables: slices.Clone(v.Variables), multipliers: slices.Clone(v.multipliers), bonusesOn: v.bonusesOn,
	}
}

func (v *Values) cost(class int) float64 {
	if v.Costs == nil {
		return 0
	}
	return v.Costs[class]
}

func cloneRows(rows [][]float64) [][]float64 {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i] = slices.Clone(rows[i])
	}
	return rows
}

// Bonus is the product of the bonuses that attacker has on defender.
func (v *Values) Bonus(attacker, defender int) float64 {
	product := 1.0
	if len(v.multipliers) > 0 {
		for _, bonus := range v.bonusesOn[pair{attacker, defender}] {
			product *= v.multipliers[bonus]
		}
	}
	return product
}

// Applies reports whether a bonus, by its index, is one that attacker has on defender.
func (v *Values) Applies(bonus, attacker, defender int) bool {
	return slices.Contains(v.bonusesOn[pair{attacker, defender}], bonus)
}

// Of returns the value of a number.
func (v *Values) Of(n Number) float64 {
	switch index, own := n.Stat.Own(); {
	case n.Kind == BonusMultiplier:
		return v.multipliers[n.Index]
	case n.Kind == GameVariable:
		return v.Variables[n.Index]
	case own:
		return v.Stats[n.Index][index]
	case n.Stat == Cost:
		return v.cost(n.Index)
	}
	return n.Stat.of(&v.Units[n.Index])
}

func (v *Values) set(n Number, value float64) {
	switch index, own := n.Stat.Own(); {
	case n.Kind == BonusMultiplier:
		v.multipliers[n.Index] = value
	case n.Kind == GameVariable:
		v.Variables[n.Index] = value
	case own:
		v.Stats[n.Index][index] = value
	case n.Stat == Cost:
		v.Costs[n.Index] = value
	default:
		n.Stat.set(&v.Units[n.Index], value)
	}
}

// Range bounds the values that a number may take in one search.
type Range struct {
	Min, Max float64
	Whole    bool // all of them are whole numbers
}

// Ranges holds a [Range] for every number of a [Problem].
type Ranges struct {
	Today  *Values
	moving map[Number]Range
}

// at returns the ranges with some variables held at one value each.
func (r *Ranges) at(held []VariableValues) Ranges {
	if len(held) == 0 {
		return *r
	}
	narrowed := Ranges{r.Today.clone(), maps.Clone(r.moving)}
	for _, h := range held {
		narrowed.Today.Variables[h.Variable] = h.Values[0]
		delete(narrowed.moving, Number{Kind: GameVariable, Index: h.Variable})
	}
	return narrowed
}

// Of returns the range of a number. If it cannot move, that is today's value alone.
func (r *Ranges) Of(n Number) Range {
	if moving, ok := r.moving[n]; ok {
		return moving
	}
	x := r.Today.Of(n)
	return Range{x, x, x == float64(int64(x))}
}

// Bonus returns the range of [Values.Bonus].
func (r *Ranges) Bonus(attacker, defender int) Range {
	product := Range{1, 1, true}
	for _, bonus := range r.Today.bonusesOn[pair{attacker, defender}] {
		factor := r.Of(Number{Kind: BonusMultiplier, Index: bonus})
		product = Range{product.Min * factor.Min, product.Max * factor.Max, product.Whole && factor.Whole}
	}
	return product
}
