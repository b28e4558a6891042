package combat

import (
	"errors"
	"math"
	"testing"

	"ballast/solver"
	"pgregory.net/rapid"
)

// with returns a changed copy of a unit.
func with(u Unit, change func(*Unit)) Unit {
	change(&u)
	return u
}

func TestFirstShotIsNotAStatEdge(t *testing.T) {
	u := NewUnit(100, 10, 0.8)
	o := must(outcomeOf(duel(u, u, First)))
	near(t, "first", o.Odds(First).Win, 0.58523, 5e-6)
	near(t, "coin", o.Odds(Coin).Win, 0.5, exact)
	near(t, "simultaneous", o.Odds(Simultaneous).Win, 0.41477, 5e-6)
	near(t, "draw", o.Odds(Simultaneous).Draw, 0.17046, 1e-5)
}

func TestBreakpoints(t *testing.T) {
	for hp, want := range map[float64]float64{100: 0.58523, 101: 0.37895, 110: 0.37895, 111: 0.21204} {
		near(t, "win", must(duel(NewUnit(100, 10, 0.8), NewUnit(hp, 10, 0.8), First).Odds()).Win, want, 5e-6)
	}
}

func TestNearlyCertainIsNotCertain(t *testing.T) {
	near(t, "win", must(duel(NewUnit(1, 1, 0.9999), NewUnit(1, 1, 1), First).Odds()).Win, 0.9999, exact)
}

