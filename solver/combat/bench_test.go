package combat

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// BenchmarkMatchup sets one exact matchup of 12 hits each against 10,000 simulated fights.
func BenchmarkMatchup(b *testing.B) {
	f := duel(NewUnit(120, 10, 0.7), NewUnit(120, 10, 0.65), First)
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			must(f.Odds())
		}
	})
	b.Run("baseline", func(b *testing.B) {
		random := rand.NewPCG(1, 2)
		lands := func(accuracy float64) bool { return float64(random.Uint64()>>11) < accuracy*(1<<53) }
		wins := 0
		for b.Loop() {
			for range 10_000 {
				for hpA, hpB := f.A.HP, f.B.HP; hpA > 0; {
					if lands(f.A.Accuracy) {
						hpB -= f.A.Damage
					}
					if hpB <= 0 {
						wins++
						break
					}
					if lands(f.B.Accuracy) {
						hpA -= f.B.Damage
					}
				}
			}
		}
		near(b, "the simulated win rate", float64(wins)/float64(b.N)/10_000, must(f.Odds()).Win, 0.02)
	})
}

func richFight(hp, damage float64) Fight {
	a, b := NewUnit(hp, damage, 0.8), NewUnit(hp, damage, 0.7)
	a.Dice, a.CritChance, a.Armour, a.Interval = []int{6, 6}, 0.15, 2, 3
	b.Dice, b.CritChance, b.Armour, b.Interval, b.Shots = []int{8}, 0.1, 1, 4, 2
	return duel(a, b, Coin)
}

func BenchmarkRichMatchup(b *testing.B) {
	for _, hp := range []float64{150, 5000} {
		for _, damage := range []float64{7, 7.35} {
			f := richFight(hp, damage)
			b.Run(fmt.Sprintf("hp-%g-damage-%g/ours", hp, damage), func(b *testing.B) {
				for b.Loop() {
					must(f.Odds())
				}
			})
		}
	}
}

func BenchmarkSquads(b *testing.B) {
	for _, units := range []int{5, 20, 100} {
		s := unitSquads{duel(NewUnit(100, 10, 0.7), NewUnit(100, 10, 0.7), First), units, units}
		b.Run(fmt.Sprintf("%d-a-side/ours", units), func(b *testing.B) {
			for b.Loop() {
				if must(s.Odds(b.Context(), nil)).Simulated {
					b.Fatal("simulated")
				}
			}
		})
	}
}

// BenchmarkLongMatchup has rolls with decimals and crits, which take about 900 hits.
func BenchmarkLongMatchup(b *testing.B) {
	u := NewUnit(5000, 1.37, 0.8)
	u.Dice, u.CritChance = []int{6}, 0.15
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			must(duel(u, u, Coin).Odds())
		}
	})
}
