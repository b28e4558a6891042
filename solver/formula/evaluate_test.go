package formula

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"ballast/solver/markov"

	"pgregory.net/rapid"
)

// world is one fall of every die that a random program has, and the value of its input x.
type world struct {
	faces []int // from 0
	x     float64
}

// drawn is a formula together with a plain Go function for it. NaN stands for a failure.
type drawn struct {
	text  string
	value func(world) float64
}

// randomProgram draws lines that name x and earlier lines. Each roll that is written has a die of its own.
type randomProgram struct {
	t     *rapid.T
	sides []int
	lines []drawn
}

const mostWorlds = 1500

func (p *randomProgram) die(sides int) (face func(world) float64, ok bool) {
	worlds := sides
	for _, other := range p.sides {
		worlds *= other
	}
	if worlds > mostWorlds {
		return nil, false
	}
	i := len(p.sides)
	p.sides = append(p.sides, sides)
	return func(w world) float64 { return float64(w.faces[i]) }, true
}

func (p *randomProgram) leaf() drawn {
	switch kind := rapid.IntRange(0, 5).Draw(p.t, "leaf"); {
	case kind == 0:
		return drawn{"x", func(w world) float64 { return w.x }}
	case kind <= 2 && len(p.lines) > 0:
		i := rapid.IntRange(0, len(p.lines)-1).Draw(p.t, "line")
		return drawn{fmt.Sprint("line", i), p.lines[i].value}
	case kind <= 4:
		sides := rapid.IntRange(2, 4).Draw(p.t, "sides")
		if face, ok := p.die(sides); ok {
			return drawn{fmt.Sprint("d", sides), func(w world) float64 { return face(w) + 1 }}
		}
	}
	number := float64(rapid.IntRange(-4, 8).Draw(p.t, "halves")) / 2
	return drawn{fmt.Sprintf("(%v)", number), func(world) float64 { return number }}
}

// strict gives NaN if either value is a failure.
func strict(f func(x, y float64) float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		if result := f(x, y); !math.IsNaN(x+y) && !math.IsInf(result, 0) {
			return result
		}
		return math.NaN()
	}
}

// Every value is a small multiple of a power of two, so plain arithmetic is exact.
var plainOperations = []struct {
	format string
	apply  func(x, y float64) float64
}{
	{"(%s + %s)", func(x, y float64) float64 { return x + y }},
	{"(%s - %s)", func(x, y float64) float64 { return x - y }},
	{"(%s * %s)", func(x, y float64) float64 { return x * y }},
	{"FLOOR(%s / %s)", func(x, y float64) float64 { return math.Floor(x / y) }},
	{"MOD(%s, %s)", func(x, y float64) float64 { return x - y*math.Floor(x/y) }},
	{"MIN(%s, %s)", math.Min},
	{"MAX(%s, %s)", math.Max},
	{"(%s < %s)", func(x, y float64) float64 { return truth(x < y) }},
	{"(%s >= %s)", func(x, y float64) float64 { return truth(x >= y) }},
	{"(%s = %s)", func(x, y float64) float64 { return truth(x == y) }},
	{"(ABS(%s) - ROUND(%s))", func(x, y float64) float64 { return math.Abs(x) - math.Round(y) }},
	{"CLAMP(%s + %s, 0, 3)", func(x, y float64) float64 { return min(max(x+y, 0), 3) }},
}

func (p *randomProgram) formula(depth int) drawn {
	if depth == 0 {
		return p.leaf()
	}
	a, b := p.formula(depth-1), p.formula(rapid.IntRange(0, depth-1).Draw(p.t, "depth"))
	either := func(condition func(world) float64, yes, no drawn) func(world) float64 {
		return func(w world) float64 {
			switch c := condition(w); {
			case math.IsNaN(c):
				return c
			case c != 0:
				return yes.value(w)
			}
			return no.value(w)
		}
	}
	kind := rapid.IntRange(0, len(plainOperations)+3).Draw(p.t, "operation") - len(plainOperations)
	if kind == 0 {
		c := p.leaf()
		return drawn{fmt.Sprintf("IF(%s, %s, %s)", a.text, b.text, c.text), either(a.value, b, c)}
	}
	if kind > 0 {
		if face, ok := p.die(4); ok {
			switch kind {
			case 1:
				return drawn{fmt.Sprintf("PICK(75%%, %s, 25%%, %s)", a.text, b.text), either(face, a, b)}
			case 2:
				lands := strict(func(chance, face float64) float64 { return truth(face < chance) })
				return drawn{fmt.Sprintf("CHANCE(FLOOR(%s) / 4)", a.text), func(w world) float64 { return lands(math.Floor(a.value(w)), face(w)) }}
			}
			text := fmt.Sprintf("(RANDBETWEEN(-1, 2) * %s)", a.text)
			return drawn{text, func(w world) float64 { return (face(w) - 1) * a.value(w) }}
		}
		kind = -1
	}
	op := plainOperations[kind+len(plainOperations)]
	return drawn{fmt.Sprintf(op.format, a.text, b.text), func(w world) float64 { return strict(op.apply)(a.value(w), b.value(w)) }}
}

