package tower

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func winners(f Findings) (names []string) {
	for _, w := range f.Winners {
		names = append(names, strings.Join(w.Turrets, "+"))
	}
	return names
}

// checkReplays plays each attempt again through the public door.
func checkReplays(t *testing.T, level Level, f Findings) {
	t.Helper()
	for _, a := range append([]Attempt{f.Control}, f.Subsets...) {
		game := mustPlay(t, level, a.Player)
		if game.Won() != a.Won || !a.Won && game.LostIn != a.Survived+1 {
			t.Errorf("%v survived %d waves, but its replay is lost in wave %d", a.Turrets, a.Survived, game.LostIn)
		}
		for _, tower := range game.Rounds[len(game.Rounds)-1].Towers {
			if !slices.Contains(a.Turrets, tower.Turret.Name) {
				t.Errorf("%v built a %s", a.Turrets, tower.Turret.Name)
			}
		}
	}
}

func TestTenTurretLevelPasses(t *testing.T) {
	level := tenTurretLevel(t)
	f := mustVary(t, VarietyProblem{Level: level, Games: DefaultGames})
	if f.Verdict != NoneFound || len(f.Winners) > 0 || !f.Control.Won || len(f.Subsets) != 55 {
		t.Errorf("verdict %d, winners %v, control %+v, %d subsets", f.Verdict, winners(f), f.Control, len(f.Subsets))
	}
	checkReplays(t, level, f)
}

func TestOverpoweredMortarIsCaught(t *testing.T) {
	level := tenTurretLevel(t)
	level.Turrets[level.find("mortar")].Damage = 40
	f := mustVary(t, VarietyProblem{Level: level, Games: DefaultGames})
	if want := []string{"basic+mortar", "mortar+flak", "mortar+missile"}; f.Verdict != WinnerFound || !slices.Equal(winners(f), want) {
		t.Errorf("verdict %d, winners %v; want %v", f.Verdict, winners(f), want)
	}
	checkReplays(t, level, f)
}

// shortLevel is the first six waves with four kinds of turret.
func shortLevel(t *testing.T) Level {
	level := tenTurretLevel(t)
	level.Turrets, level.Waves = level.Turrets[:4], level.Waves[:6]
	return level
}

func TestALoneWinnerIsNotListedAgainInPairs(t *testing.T) {
	f := mustVary(t, VarietyProblem{Level: shortLevel(t), Games: 20})
	got := winners(f)
	if !slices.Contains(got, "basic") || slices.ContainsFunc(got, func(name string) bool { return strings.HasPrefix(name, "basic+") }) {
		t.Errorf("winners = %v, want basic by itself and in no pair", got)
	}
}

func TestImpossibleLevelIsInconclusive(t *testing.T) {
	level := shortLevel(t)
	level.Lives, level.Waves[1][0].Creep.HP = 1, 1e6
	done := 0.0
	f, err := Variety(t.Context(), VarietyProblem{Level: level, Games: 5}, func(share float64) {
		if share < done {
			t.Errorf("progress fell from %v to %v", done, share)
		}
		done = share
	})
	if err != nil || f.Verdict != Inconclusive || f.Control.Games != 1000 || f.Control.Survived != 1 || done != 1 {
		t.Errorf("verdict %d, control %+v, progress %v, %v", f.Verdict, f.Control, done, err)
	}
}

func TestFindingsDoNotDependOnTheCores(t *testing.T) {
	p := VarietyProblem{Level: shortLevel(t), Games: 30, Seed: 5}
	p.Level.Lives = 1
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := mustVary(t, p)
	runtime.GOMAXPROCS(4)
	if four := mustVary(t, p); !reflect.DeepEqual(one, four) {
		t.Errorf("one core found %+v\nand four %+v", one, four)
	}
}

func TestVarietyCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Variety(ctx, VarietyProblem{Level: tenTurretLevel(t), Games: MaxGames}, func(float64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}
