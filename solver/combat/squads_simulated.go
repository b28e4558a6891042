package combat

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"ballast/solver"
)

const (
	mostBattles    = 20_000
	fewestBattles  = 200
	simulatedShots = 50_000_000 // in all battles together
)

// sequence lists the sides in the order that they fire.
func (o Order) sequence() [2]int {
	if o == Second {
		return [2]int{1, 0}
	}
	return [2]int{0, 1}
}

// gun draws the damage of one side's shots.
type gun struct {
	shots  int
	lethal float64
	wounds []Point
	below  []float64 // the chance of each wound or a smaller one
}

func newGun(s *squad) gun {
	wounds, _ := s.strike.wounds()
	g := gun{shots: s.strike.Shots, lethal: s.strike.Toughness * (1 - noise), wounds: wounds}
	sum := 0.0
	for _, wound := range g.wounds {
		sum += wound.Chance * s.kill.chance
		g.below = append(g.below, sum)
	}
	return g
}

func (g *gun) fire(random *rand.Rand) (damage float64) {
	if i, _ := slices.BinarySearch(g.below, random.Float64()); i < len(g.wounds) {
		return g.wounds[i].Value
	}
	return 0
}

type simulation struct {
	*battle
	guns      [2]gun
	random    *rand.Rand
	shotsLeft int
}

// simulate fights until it has mostBattles, or has fired simulatedShots.
func (b *battle) simulate(ctx context.Context, progress solver.Progress) (SquadOdds, error) {
	s := simulation{b, [2]gun{newGun(&b.sides[0]), newGun(&b.sides[1])}, rand.New(rand.NewPCG(1, 2)), simulatedShots}
	orders := b.orders()
	var tally Odds
	battles := 0
	for battles < mostBattles && s.shotsLeft > 0 {
		if err := ctx.Err(); err != nil {
			return SquadOdds{}, err
		}
		for _, order := range orders {
			standing, finished := s.fight(order)
			if !finished {
				return SquadOdds{}, errTooLong
			}
			tally.add(standing[0] == 0, standing[1] == 0, 1)
			battles++
		}
		progress.Report(clamp(max(float64(battles)/mostBattles, 1-float64(s.shotsLeft)/simulatedShots)))
	}
	// One win and one loss are added, so that a clean sweep does not claim to be certain.
	win := (tally.Win + 1) / float64(battles+2)
	return SquadOdds{tally.normalised(), true, battles, math.Sqrt(win * (1 - win) / float64(battles))}, nil
}

// fight plays one battle, unless it is too long to be played fewestBattles times.
func (s *simulation) fight(order Order) (standing [2]int, finished bool) {
	standing = [2]int{s.sides[0].units, s.sides[1].units}
	var taken [2]float64 // by the unit under fire
	rounds, giveUp := s.start, s.shotsLeft-simulatedShots/fewestBattles
	for standing[0] > 0 && standing[1] > 0 {
		if s.shotsLeft < giveUp {
			return standing, false
		}
		now, firing := rounds.next(), standing
		for _, side := range order.sequence() {
			if !now.attacks[side] {
				continue
			}
			if order != Simultaneous {
				firing = standing
			}
			g, enemy := &s.guns[side], 1-side
			for shots := firing[side] * g.shots; shots > 0 && standing[enemy] > 0; shots-- {
				s.shotsLeft--
				if taken[enemy] += g.fire(s.random); taken[enemy] >= g.lethal {
					taken[enemy] = 0
					standing[enemy]--
				}
			}
		}
	}
	return standing, true
}
