package towers_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report/towers"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/tower"
)

func TestTheStadiumIsFlatAtSeventyPerCent(t *testing.T) {
	for lever := range project.Levers {
		p := example(t)
		l := &p.Levels[0]
		l.Plan.Lever, l.Plan.Difficulty = tower.Lever(lever), []project.Knot{{Wave: 1, Share: 0.7}}
		planned := plan(t, p)
		off := slices.DeleteFunc(planned.Schedule.Waves, func(w towers.ScheduledWave) bool {
			return math.Abs(float64(w.HP)/float64(w.Limit)-0.7) <= 0.05
		})
		l.Waves = planned.Waves
		if len(off) > 2 || !plan(t, p).InUse {
			t.Errorf("%s: these are off the curve, or a second plan differs: %+v", project.Levers[lever].Key, off)
		}
	}
}

func TestALeakUnderTheLimitIsExplained(t *testing.T) {
	p := article()
	l := &p.Levels[0]
	// The first wave cannot be stopped, and takes with it the 600 coins that the second needs.
	l.Waves = []project.Wave{
		{Groups: []project.Group{{Creep: "Grunt", Count: 1, HP: 9000, Bounty: 600}}},
		{Groups: []project.Group{{Creep: "Grunt", Count: 7, HP: 200, Gap: 0.5}}},
	}
	r, err := towers.Check(t.Context(), levelOf(t, p))
	if err != nil {
		t.Fatal(err)
	}
	strength := block(t, r.Report, towers.StrengthID)
	spots := strength.Chart.Spots
	if !strings.Contains(strength.Caption, "Wave 2 leaks under the line") || len(spots) != 1 || spots[0].X != 2 || spots[0].Label != "600 coins short" {
		t.Errorf("the chart says %q, and marks %v", strength.Caption, spots)
	}
}

func TestSplashSuitsASwarm(t *testing.T) {
	p := example(t)
	r, err := towers.Units(t.Context(), levelOf(t, p))
	if err != nil {
		t.Fatal(err)
	}
	cells := block(t, r, towers.AfterArmourID).Chart.Heat.Cells
	rating := func(turret, creep string) float64 {
		return cells[project.Index(p.Creeps, creep)][project.Index(p.Turrets, turret)].Value
	}
	// For like money on the map, Mortars stop a swarm of which Rapids let two thirds through.
	if rating("Mortar", "Swarm") <= rating("Rapid", "Swarm") || rating("Mortar", "Boss") >= rating("Rapid", "Boss") {
		t.Errorf("the ratings are %v", cells)
	}
}

// oneShot returns a level that buys three turrets, each of which fires once a wave. Each of three creeps
// has 350 HP and takes fourfold damage from one turret, so that at 100 damage it takes one of each to win.
func oneShot(damage ...float64) project.Project {
	p := article()
	p.Turrets, p.Creeps, p.Levels[0].Lives = nil, nil, 1
	for i, name := range []string{"Sling", "Bow", "Cannon"} {
		turret, creep := project.NewTurret(name), project.NewCreep("Prey of "+name)
		turret.Damage, turret.Reload, turret.Range, turret.AttackType = damage[i], 100, 5, name
		creep.HP, creep.ArmourType = 350, name
		p.Turrets, p.Creeps = append(p.Turrets, turret), append(p.Creeps, creep)
		p.Bonuses = append(p.Bonuses, project.Bonus{AttackType: name, ArmourType: name, Multiplier: 4})
		p.Levels[0].Waves = append(p.Levels[0].Waves, project.Wave{Groups: []project.Group{{Creep: creep.Name, Count: 1}}})
	}
	return p
}

// freeOnly locks every stat but one.
func freeOnly(p project.Project, key project.Stat) project.Project {
	for i := range p.Turrets {
		p.Turrets[i].LockAll(true)
		p.Turrets[i].Locked.Set(key, false)
	}
	return p
}

func TestFixItFindsTheChangeThatArithmeticGives(t *testing.T) {
	family := oneShot(100, 100, 160)
	family.Turrets[2].Price = 59
	family.Turrets[family.AddTier(2)] = family.Turrets[2]
	family.Turrets[3].Name, family.Turrets[3].Price, family.Turrets[3].UpgradesTo = "Cannon 2", 60, nil
	for name, tt := range map[string]struct {
		project project.Project
		want    []towers.Change
	}{
		// Three Cannons deal under 350 from 116 down, and the steps are 5.
		"too strong": {oneShot(100, 100, 160), []towers.Change{{Turret: "Cannon", Stat: "damage", Before: 160, After: 115}}},
		// Fourfold, with 100 from each of the others, reaches 350 from 37.5 up.
		"too weak to win": {oneShot(100, 100, 30), []towers.Change{{Turret: "Cannon", Stat: "damage", Before: 30, After: 38}}},
		"a whole family": {family, []towers.Change{
			{Turret: "Cannon", Stat: "damage", Before: 160, After: 115}, {Turret: "Cannon 2", Stat: "damage", Before: 160, After: 115},
		}},
	} {
		r, err := towers.FixIt(t.Context(), levelOf(t, freeOnly(tt.project, "damage")), defence.FixSettings{Games: 30})
		if err != nil || r.Result.Status != towers.Solved || !slices.Equal(r.Result.Changes, tt.want) {
			t.Errorf("%s: %s with %v, %v; want %v", name, r.Result.Status, r.Result.Changes, err, tt.want)
		}
	}
}

func TestAFixThatSinksTheBuildOrderIsNotGoodNews(t *testing.T) {
	p := freeOnly(oneShot(100, 100, 160), "damage")
	p.Levels[0].Plan.Order = []string{"Cannon"} // Three deal 480, and after the fix 345.
	r, err := towers.FixIt(t.Context(), levelOf(t, p), defence.FixSettings{Games: 30})
	if err != nil || r.Result.Status != towers.Solved || !r.Verdict.Tone.IsTrouble() || !strings.Contains(r.Verdict.Detail, "loses in wave 1") {
		t.Errorf("got %+v, %v", r.Verdict, err)
	}
}

func TestTheAdviceNamesWhatTheWinnersHaveInCommon(t *testing.T) {
	for want, damage := range map[string][]float64{
		"Weaken Cannon, or": {100, 100, 160}, "no turret in common": {100, 160, 160},
	} {
		r, err := towers.VarietyTest(t.Context(), levelOf(t, oneShot(damage...)), 30, nil)
		if err != nil || !strings.Contains(r.Verdict.Detail, want) {
			t.Errorf("with damage %v: %q, %v", damage, r.Verdict.Detail, err)
		}
	}
}

func crossroads(t testing.TB) project.Project {
	p, _, err := store.OpenExample(assets.RoadExample)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
