package tower

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"
)

// damageFix lets the damage of some turrets go from half to double.
func damageFix(level Level, games int, turrets ...string) FixProblem {
	p := FixProblem{Test: VarietyProblem{Level: level, Games: games}}
	for _, name := range turrets {
		damage := float64(level.Turrets[level.find(name)].Damage)
		p.Knobs = append(p.Knobs, Knob{Turrets: []string{name}, Value: damage, Min: float64(int(damage+1) / 2), Max: 2 * damage, Step: 1, Strengthens: 1})
	}
	p.LevelWith = func(values []float64) Level {
		changed := level
		changed.Turrets = slices.Clone(level.Turrets)
		for k, name := range turrets {
			changed.Turrets[level.find(name)].Damage = int(values[k])
		}
		return changed
	}
	return p
}

// strongMortar is a level of five turrets that can be won with a mortar and one other.
func strongMortar(t testing.TB) Level {
	level := tenTurretLevel(t)
	level.Turrets[level.find("mortar")].Damage = 40
	level.Turrets = slices.DeleteFunc(level.Turrets, func(t Turret) bool {
		return !slices.Contains([]string{"basic", "cannon", "mortar", "flak", "missile"}, t.Name)
	})
	return level
}

func TestFixFindsTheSmallestChangeThatPasses(t *testing.T) {
	p := damageFix(strongMortar(t), 30, "basic", "mortar", "missile")
	remedy, err := Fix(t.Context(), p, nil)
	if err != nil || !remedy.Solved || remedy.Before.Verdict != WinnerFound || remedy.Values[0] != 10 || remedy.Values[2] != 70 {
		t.Fatalf("got %v, solved %v, %v; want a change of the mortar alone", remedy.Values, remedy.Solved, err)
	}
	if got := mustVary(t, VarietyProblem{Level: p.LevelWith(remedy.Values), Games: 30}); got.Verdict != NoneFound {
		t.Errorf("with %v a fresh test finds %v", remedy.Values, winners(got))
	}
	// One point more must be beaten, though it may take a longer search to find how.
	stronger := []float64{10, remedy.Values[1] + 1, 70}
	if got := mustVary(t, VarietyProblem{Level: p.LevelWith(stronger), Games: 400}); got.Verdict != WinnerFound {
		t.Errorf("%v would have been enough", stronger)
	}
}

func TestFixWithNothingThatHelps(t *testing.T) {
	for name, turrets := range map[string][]string{"no knobs": nil, "a turret that the winners lack": {"cannon"}} {
		remedy, err := Fix(t.Context(), damageFix(strongMortar(t), 30, turrets...), nil)
		if err != nil || remedy.Solved || remedy.TimedOut || len(remedy.Before.Winners) == 0 {
			t.Errorf("%s: solved %v, timed out %v, %v", name, remedy.Solved, remedy.TimedOut, err)
		}
	}
}

func TestFixTellsATimeLimitFromBeingCancelled(t *testing.T) {
	p := damageFix(strongMortar(t), MaxGames, "mortar")
	p.TimeLimit = time.Millisecond
	if remedy, err := Fix(t.Context(), p, nil); err != nil || remedy.Solved || !remedy.TimedOut || remedy.Values[0] != 40 {
		t.Errorf("got %+v, %v", remedy, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fix(ctx, p, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
