package tower

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/hexsim"
)

// leaks sends a wave against the towers that met one round of a schedule.
func leaks(t testing.TB, s Schedule, round int, wave hexsim.Wave) int {
	board, err := hexsim.NewBoard(s.Level.Field, s.Careful.Rounds[round].Towers)
	if err != nil {
		t.Fatal(err)
	}
	result, err := board.Run(t.Context(), wave)
	if err != nil {
		t.Fatal(err)
	}
	return result.Leaks
}

// The limits are found again here by trying every health in turn.
func TestAFlatCurveIsFlat(t *testing.T) {
	stadium := tenTurretLevel(t)
	for name, p := range map[string]PlanProblem{
		"maze, health": shapedPlan(stadium, Health, 70), "maze, counts": shapedPlan(stadium, CountsAndGaps, 70),
		"road, health": shapedPlan(roadLevel(20), Health, 70), "road, counts": shapedPlan(roadLevel(20), CountsAndGaps, 70),
	} {
		if len(p.Level.Field.Roads) == 0 {
			p.Order, p.Total = readReference(t).WinningOrder, 1800
		}
		s := mustPlan(t, p)
		var off []int
		for i, wave := range s.Level.Waves {
			own := toughest(wave).Creep.HP
			limit := own
			for leaks(t, s, i, withHP(wave, limit+1+limit/200)) == 0 {
				limit += 1 + limit/200
			}
			if math.Abs(100*float64(own)/float64(limit)-70) > 5 {
				off = append(off, i+1)
			}
		}
		if purse := s.Waves[19].Purse; len(off) > 2 || s.Careful.Leaks > 0 || math.Abs(float64(purse)/float64(p.Total)-1) > 0.1 {
			t.Errorf("%s: waves %v are off the curve, %d leak, and the purse is %d of %d", name, off, s.Careful.Leaks, purse, p.Total)
		}
	}
}

func TestPlanningTwiceChangesNothingAndKeepsWhatItShould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := drawLevel(t)
		lever, percent := Lever(rapid.IntRange(0, 1).Draw(t, "lever")), float64(rapid.IntRange(40, 120).Draw(t, "percent"))
		once, err := Plan(t.Context(), shapedPlan(level, lever, percent), nil)
		if err != nil {
			t.Fatal(err)
		}
		twice, err := Plan(t.Context(), shapedPlan(once.Level, lever, percent), nil)
		if err != nil || !reflect.DeepEqual(once.Level.Waves, twice.Level.Waves) {
			t.Fatalf("%v became\n%v, %v", once.Level.Waves, twice.Level.Waves, err)
		}
		for i, wave := range once.Level.Waves {
			kept := slices.EqualFunc(wave, level.Waves[i], func(now, was hexsim.Group) bool {
				if lever == Health {
					return now.Count == was.Count && now.Gap == was.Gap && now.Start == was.Start
				}
				return now.Creep == was.Creep && now.Bounty == was.Bounty && now.Start == was.Start && now.Count > 0
			})
			if !kept {
				t.Fatalf("wave %d was %v and is %v", i+1, level.Waves[i], wave)
			}
		}
	})
}

func TestCountsKeepTheMix(t *testing.T) {
	for i, wave := range mustPlan(t, shapedPlan(roadLevel(12), CountsAndGaps, 80)).Level.Waves {
		if want := []int{0, 4, 0, 2}[i%4]; want > 0 && wave[0].Count != want*wave[1].Count {
			t.Errorf("wave %d has %d and %d, not %d to 1", i+1, wave[0].Count, wave[1].Count, want)
		}
	}
}

func TestABossThatIsTooToughKeepsItsEscort(t *testing.T) {
	level := roadLevel(2)
	level.Waves[1][1].Count, level.Waves[1][1].Creep.HP = 1, 50_000
	s := mustPlan(t, shapedPlan(level, CountsAndGaps, 70))
	if wave := s.Level.Waves[1]; wave[0].Count != 8 || wave[1].Count != 1 || s.Waves[1].Share <= 1 {
		t.Errorf("the wave is %v, at %v of its limit", wave, s.Waves[1].Share)
	}
}