func TestCertaintiesAreExact(t *testing.T) {
	dicey := with(NewUnit(100, 0.1, 1), func(u *Unit) { u.Dice, u.CritChance = []int{3, 7}, 0.3 })
	armoured := with(NewUnit(100, 5, 0.8), func(u *Unit) { u.Armour = 5 })
	tenths := with(NewUnit(1, 1, 1), func(u *Unit) { u.Interval = 0.1 })
	late := with(NewUnit(4, 1, 1), func(u *Unit) { u.Delay = 0.3 })
	for name, c := range map[string]struct {
		a, b Unit
		want Outcome
	}{
		"both armoured":       {armoured, armoured, Outcome{Stalemate: 1}},
		"both blind":          {NewUnit(9, 5, 0), NewUnit(9, 5, 0), Outcome{Stalemate: 1}},
		"only one can hurt":   {with(dicey, func(u *Unit) { u.Armour = 5 }), armoured, Outcome{Ahead: 1}},
		"5,000 sure hits":     {NewUnit(5001, 1, 1), NewUnit(5000, 1, 0.999), Outcome{Ahead: 1}},
		"5,000 sure each":     {NewUnit(5000, 1, 1), NewUnit(5000, 1, 1), Outcome{Tied: 1}},
		"dice that must do":   {dicey, NewUnit(20, 7, 0.9), Outcome{Ahead: 1}},
		"3 × 0.1 s are 0.3 s": {tenths, late, Outcome{Tied: 1}},
		"all is evaded":       {NewUnit(9, 5, 1), with(dicey, func(u *Unit) { u.Evasion = 1 }), Outcome{Behind: 1}},
	} {
		if got := must(outcomeOf(duel(c.a, c.b, Coin))); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestHitsToKill(t *testing.T) {
	tenth, eleven := 0.1, 1.1 // variables, so that the arithmetic is in floats
	for name, c := range map[string]struct {
		damage, bonus, hp, armour float64
		rules                     Rules
		want                      float64
	}{
		"a bonus of 1.15":       {100, 1.15, 230, 0, Rules{}, 2},
		"a hair more HP":        {100, 1.15, 230.000001, 0, Rules{}, 3},
		"two bonuses":           {100, eleven * eleven, 242, 0, Rules{}, 2},
		"HP from steps":         {0.3, 1, tenth + 2*tenth, 0, Rules{}, 1},
		"large and close":       {999999.1, 1, 1, 999999, Rules{}, 10},
		"armour just enough":    {tenth + 2*tenth, 1, 1, 0.3, Rules{}, math.Inf(1)},
		"armour does not heal":  {5, 1, 30, 8, Rules{}, math.Inf(1)},
		"a floor":               {5, 1, 30, 8, Rules{MinDamage: 1}, 30},
		"a bonus on the floor":  {-5, 2, 30, 0, Rules{MinDamage: 1}, 15},
		"negative armour":       {5, 1, 30, -1, Rules{}, 5},
		"armour that divides":   {13, 1, 100, 5, Rules{ArmourScale: 0.06}, 10},
		"a floor when dividing": {13, 1, 100, 500, Rules{ArmourScale: 0.06, MinDamage: 2}, 50},
		"immune":                {5, 0, 30, 0, Rules{MinDamage: 1}, math.Inf(1)},
	} {
		defender := with(NewUnit(c.hp, 0, 0), func(u *Unit) { u.Armour = c.armour })
		if got, fixed, err := hitsToKillOf(Attack{NewUnit(1, c.damage, 0.5), defender, c.bonus, c.rules}); got != c.want || !fixed || err != nil {
			t.Errorf("%s: got %v, %v, %v; want %v", name, got, fixed, err, c.want)
		}
	}
}

func TestRollsAreNotAverages(t *testing.T) {
	a := Attack{Attacker: with(NewUnit(1, 0, 1), func(u *Unit) { u.Dice = []int{10} }), Defender: NewUnit(8, 0, 0), Bonus: 1}
	hits := hitsOf(a)
	near(t, "the first value", hits.Points[0].Value, 1, 0)
	near(t, "one-hit kill", hits.Points[0].Chance, 0.3, exact)
	near(t, "mean", hits.Mean(), math.Pow(1.1, 7), exact)
}

func TestKillThatNeverComes(t *testing.T) {
	k := killOf(Attack{Attacker: NewUnit(1, 5, 0), Defender: NewUnit(8, 0, 0), Bonus: 1})
	if !math.IsInf(k.meanSeconds(), 1) || !math.IsInf(must(k.seconds(t.Context())).Mean(), 1) || must(k.seconds(t.Context())).Points != nil {
		t.Errorf("got %v and %v", k.meanSeconds(), must(k.seconds(t.Context())))
	}
}

// The general sum must agree with the closed form, even where it has no table.
func TestLongRaces(t *testing.T) {
	for _, f := range []Fight{
		duel(NewUnit(3600, 1, 0.7), NewUnit(5000, 1, 0.5), First),
		duel(NewUnit(3, 1, 0.0001), NewUnit(2, 1, 0.0002), First),
		duel(NewUnit(20_000, 1, 0.0001), NewUnit(2, 1, 0.9), First),
	} {
		want := must(f.Odds())
		f.B.Delay = 0.5 // which is to fire second
		bout := must(f.Bout())
		if _, plain := bout.Plain(); plain {
			t.Fatal("the fight is still plain")
		}
		near(t, "win", must(f.Odds()).Win, want.Win, exact)
		byA, _ := f.Attacks()
		seconds := must(killOf(byA).seconds(t.Context()))
		near(t, "mean seconds", seconds.Mean(), f.B.HP/f.A.Accuracy-1, 1e-8)
		near(t, "mean of the points", mean(seconds.Points)/seconds.Mean(), 1, 1e-4)
		if len(seconds.Points) > maxPoints {
			t.Errorf("%d points", len(seconds.Points))
		}
	}
}

func TestSeries(t *testing.T) {
	u := NewUnit(100, 10, 0.7)
	s := must(seriesOf(duel(u, u, First), 1e-4))
	near(t, "round 10", s.PartialSums[9], math.Pow(0.7, 10), exact)
	near(t, "its bound", s.TailBounds[9], math.Pow(1-math.Pow(0.7, 10), 2), exact)
	near(t, "round 15", s.PartialSums[14], 0.5119, 5e-5)

	s = must(seriesOf(duel(with(u, func(u *Unit) { u.Interval = 2 }), with(u, func(u *Unit) { u.Interval = 3 }), First), 1e-4))
	for round, want := range []float64{0, 2, 3, 4, 6, 8} {
		near(t, "seconds", s.Seconds[round], want, 0)
	}

	u.Accuracy = 0.0001
	if s = must(seriesOf(duel(u, u, Coin), 1e-4)); !s.Truncated || len(s.Seconds) != maxRounds {
		t.Errorf("a very long series has %d rounds", len(s.Seconds))
	}
	if _, err := seriesOf(duel(u, u, Coin), 0); err == nil {
		t.Error("an epsilon of 0 was accepted")
	}
}

func TestHPLeftByOrder(t *testing.T) {
	// A kills with its third shot, so B fires two or three.
	for order, want := range map[Order]float64{First: 0.8, Second: 0.7, Simultaneous: 0.7, Coin: 0.75} {
		near(t, "hp left", must(hpLeftOf(duel(NewUnit(100, 10, 1), NewUnit(30, 10, 1), order))), want, exact)
	}
	near(t, "stalemate", must(hpLeftOf(duel(NewUnit(9, 1, 0), NewUnit(5, 1, 0), Coin))), 0, 0)
	near(t, "helpless", must(hpLeftOf(duel(NewUnit(9, 1, 0), NewUnit(5, 1, 0.1), Coin))), -1, 0)
}

func TestWinnerHPIsPooled(t *testing.T) {
	u := with(NewUnit(2000, 20.37, 0.8), func(u *Unit) { u.Dice, u.CritChance = []int{20}, 0.2 })
	a, b, err := winnerHPOf(duel(u, u, Coin))
	if err != nil || len(a.Points) > maxPoints || len(a.Points) < 1000 {
		t.Fatalf("%d points, %v", len(a.Points), err)
	}
	near(t, "the pooled mean", mean(a.Points), a.Mean(), 1e-8)
	near(t, "the mirror's mean", b.Mean(), a.Mean(), 1e-8)
}

func TestPlainFightDoesNotAllocate(t *testing.T) {
	f := duel(with(NewUnit(120, 10.5, 0.7), func(u *Unit) { u.Armour, u.Evasion = 2, 0.5 }), NewUnit(120, 10, 0.6), Coin)
	bout := must(f.Bout())
	if p, ok := bout.Plain(); !ok || p != (Plain{12, 15, 0.7, 0.3}) {
		t.Errorf("plain = %+v, %v", p, ok)
	}
	var engine Engine
	bothWays := func() {
		must(f.Odds())
		must(engine.Outcome(t.Context(), must(f.Bout())))
	}
	if allocations := testing.AllocsPerRun(10, bothWays); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestRefusals(t *testing.T) {
	u := NewUnit(100, 10, 0.5)
	for field, change := range map[string]func(*Fight){
		"hp":         func(f *Fight) { f.A.HP = 0 },
		"damage":     func(f *Fight) { f.B.Damage = math.NaN() },
		"accuracy":   func(f *Fight) { f.A.Accuracy = 70 },
		"interval":   func(f *Fight) { f.B.Interval = 0 },
		"shots":      func(f *Fight) { f.B.Shots = 0 },
		"dice":       func(f *Fight) { f.A.Dice = []int{0} },
		"curve":      func(f *Fight) { f.A.Curve = []float64{0, math.Inf(1)} },
		"bonus":      func(f *Fight) { f.BonusB = -1 },
		"order":      func(f *Fight) { f.Rules.Order = 9 },
		"min_damage": func(f *Fight) { f.Rules.MinDamage = -1 },
	} {
		f := duel(u, u, Coin)
		change(&f)
		var outOfRange *solver.RangeError
		if _, err := f.Odds(); !errors.As(err, &outOfRange) || outOfRange.Field != field {
			t.Errorf("%s: %v", field, err)
		}
	}
	for name, c := range map[string]struct {
		change func(*Fight)
		want   error
	}{
		"dividing by 0":   {func(f *Fight) { f.A.Armour, f.Rules.ArmourScale = -10, 0.1 }, errArmourScale},
		"too many dice":   {func(f *Fight) { f.A.Dice = []int{9999, 9999} }, ErrTooLarge},
		"too many hits":   {func(f *Fight) { f.A.Damage, f.B.HP = 0.001, 1e6 }, ErrTooLarge},
		"too many totals": {func(f *Fight) { f.A.Dice, f.B.HP = []int{1000}, 1e6 }, ErrTooLarge},
	} {
		f := duel(u, u, Coin)
		c.change(&f)
		if _, err := f.Odds(); !errors.Is(err, c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBetterStatsNeverHurt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawFight(t)
		before := must(f.Odds())
		rapid.SampledFrom([]func(*Unit){
			func(u *Unit) { u.HP += 1.5 },
			func(u *Unit) { u.Damage += 0.3 },
			func(u *Unit) { u.Armour++ },
			func(u *Unit) { u.Shots++ },
			func(u *Unit) { u.Interval *= 0.7 },
			func(u *Unit) { u.Accuracy = (1 + u.Accuracy) / 2 },
		}).Draw(t, "change")(&f.A)
		if after := must(f.Odds()); after.Win < before.Win-exact {
			t.Errorf("the win chance fell from %v to %v", before.Win, after.Win)
		}
	})
}