func drawProgram(t *rapid.T) (p *randomProgram, program *Program, last *Expr) {
	p, program = &randomProgram{t: t}, NewProgram(nil)
	named := map[string]*Expr{"x": Input(0)}
	for i := range rapid.IntRange(1, 4).Draw(t, "lines") {
		line := p.formula(rapid.IntRange(0, 3).Draw(t, "depth"))
		t.Logf("line%d = %s", i, line.text)
		body, err := bindText(program, line.text, named)
		if err != nil {
			t.Fatal(err)
		}
		last = program.Line(body)
		p.lines, named[fmt.Sprint("line", i)] = append(p.lines, line), last
	}
	return p, program, last
}

func bindText(program *Program, text string, named map[string]*Expr) (*Expr, error) {
	node, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return program.Bind(node, "line", func(name Token) (*Expr, error) {
		if x := named[name.Text]; x != nil {
			return x, nil
		}
		return nil, name.fault("not known")
	})
}

// enumerate goes through every fall of the dice. It reports false if any makes the last line fail.
func (p *randomProgram) enumerate(x float64) (chances map[float64]float64, ok bool) {
	worlds := 1
	for _, sides := range p.sides {
		worlds *= sides
	}
	chances = map[float64]float64{}
	w := world{make([]int, len(p.sides)), x}
	for n := range worlds {
		for i, sides := range p.sides {
			w.faces[i], n = n%sides, n/sides
		}
		value := p.lines[len(p.lines)-1].value(w)
		if math.IsNaN(value) {
			return nil, false
		}
		chances[value] += 1 / float64(worlds)
	}
	return chances, true
}

func checkOutcomes(t *rapid.T, got []Outcome, want map[float64]float64) {
	if len(got) != len(want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	for _, outcome := range got {
		if math.Abs(outcome.Chance-want[outcome.Value]) > 1e-12 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

// checkOften runs a property on five times the usual number of programs, as they are quick.
func checkOften(t *testing.T, property func(*rapid.T)) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			property(t)
		}
	})
}

func TestOutcomesAreThoseOfEveryFallOfTheDice(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		p, program, last := drawProgram(t)
		e := program.NewEvaluator(1)
		for x := -1.0; x <= 2; x++ {
			e.Set(0, x)
			got, err := e.Outcomes(last)
			want, hasValue := p.enumerate(x)
			if _, named := errors.AsType[*LineError](err); named == hasValue {
				t.Fatalf("at x = %v the error is %v, and having a value is %v", x, err, hasValue)
			}
			checkOutcomes(t, got, want)
		}
	})
}

// perhapsOpen may take either end off some bounds, as those of a counter have none.
func perhapsOpen(t *rapid.T, b Bounds) Bounds {
	if rapid.Bool().Draw(t, "open below") {
		b.Min = math.Inf(-1)
	}
	if rapid.Bool().Draw(t, "open above") {
		b.Max = math.Inf(1)
	}
	return b
}

func TestNumbersWithoutBoundsMayCompareEitherWay(t *testing.T) {
	for _, sign := range []string{"<", "<=", ">", ">=", "=", "<>"} {
		program := NewProgram(nil)
		comparison, err := bindText(program, "x "+sign+" y", map[string]*Expr{"x": Input(0), "y": Input(1)})
		if err != nil {
			t.Fatal(err)
		}
		anyNumber := Bounds{Min: math.Inf(-1), Max: math.Inf(1)}
		if got := program.Analyse([]Bounds{anyNumber, anyNumber}).Of(comparison); got.Min != 0 || got.Max != 1 {
			t.Errorf("x %s y is proved to lie from %v to %v", sign, got.Min, got.Max)
		}
	}
}

func TestARunnerMeetsTheSameOutcomes(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		p, program, last := drawProgram(t)
		input := Changing{Bounds: perhapsOpen(t, Bounds{Min: -1, Max: 2}), Many: rapid.Bool().Draw(t, "many")}
		r := NewRunner(program.NewEvaluator(1), []Changing{input})
		event := r.NewEvent()
		term := event.Simplify(last)
		event.Finish(term)
		for x := -1.0; x <= 2; x++ {
			want, hasValue := p.enumerate(x)
			r.Set(0, x)
			got, err := everyRun(r, term)
			if (err == nil) != hasValue {
				t.Fatalf("at x = %v the error is %v, and having a value is %v", x, err, hasValue)
			}
			checkOutcomes(t, got, want)
		}
	})
}

// everyRun returns the outcomes of a term over all its rolls, or the first failure.
func everyRun(r *Runner, term *Term) (outcomes []Outcome, err error) {
	var luck markov.Luck
	for more := true; more; more = luck.Next() {
		r.Begin(&luck)
		value := r.Run(term)
		if r.Err() != nil {
			return nil, r.Err()
		}
		outcomes = append(outcomes, Outcome{value, luck.Weight()})
	}
	return Merged(outcomes), nil
}

