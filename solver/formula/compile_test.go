package formula

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"ballast/solver/seeded"

	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func ExampleCompile() {
	accuracy, _ := Compile("min(0.9, 1/2 + T^2)")
	fmt.Println(accuracy(0.5), accuracy(1))
	_, err := Compile("0.1 + 2t")
	fmt.Println(err)
	// Output:
	// 0.75 0.9
	// character 8: an operator is missing; to multiply, write 2*t
}

// valuesAtAQuarter are worked by hand for t = 0.25.
var valuesAtAQuarter = map[string]float64{
	"t": 0.25, "1": 1, "1/2": 0.5, ".5*t": 0.125, "1.*t": 0.25, "25E-2": 0.25, "010/100": 0.1,
	"1-t-t": 0.5, "1/2/t": 2, "1+2*t": 1.5, "+t": 0.25, "1--t": 1.25,
	"-t^2": -0.0625, "2^3^2": 512, "2^-1*t": 0.125, "t**2": 0.0625,
	"SQRT( T )": 0.5, "Exp(4*t)": math.E, "1/(1+exp(-10*(t-0.25)))": 0.5,
	"max(0,2*t-1)": 0, "min(1, 2*t, 0.4)": 0.4, "max(0.1,0.2,t)": 0.25,
	"step(t-0.25)": 1, "step(t-0.26)": 0, "step(t+0.05-0.1-0.2)": 1,
	"1\u00a0−\t2 × t ÷ 4\n": 0.875, "9999999999*9999999999*t/99999999980000000001": 0.25,
	"=IF(t < 0.5; 20%; 0,9)": 0.2, "max(0,5; t)": 0.5, "min(t; 0.5)": 0.25, "IF(t; MAX(1,2); 3)": 2,
	"0.1 + 0.2 = 0.3": 1, "FLOOR(0.29 * 100)": 29, "ROUND(-2.5)": -3, "ROUND(1.005, 2)": 1.01, "ROUND(7/2,0)": 4,
	"CEILING(0.07 * 100)": 7, "TRUNC(-1.9)": -1, "ROUNDUP(-1.1)": -2, "FLOOR(17, 5)": 15, "INT(-0.5)": -1,
	"MOD(-1, 3)": 2, "MOD(1, -3)": -2, "MOD(0.3, 0.1)": 0, "CLAMP(t, 0.5, 1)": 0.5, "ABS(-t)": 0.25, "LN(EXP(t))": 0.25,
	"AND(t, 2, TRUE)": 1, "AND(t, 0)": 0, "OR(FALSE, -3)": 1, "OR(0, 0)": 0, "NOT(t)": 0, "t <> 0.25": 0, "t ≥ 0.25": 1,
	"1/(t-t)": math.Inf(1), "step(sqrt(-t))": math.NaN(), "min(1, sqrt(-t))": math.NaN(),
}

func same(got, want float64) bool {
	return scalar.Same(got, want) || scalar.EqualWithinAbsOrRel(got, want, 1e-12, 1e-12)
}

func TestValues(t *testing.T) {
	for text, want := range valuesAtAQuarter {
		if f, err := Compile(text); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := f(0.25); !same(got, want) {
			t.Errorf("%q = %v, want %v", text, got, want)
		}
	}
}

var mistakes = []struct {
	text     string
	position int
	hint     string
}{
	{"  ", 1, "empty"},
	{"2t", 2, "2*t"},
	{"t(1-t)", 1, "t*("},
	{"2exp(t)", 2, "2*exp"},
	{"1 000", 3, "between 1 and 000"},
	{"0,5*t", 2, "write 0.5"},
	{"sqrt(0,5*t)", 7, "write 0.5"},
	{"min(t,0,5)", 8, "write 0.5"},
	{"t%2", 2, "MOD"},
	{"t//2", 3, `before "/"`},
	{"t/*2*/", 3, `before "*"`},
	{"0<t<1", 4, "chained"},
	{"t²", 2, `"²" cannot`},
	{"t*d6", 3, "time t alone"},
	{"ROUND(t*1,5)", 10, "unclear"},
	{`t="a`, 3, "closing quote"},
	{"2 × x", 5, `"x" is not known`},
	{"sin(t)", 1, `"sin" is not known`},
	{"1-e^-t", 3, "exp(x)"},
	{"0x10", 2, "operator is missing"},
	{"1..2", 1, "not a number"},
	{"1e999", 1, "not a number"},
	{"t+", 3, `after "+"`},
	{"exp t", 5, `followed by "("`},
	{"exp()", 5, "value is missing"},
	{"exp(t, 2)", 1, "only one"},
	{"1-min(t)", 3, "two or more"},
	{"min((t, 1), 1)", 7, "only between"},
	{"2*(1-(t)", 3, "never closed"},
	{"(t))", 4, `no "("`},
	{strings.Repeat("t+", maxAccuracyLength), maxAccuracyLength + 1, "at most"},
}

