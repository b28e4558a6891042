package towers_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report/towers"
	"ballast/solver/hexsim"
)

// game is some turrets and creeps as a designer would import them, with every amount times a scale.
type game struct {
	project.Project
	scale float64
}

func (g *game) turret(name string, price, damage, reload, reach, splash float64, upgrades ...string) {
	t := project.NewTurret(name)
	t.Price, t.Damage, t.Reload, t.Range, t.Splash, t.UpgradesTo = price*g.scale, damage*g.scale, reload, reach, splash, upgrades
	g.Turrets = append(g.Turrets, t)
}

func (g *game) creep(name string, hp, speed, bounty float64, splitsInto ...string) {
	c := project.NewCreep(name)
	c.HP, c.Speed, c.Bounty, c.SplitsInto, c.SplitCount = hp*g.scale, speed, bounty*g.scale, splitsInto, 1
	g.Creeps = append(g.Creeps, c)
}

// onRoads adds a level with two roads, and every default.
func (g *game) onRoads() project.Project {
	g.AddLevel()
	road := func(places ...int) (road hexsim.Road) {
		for i := 0; i < len(places); i += 2 {
			road = append(road, hexsim.Tile{Column: places[i], Row: places[i+1]})
		}
		return road
	}
	g.Levels[0].Grid = hexsim.Square
	g.Levels[0].Paths = []hexsim.Road{road(0, 1, 10, 1, 10, 3, 2, 3, 2, 5, 13, 5), road(13, 1, 10, 1, 10, 3, 2, 3, 2, 5, 13, 5)}
	return g.Project
}

func castleGame(scale float64) project.Project {
	g := game{scale: scale}
	g.turret("Archer", 70, 5, 0.8, 2.5, 0, "Marksman")
	g.turret("Marksman", 180, 9, 0.6, 2.8, 0)
	g.turret("Mage", 100, 13, 1.5, 2.4, 0, "Wizard")
	g.turret("Wizard", 260, 33, 1.5, 2.6, 0)
	g.turret("Bombard", 125, 12, 3, 2.6, 1)
	g.creep("Ogre", 800, 0.6, 50)
	g.creep("Goblin", 20, 1.2, 3)
	g.creep("Orc", 80, 0.8, 9)
	g.creep("Wolf", 35, 2, 5)
	g.creep("Shaman", 100, 1, 15)
	return g.onRoads()
}

func balloonGame(scale float64) project.Project {
	g := game{scale: scale}
	g.turret("Dart", 200, 1, 0.95, 2, 0)
	g.turret("Tack", 280, 1, 1.4, 1.4, 0.8)
	g.turret("Sniper", 350, 2, 1.6, 20, 0)
	g.turret("Super", 2500, 1, 0.06, 3, 0)
	g.creep("Red", 1, 1.5, 1)
	g.creep("Blue", 1, 2.1, 1, "Red")
	g.creep("Green", 1, 2.7, 1, "Blue")
	g.creep("Yellow", 1, 4.8, 1, "Green")
	return g.onRoads()
}

// offCurve lists the waves that are over 5 points from the usual curve, which runs from 70% to 95%.
func offCurve(s towers.Schedule) (numbers []int) {
	for i, w := range s.Waves {
		if math.Abs(100*w.Difficulty-float64(70+25*i/19)) > 5 {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func TestTheDefaultPlanSuitsADesignersOwnGame(t *testing.T) {
	for name, p := range map[string]project.Project{
		"castle": castleGame(1), "castle ×100": castleGame(100), "balloons": balloonGame(1), "balloons ×100": balloonGame(100),
	} {
		planned := plan(t, p)
		creeps, roads, mixed := map[string]bool{}, map[int]bool{}, 0
		for _, wave := range planned.Waves {
			mixed += len(wave.Groups) - 1
			for _, g := range wave.Groups {
				creeps[g.Creep], roads[g.Path] = true, true
				if g.HP != 0 || g.Bounty != 0 || g.Count > 150 {
					t.Errorf("%s: a group is %+v", name, g)
				}
			}
		}
		if off := offCurve(planned.Schedule); len(off) > 2 || planned.Schedule.Careful.Leaks > 0 {
			t.Errorf("%s: waves %v are off the curve, and the game is %+v", name, off, planned.Schedule.Careful)
		}
		if len(creeps) != len(p.Creeps) || len(roads) != 2 || mixed < 12 {
			t.Errorf("%s: %d waves are mixed, of %v, on roads %v", name, mixed, creeps, roads)
		}
		p.Levels[0].Waves = planned.Waves
		if again := plan(t, p); !again.InUse || !reflect.DeepEqual(again.Schedule, planned.Schedule) {
			t.Errorf("%s: a second plan differs", name)
		}
	}
}

func TestEarlierWavesPayForOneThatIsTooTough(t *testing.T) {
	p := castleGame(1)
	l := &p.Levels[0]
	for _, creep := range []string{"Goblin", "Goblin", "Goblin", "Goblin", "Goblin", "Ogre"} {
		l.Waves = append(l.Waves, project.Wave{Groups: []project.Group{{Creep: creep, Count: 3, Gap: 1}}})
	}
	l.Plan.Waves, l.Plan.Difficulty = 6, []project.Knot{{Wave: 1, Share: 0.8}}
	planned := plan(t, p)
	if l.Waves = planned.Waves; planned.Schedule.Careful.Leaks > 0 || !plan(t, p).InUse {
		t.Errorf("the plan leaks, or a second one differs: %+v", planned.Schedule)
	}
}

func TestTheCrossroadsFollowsItsCurveAndBudget(t *testing.T) {
	p := crossroads(t)
	s := plan(t, p).Schedule
	if purse := float64(s.Waves[19].Purse); len(offCurve(s)) > 0 || math.Abs(purse/p.Levels[0].Plan.Total-1) > 0.05 {
		t.Errorf("waves %v are off the curve, and the purse is %v", offCurve(s), purse)
	}
}

func TestAMissedBudgetIsInTheVerdict(t *testing.T) {
	p := crossroads(t)
	p.Levels[0].Plan.Total = 1000 // The starting coins and the bonuses alone come to more.
	r, err := towers.Plan(t.Context(), levelOf(t, p), nil)
	if err != nil {
		t.Fatal(err)
	}
	if v := r.Verdict; !v.Tone.IsTrouble() || !strings.Contains(v.Detail, "% over the budget of 1,000") {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestCoinsThatBuyNoTurretAreInTheVerdict(t *testing.T) {
	p := castleGame(100)
	p.Levels[0].Coins = 180
	r, err := towers.Plan(t.Context(), levelOf(t, p), nil)
	if err != nil || !strings.Contains(r.Verdict.Detail, "raise the starting coins, now 180") {
		t.Errorf("got %+v, %v", r.Verdict, err)
	}
}
