package tower

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// maxTries is the most games that the careful player plays of one level. It is
// enough for every habit with every choice among two upgrades.
const maxTries = 48

// playCarefully returns the best game among the careful player's tries, and stops
// at one without a leak. After each habit has had a game, those games are played
// again without an upgrade that they wanted, then without two, and so on. Doing
// without one that a game never wanted would only repeat that game.
func playCarefully(ctx context.Context, level *Level, careful Player) (Game, error) {
	tries := careful.tries(level)
	var best Game
	for i := 0; i < len(tries) && i < maxTries; i++ { // The list grows as it is read.
		b, err := newBuilder(level, tries[i])
		if err != nil {
			return Game{}, err
		}
		game, err := b.play(ctx, func(sofar Game) bool { return i > 0 && sofar.compare(best) > 0 }, nil)
		if err != nil {
			return Game{}, err
		}
		if i == 0 || game.compare(best) < 0 {
			best = game
			best.SecondTry = i > 0
		}
		if best.Leaks == 0 {
			break
		}
		for _, tier := range b.wanted {
			if next := tries[i].without(tier); !slices.ContainsFunc(tries, next.playsAs) {
				tries = append(tries, next)
			}
		}
	}
	return best, nil
}

// tries lists the players that a careful one starts with, its first try first.
func (p Player) tries(level *Level) []Player {
	careless := p
	careless.Style = Careless
	tries := []Player{p.firstTry(), careless}
	habits := otherHabits(tries[0].Habit.After, level.hasUpgrades(), level.Economy.Refund > 0)
	if level.hasUpgrades() {
		habits = slices.Insert(habits, 0, Habit{Upgrades: Never})
	}
	for _, habit := range habits {
		other := tries[0]
		other.Habit = habit
		tries = append(tries, other)
	}
	return tries
}

// playsAs reports whether two players with one build order play alike.
func (p Player) playsAs(other Player) bool {
	return p.Style == other.Style && p.Habit == other.Habit && slices.Equal(p.Without, other.Without)
}

// compare is below 0 if g is the better game: it is won or is lost later, or else
// it loses fewer lives, or else it has fewer leaks. A further round never makes a
// game better, so one that is already worse than another need not be finished.
func (g Game) compare(other Game) int {
	lasted := func(g Game) int { return cmp.Or(g.LostIn, math.MaxInt) }
	return cmp.Or(
		cmp.Compare(lasted(other), lasted(g)),
		cmp.Compare(g.livesLost, other.livesLost),
		cmp.Compare(g.Leaks, other.Leaks),
	)
}
