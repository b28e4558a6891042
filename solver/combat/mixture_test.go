package combat

import (
	"context"
	"errors"
	"testing"
)

// Long fights with decimals and crits are worked out as a mixture, which the drawn
// fights are too short to reach.
func TestMixtureMatchesBruteForce(t *testing.T) {
	for name, change := range map[string]func(*Attack){
		"dice":              func(*Attack) {},
		"no dice":           func(a *Attack) { a.Attacker.Dice, a.Defender.HP = nil, 90 },
		"mostly crits":      func(a *Attack) { a.Attacker.CritChance, a.Attacker.CritMultiplier = 0.9, 1.2 },
		"a third fraction":  func(a *Attack) { a.Defender.Armour, a.Rules.MinDamage, a.Defender.HP = 1.9, 0.55, 80 },
		"crits that kill":   func(a *Attack) { a.Attacker.CritChance, a.Attacker.CritMultiplier = 0.001, 50 },
		"crits with gaps":   func(a *Attack) { a.Attacker.CritChance, a.Attacker.CritMultiplier = 0.01, 12 },
		"an exact last hit": func(a *Attack) { a.Attacker.Dice, a.Attacker.CritChance, a.Defender.HP = nil, 0.01, 65 },
	} {
		a := Attack{Attacker: NewUnit(1, 1.3, 1), Defender: NewUnit(160, 1, 1), Bonus: 1}
		a.Attacker.Dice, a.Attacker.CritChance = []int{3}, 0.15
		change(&a)
		if _, mixed := newTally(a.shot().wounds, a.toughness()).(*mixture); !mixed {
			t.Errorf("%s: not a mixture", name)
		}
		e, dealt := must(a.Kill()).endurance, everyShot(a)
		for hits, hp := 0, (target{int(a.Defender.HP * micro): 1}); len(hp) > 0; hits, hp = hits+1, hp.attacked(dealt, 1) {
			alive, left := hp.moments()
			near(t, name+": alive", e.outlives(hits), alive, exact)
			near(t, name+": share left", e.shareLeft(hits), left/a.Defender.HP, exact)
		}
	}
}

func TestKillIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	attack, _ := richFight(5000, 7.35).Attacks()
	if _, err := attack.KillContext(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// HP left, which is worked out another way, is the weighted difference of the two means.
func TestWinnerHPOfManyTotalsKeepsItsMean(t *testing.T) {
	f := richFight(1500, 7.37)
	a, b, err := f.WinnerHP()
	if err != nil || len(a.Points) > maxPoints {
		t.Fatalf("got %d points, %v", len(a.Points), err)
	}
	odds := must(f.Odds())
	near(t, "HP left", (odds.Win*mean(a.Points)-odds.Loss*mean(b.Points))/1500, must(f.HPLeft()), 1e-9)
}
