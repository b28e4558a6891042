package tower

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"ballast/solver"
	"ballast/solver/hexsim"
)

func near(a, b float64) bool { return scalar.EqualWithinAbsOrRel(a, b, 1e-6, 1e-6) }

func row(turrets, creeps int, shots float64) Row {
	r := standardRow()
	r.Turrets, r.Creeps, r.Shots = turrets, creeps, shots
	return r
}

func TestReferenceRows(t *testing.T) {
	for _, c := range readReference(t).Rows {
		r := row(c.Turrets, 0, c.Shots)
		for form, want := range c.Forms {
			if got, err := r.CreepsStopped(Form(form)); err != nil || !near(got, want) {
				t.Errorf("%+v, form %d: %v, %v; want %v", r, form, got, err, want)
			}
		}
		for rule, want := range c.Simulated {
			if got, err := r.Simulate(t.Context(), hexsim.Targeting(rule)); err != nil || got != want {
				t.Errorf("%+v, targeting %d: %v, %v; want %v", r, rule, got, err, want)
			}
		}
	}
}

func TestReferenceHealth(t *testing.T) {
	for _, w := range readReference(t).Plan {
		for form, want := range map[Form]int{Rounded: w.RoundedShots, Corrected: w.CorrectedShots} {
			if got, err := row(w.Turrets, w.Count, 0).ShotsStopped(form); err != nil || int(got+1e-9) != want {
				t.Errorf("%d turrets, %d creeps, form %d: %v, %v; want %d", w.Turrets, w.Count, form, got, err, want)
			}
		}
	}
}

func TestArticleFigures(t *testing.T) {
	pass, err := standardRow().Pass(10)
	if want := (Pass{4.0625, 8.125, 9, 81.25, 90}); err != nil || pass != want {
		t.Errorf("Pass = %+v, %v; want %+v", pass, err, want)
	}
	totals, err := Outline{RouteTiles: 43, Speed: 0.8, Waves: 20, WaveSeconds: 30, Creeps: 7, Turrets: 30, Price: 60, Coins: 180}.Totals()
	if want := (Totals{52.5, 600, 1800, 1620, 9}); err != nil || totals != want {
		t.Errorf("Totals = %+v, %v; want %+v", totals, err, want)
	}
	if got := standardPlan().Level.Turrets[0].DamagePerCoin(); !near(got, 20.0/60) {
		t.Errorf("damage per coin = %v", got)
	}
	for form := range Corrected + 1 {
		if got, err := standardRow().CriticalLength(form); err != nil || got != 8 {
			t.Errorf("form %d: critical length %v, %v; want 8", form, got, err)
		}
		// At exactly 400 HP, 40 turrets still stop any number.
		if got, err := row(40, 0, 40).CreepsStopped(form); err != nil || !math.IsInf(got, 1) {
			t.Errorf("form %d: %v, %v; want no limit", form, got, err)
		}
	}
	if got, err := row(8, 0, 8).Simulate(t.Context(), hexsim.First); err != nil || !math.IsInf(got, 1) {
		t.Errorf("the critical row stops %v, %v; want no limit", got, err)
	}
}

func TestSparseCreepsGetOnlyTheShotsOfOnePass(t *testing.T) {
	r := row(2, 0, 19) // two turrets fire 18 shots at a lone creep, however long the gap
	r.Gap = 60
	formula, err := r.CreepsStopped(Corrected)
	simulated, simErr := r.Simulate(t.Context(), hexsim.First)
	if formula != 0 || simulated != 0 || err != nil || simErr != nil {
		t.Errorf("stopped %v (%v) and in simulation %v (%v), want none", formula, err, simulated, simErr)
	}
	r.Shots = 18
	if simulated, err = r.Simulate(t.Context(), hexsim.First); err != nil || !math.IsInf(simulated, 1) {
		t.Errorf("with one shot less health, stopped %v, %v; want no limit", simulated, err)
	}
}

func TestTheThreeSolutionsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		form := Form(rapid.IntRange(0, 2).Draw(t, "form"))
		r := row(rapid.IntRange(1, 100).Draw(t, "turrets"), rapid.IntRange(1, 20).Draw(t, "creeps"), 0)
		r.Speed, r.Gap = rapid.Float64Range(0.3, 2).Draw(t, "speed"), rapid.Float64Range(0, 1).Draw(t, "gap")
		r.Shots, _ = r.ShotsStopped(form)
		if creeps, err := r.CreepsStopped(form); err != nil || !near(creeps, float64(r.Creeps)) {
			t.Fatalf("%+v stops %v, %v", r, creeps, err)
		}
		if turrets, err := r.TurretsNeeded(form); err != nil || !near(turrets, float64(r.Turrets)) {
			t.Fatalf("%+v needs %v, %v", r, turrets, err)
		}
	})
}

func TestCorrectedFormIsCautious(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := row(rapid.IntRange(0, 90).Draw(t, "turrets"), 0, float64(rapid.IntRange(1, 120).Draw(t, "shots")))
		formula, _ := r.CreepsStopped(Corrected)
		if simulated, err := r.Simulate(t.Context(), hexsim.First); err != nil || math.Floor(formula) > simulated {
			t.Fatalf("%+v: the formula says %v, the simulator %v, %v", r, formula, simulated, err)
		}
	})
}

func TestBadRows(t *testing.T) {
	for field, change := range map[string]func(*Row){
		"speed": func(r *Row) { r.Speed = 0 }, "rate": func(r *Row) { r.Rate = math.NaN() },
		"turrets": func(r *Row) { r.Turrets = 1e6 }, "shots": func(r *Row) { r.Shots = 0 },
	} {
		r := standardRow()
		change(&r)
		_, err := r.CreepsStopped(Article)
		if bad, ok := errors.AsType[*solver.RangeError](err); !ok || bad.Field != field {
			t.Errorf("bad %s: %v", field, err)
		}
	}
}

// standardRow returns the article's first wave and three basic turrets.
func standardRow() Row {
	return Row{Turrets: 3, Creeps: 7, Shots: 8, Speed: 0.8, Gap: 0.5, Rate: 2, Cover: 3.25}
}