func TestSimplifyingHidesNoFailure(t *testing.T) {
	for _, text := range []string{
		"MAX(0, LN(d2 - 1))", "0 * (1 / x)", "0 * MOD(1, x)", "SQRT(x - 1) >= 0", "0 * x^-1", "0 * (x - 1)^0.5", "0 * FLOOR(1, x)",
		"0 * CLAMP(1, 1, x)", "0 * DICE(1, x)", "0 * RANDBETWEEN(1, x)", "DICE(0, 1 / x)", "IF(1 / x, x, x)", "0 * IF(x, 1, 1 / 0)",
	} {
		program := NewProgram(nil)
		formula, err := bindText(program, text, map[string]*Expr{"x": Input(0)})
		if err != nil {
			t.Fatal(err)
		}
		r := NewRunner(program.NewEvaluator(1), []Changing{{Bounds: Bounds{Max: 5}}})
		if got, err := everyRun(r, r.NewEvent().Simplify(formula)); err == nil {
			t.Errorf("%s gives %v at x = 0", text, got)
		}
	}
}

func TestANegativePowerNearZeroHasNoUpperBound(t *testing.T) {
	program := NewProgram(nil)
	power, err := bindText(program, "(-x)^-1", map[string]*Expr{"x": Input(0)})
	if err != nil {
		t.Fatal(err)
	}
	if got := program.Analyse([]Bounds{{Min: -4}}).Of(power); got.Min != 0.25 || !math.IsInf(got.Max, 1) {
		t.Errorf("it is proved to lie from %v to %v", got.Min, got.Max)
	}
}

// A trend that is proved must show as stochastic dominance, and the bounds must hold every value.
func TestProvedTrendsAndBoundsHold(t *testing.T) {
	atMost := func(chances map[float64]float64, limit float64) (sum float64) {
		for value, chance := range chances {
			sum += chance * truth(value <= limit)
		}
		return sum
	}
	checkOften(t, func(t *rapid.T) {
		p, program, last := drawProgram(t)
		least := float64(rapid.IntRange(-3, 1).Draw(t, "least x"))
		proved := program.Analyse([]Bounds{perhapsOpen(t, Bounds{least, least + 3, Rises})}).Of(last)
		var before map[float64]float64
		for x := least; x <= least+3; x += 0.5 {
			now, hasValue := p.enumerate(x)
			if !hasValue {
				continue
			}
			if before == nil {
				before = now
			}
			for _, values := range []map[float64]float64{before, now} {
				for value := range values {
					fell, rose := atMost(now, value) > atMost(before, value)+1e-9, atMost(now, value) < atMost(before, value)-1e-9
					if value < proved.Min || value > proved.Max || fell && proved.Trend&Falls == 0 || rose && proved.Trend&Rises == 0 {
						t.Fatalf("%+v was proved, but x = %v gives %v after %v", proved, x, now, before)
					}
				}
			}
			before = now
		}
	})
}

func TestRollsByHand(t *testing.T) {
	for text, want := range map[string][]Outcome{
		"DICE(d2 - 1, 2)":      {{0, 0.5}, {1, 0.25}, {2, 0.25}},
		"2d2 - 2d2 > 0":        {{0, 11.0 / 16}, {1, 5.0 / 16}},
		"SUCCESSES(2, 10%)":    {{0, 0.81}, {1, 0.18}, {2, 0.01}},
		"SUCCESSES(3, 2)":      {{3, 1}},
		"0.1 * d2 + 0.2 = 0.3": {{0, 0.5}, {1, 0.5}},
	} {
		program := NewProgram(nil)
		x, err := bindText(program, text, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := program.NewEvaluator(0).Outcomes(x); fmt.Sprintf("%.9v", got) != fmt.Sprintf("%.9v", want) {
			t.Errorf("%s gives %v, %v; want %v", text, got, err, want)
		}
	}
}

func FuzzOutcomes(f *testing.F) {
	for _, function := range Functions {
		f.Add(strings.NewReplacer("a.", "", "b.", "").Replace(function.Example))
	}
	f.Add("IF(roll = 6, DICE(roll, x + 2), 1 / (roll - 6)) + PICK(50%, roll, 50%, d4)")
	f.Fuzz(func(t *testing.T, text string) {
		program := NewProgram([]Table{{Name: "Types", Rows: []string{"1"}, Columns: []string{"a"}, Cells: [][]float64{{2}}}})
		die, _ := bindText(program, "d6", nil)
		x, err := bindText(program, text, map[string]*Expr{"x": Input(0), "damage": Input(0), "roll": program.Line(die)})
		if err != nil {
			if _, placed := errors.AsType[*Error](err); !placed {
				t.Fatalf("%q: %v has no place", text, err)
			}
			return
		}
		outcomes, err := program.NewEvaluator(1).Outcomes(x)
		total := 0.0
		for _, outcome := range outcomes {
			total += outcome.Chance
		}
		if err == nil && math.Abs(total-1) > 1e-9 {
			t.Errorf("the chances of %q add up to %v", text, total)
		}
	})
}
