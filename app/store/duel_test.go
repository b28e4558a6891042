package store_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

func TestCurveAndDuelExamplesSaveAsTheyAre(t *testing.T) {
	for _, name := range []string{assets.CurveExample, assets.DuelExample} {
		p, data, err := store.OpenExample(name)
		if err != nil {
			t.Fatal(err)
		}
		if saved := store.Encode(p); string(saved) != string(data) {
			t.Errorf("%s is saved as\n%s", name, saved)
		}
	}
}

// duelWith is a file whose fourth line gives side a.
func duelWith(a string) []byte {
	return []byte("[[duel]]\nname = \"D\"\nb = { accuracy = \"t\" }\n" + a + "\n")
}

func TestEachWayToTypeAnAccuracy(t *testing.T) {
	for typed, atHalfTime := range map[string]float64{
		`a = { accuracy = "T^2" }`:                                      0.25,
		`a = { accuracy = 0.3 }`:                                        0.3,
		`a = { accuracy = "t", scale = 3 }`:                             1,
		`a.shape = "Linear"`:                                            0.5,
		`a = { shape = "power", start = 0.2, end = 1, exponent = 3 }`:   0.3,
		`a = { shape = "sigmoid", end = 0.8 }`:                          0.4,
		`a = { shape = "exponential", rate = 2 }`:                       (1 - math.Exp(-1)) / (1 - math.Exp(-2)),
		`a = { points = [[1, 0.9], [0, 0.1]] }`:                         0.5,
		"[duel.a]\npoints = [[0, 0.1], [0.5, 0.7]]\njoin = \"steps\"\n": 0.7,
	} {
		p, err := store.Decode("d.ballast", duelWith(typed))
		if err != nil {
			t.Errorf("%s: %v", typed, err)
			continue
		}
		if got := p.Duels[0].Sides[0].Accuracy()(0.5); math.Abs(got-atHalfTime) > 1e-12 {
			t.Errorf("%s gives %v at half-time, not %v", typed, got, atHalfTime)
		}
		if again, err := store.Decode("d.ballast", store.Encode(p)); err != nil || !reflect.DeepEqual(again.Duels, p.Duels) {
			t.Errorf("%s reopens as %v, %v", typed, again.Duels, err)
		}
	}
}

func TestBadSidesAreNamedWithTheirLine(t *testing.T) {
	for typed, want := range map[string]string{
		`a = { accuracy = "2*t" }`:                     `line 4: duel "D", a: accuracy must stay from 0 to 1, but leaves that range at t = 0.5 and is 2 at t = 1`,
		`a = { accuracy = "2t" }`:                      `line 4: duel "D", a: accuracy cannot be read at character 2`,
		`a = { accuracy = "sqrt(0.25-t)" }`:            `accuracy has no value at t = 0.25`,
		`a = { accuracy = "1/t" }`:                     `has no limit at t = 0`,
		`a = { accuracy = "t", bullets = 11 }`:         `line 4: duel "D", a: bullets must be from 1 to 10, not 11`,
		`a = { accuracy = "t", bullet = 2 }`:           `the nearest known key is bullets`,
		`a = { acuracy = "t" }`:                        `the nearest known key is accuracy`,
		`a = { accuracy = "t", name = "B" }`:           `name must differ from the other side's`,
		`a = { bullets = 2 }`:                          `line 4: duel "D", a: accuracy is missing`,
		`a = { shape = "power", accuracy = "t" }`:      `accuracy has no bearing on the shape "power"`,
		`a = { accuracy = "t", end = 0.5 }`:            `end has no bearing on the shape "formula"`,
		`a = { shape = "points" }`:                     `points is missing`,
		`a = { points = [0, 1] }`:                      `points must be a list of [time, accuracy] pairs`,
		`a = { points = [[0, 10], [1, 90]] }`:          `have an accuracy that must be from 0% to 100%, not 1000%`,
		`a = { points = [[0.5, 0.1], [0.5, 0.9]] }`:    `two are at 50%`,
		`a = { shape = "linear", end = 90 }`:           `end must be from 0% to 100%`,
		"a = { accuracy = \"t\" }\nticks = 2001":       `line 5: duel "D": ticks must be from 1 to 2000, not 2001`,
		"a = { accuracy = \"t\" }\nnoisy = \"please\"": `line 5: duel "D": noisy must be true or false`,
		``: `duel "D": a is missing`,
	} {
		if _, err := store.Decode("d.ballast", duelWith(typed)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %s", typed, err, want)
		}
	}
}

func TestANewShapeChangesOneLine(t *testing.T) {
	p, before, err := store.OpenExample(assets.DuelExample)
	if err != nil {
		t.Fatal(err)
	}
	p.Duels[0].Sides[0].Reshape(project.PointsShape)
	old, changed := strings.Split(string(before), "\n"), 0
	for i, line := range strings.Split(string(store.Encode(p)), "\n") {
		if i >= len(old) || line != old[i] {
			changed++
		}
	}
	if changed != 1 {
		t.Errorf("%d lines differ", changed)
	}
}

func FuzzDuelSide(f *testing.F) {
	f.Add(`accuracy = "min(1, t^2)", bullets = 2`)
	f.Add(`points = [[0, 0.1], [1, 1]], join = "curved", scale = 2`)
	f.Add(`shape = "sigmoid", steepness = 3, name = "N"`)
	f.Fuzz(func(t *testing.T, side string) {
		p, err := store.Decode("d.ballast", duelWith("a = { "+side+" }"))
		if err != nil {
			return
		}
		if chance := p.Duels[0].Sides[0].Accuracy()(0.5); !(chance >= 0 && chance <= 1) {
			t.Fatalf("the accuracy at half-time is %v", chance)
		}
		if again, err := store.Decode("d.ballast", store.Encode(p)); err != nil || !reflect.DeepEqual(again.Duels, p.Duels) {
			t.Fatalf("it reopens as %v, %v", again.Duels, err)
		}
	})
}