func TestMistakesArePlacedAndExplained(t *testing.T) {
	for _, want := range mistakes {
		_, err := Compile(want.text)
		if got, ok := errors.AsType[*Error](err); !ok || got.Position != want.position || !strings.Contains(got.Problem, want.hint) {
			t.Errorf("%.20q: got %v; want character %d and %q", want.text, err, want.position, want.hint)
		}
	}
}

func TestDeepestFormulasCompile(t *testing.T) {
	const depth = maxAccuracyLength/2 - 1
	for _, text := range []string{
		strings.Repeat("(", depth) + "t" + strings.Repeat(")", depth),
		strings.Repeat("--", depth) + "t",
		"t" + strings.Repeat("^1", depth),
	} {
		if f, err := Compile(text); err != nil || f(0.25) != 0.25 {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

// drawFormula builds a formula together with its value at t = 0.25.
func drawFormula(t *rapid.T, depth int) (string, float64) {
	if depth == 0 {
		value := float64(rapid.IntRange(0, 300).Draw(t, "hundredths")) / 100
		if rapid.Bool().Draw(t, "is t") {
			return "t", 0.25
		}
		return fmt.Sprint(value), value
	}
	left, x := drawFormula(t, depth-1)
	right, y := drawFormula(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	forms := []struct {
		format string
		value  float64
	}{
		{"(%s+%s)", x + y}, {"(-%s - %s)", -x - y}, {"(%s*%s)", x * y}, {"(%s/%s)", x / y},
		{"(%s^%s)", math.Pow(x, y)}, {"MIN(%s,%s)", min(x, y)}, {"max(exp(%s), sqrt(%s))", max(math.Exp(x), math.Sqrt(y))},
	}
	form := rapid.SampledFrom(forms).Draw(t, "form")
	return fmt.Sprintf(form.format, left, right), form.value
}

func TestRandomFormulas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, want := drawFormula(t, 4)
		if f, err := Compile(text); err != nil || !same(f(0.25), want) {
			t.Errorf("%q is not %v: %v", text, want, err)
		}
	})
}

func FuzzCompile(f *testing.F) {
	for text := range valuesAtAQuarter {
		f.Add(text)
	}
	for _, mistake := range mistakes {
		f.Add(mistake.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		compiled, err := Compile(text)
		if err != nil {
			if bad, ok := errors.AsType[*Error](err); !ok || bad.Position < 1 || bad.Position > utf8.RuneCountInString(text)+1 {
				t.Fatalf("%q: misplaced error %v", text, err)
			}
			return
		}
		if negated, err := Compile("-(" + text + ")"); err == nil && !same(negated(0.25), -compiled(0.25)) {
			t.Errorf("%q is %v, but %v when negated", text, compiled(0.25), negated(0.25))
		}
	})
}

// BenchmarkFormula's baseline is the same formula written in Go.
func BenchmarkFormula(b *testing.B) {
	ours, err := Compile("1/(1+exp(-10*(t-0.5)))")
	if err != nil {
		b.Fatal(err)
	}
	run := func(f func(float64) float64) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				f(0.25)
			}
		}
	}
	b.Run("ours", run(ours))
	b.Run("baseline", run(func(t float64) float64 { return 1 / (1 + math.Exp(-10*(t-0.5))) }))
}
