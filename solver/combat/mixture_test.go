package combat

import (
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
		strike := must(a.Strike())
		wounds, _ := strike.wounds()
		if _, mixed := newTally(wounds, strike.Toughness).(*mixture); !mixed {
			t.Errorf("%s: not a mixture", name)
		}
		e, dealt := killOf(a).endurance, everyShot(a)
		for hits, hp := 0, (target{int(a.Defender.HP * micro): 1}); len(hp) > 0; hits, hp = hits+1, hp.attacked(dealt, 1) {
			alive, left := hp.moments()
			near(t, name+": alive", e.outlives(hits), alive, exact)
			near(t, name+": share left", e.shareLeft(hits), left/a.Defender.HP, exact)
		}
	}
}

// HP left, which is worked out another way, is the weighted difference of the two means.
func TestWinnerHPOfManyTotalsKeepsItsMean(t *testing.T) {
	f := richFight(1500, 7.37)
	a, b, err := winnerHPOf(f)
	if err != nil || len(a.Points) > maxPoints {
		t.Fatalf("got %d points, %v", len(a.Points), err)
	}
	odds := must(f.Odds())
	near(t, "HP left", (odds.Win*mean(a.Points)-odds.Loss*mean(b.Points))/1500, must(hpLeftOf(f)), 1e-9)
}