// With one hit point each, and turrets that take one off, a wave at 70% should be
// stopped with a quarter more creeps in the same time, and not with three quarters more.
func TestFrailCreepsThatSplitGetAMargin(t *testing.T) {
	red := hexsim.Creep{Name: "Red", HP: 1, Speed: 2000, Lives: 1}
	blue := red
	blue.Name, blue.Traits = "Blue", &hexsim.Traits{Broods: []hexsim.Brood{{Creep: red, Count: 1, Bounty: 1}}}
	for _, creep := range []hexsim.Creep{red, blue} {
		level := Level{Field: plotField(), Turrets: []Turret{tier("Dart", 40, 1, 20)}, Coins: 120, Lives: 10}
		level.Waves = []hexsim.Wave{{{Creep: creep, Count: 20, Bounty: 1, Gap: 10}}}
		p := shapedPlan(level, CountsAndGaps, 70)
		p.Order = nil
		s := mustPlan(t, p)
		denser := func(times float64) hexsim.Wave {
			g := s.Level.Waves[0][0]
			g.Count, g.Gap = int(float64(g.Count)*times), g.Gap/hexsim.Time(times)
			return hexsim.Wave{g}
		}
		if leaks(t, s, 0, denser(1.25)) > 0 || leaks(t, s, 0, denser(1.75)) == 0 {
			t.Errorf("%s: %d at a gap of %v, said to be at %v", creep.Name, s.Waves[0].Count, s.Level.Waves[0][0].Gap, s.Waves[0].Share)
		}
	}
}

func TestDamagePerShot(t *testing.T) {
	cannon, bomb := tier("Cannon", 1, 70, 10).Turret, tier("Bomb", 1, 10, 20).Turret
	bomb.Splash, bomb.Air = 500, false
	for name, tt := range map[string]struct {
		turret hexsim.Turret
		group  hexsim.Group
		want   float64
	}{
		"overkill: 55 HP in one shot": {cannon, hexsim.Group{Creep: orc, Count: 3, Gap: 40}, 55},
		"splash on five, less armour": {bomb, hexsim.Group{Creep: orc, Count: 5}, 35},
		"out of reach":                {bomb, hexsim.Group{Creep: gargoyle, Count: 5}, 0},
	} {
		if got, err := DamagePerShot(t.Context(), tt.turret, tt.group); got != tt.want || err != nil {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, tt.want)
		}
	}
}

func TestAHugeWaveIsNeverSpreadBeyondWhatCanBePlayed(t *testing.T) {
	wave := hexsim.Wave{{Creep: goblin, Count: 9000, Gap: 1}, {Creep: orc, Count: 2, Gap: 2000}}
	for _, g := range sized(wave, 2, widestGap) {
		if lasts := g.Gap.Seconds() * float64(g.Count); lasts > 3600 {
			t.Errorf("%s would come for %v s", g.Creep.Name, lasts)
		}
	}
}

// Whichever waves are left to the planner, with a budget or without, a second plan gives the same waves and limits.
func TestWavesMixedByThePlannerStay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := shapedPlan(drawLevel(t), CountsAndGaps, float64(rapid.IntRange(40, 95).Draw(t, "percent")))
		p.Roster = []hexsim.Group{{Creep: orc, Bounty: 12}, {Creep: goblin, Bounty: 5}, {Creep: gargoyle, Bounty: 10}}
		p.Total *= rapid.IntRange(0, 1).Draw(t, "has a budget")
		for number := rapid.IntRange(1, p.Waves+1).Draw(t, "first new wave"); number <= p.Waves; number++ {
			delete(p.Shapes, number)
		}
		once, err := Plan(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		twice, err := Plan(t.Context(), *p.keeping(once.Level.Waves), nil)
		if err != nil || !reflect.DeepEqual(once.Level.Waves, twice.Level.Waves) || !reflect.DeepEqual(once.Waves, twice.Waves) {
			t.Fatalf("%v became\n%v, %v", once.Level.Waves, twice.Level.Waves, err)
		}
	})
}
