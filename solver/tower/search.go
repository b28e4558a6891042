package tower

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// orderLength is the number of purchases in a build order before it repeats.
const orderLength = 36

// search climbs towards a player that wins with some families of turret.
type search struct {
	level        *Level
	families     []Family
	games        int
	seed, stream uint64
}

// trial is one game of a search, played until it is won or lost.
type trial struct {
	player                        Player
	turns                         int      // of the build order, taken
	bought                        []string // the turrets that it built or upgraded to
	wanted                        []string // the tiers that it upgraded to or saved for
	survived, livesLost, leakedHP int
}

func (t trial) noWorseThan(other trial) bool {
	return cmp.Or(t.survived-other.survived, other.livesLost-t.livesLost, other.leakedHP-t.leakedHP) >= 0
}

// kinds returns the names of the search's families.
func (s search) kinds() []string {
	names := make([]string, len(s.families))
	for i, f := range s.families {
		names[i] = f.Name
	}
	return names
}

// upgrades reports whether any of the search's families has a second tier.
func (s search) upgrades() bool {
	return slices.ContainsFunc(s.families, func(f Family) bool { return len(f.Tiers) > 1 })
}

// run plays the openings, then changes the best player a little at a time and
// keeps whatever is no worse. It tells count of each game played or spared.
func (s search) run(ctx context.Context, count func(games int)) (Attempt, error) {
	random := rand.New(rand.NewPCG(s.seed, s.stream))
	openings := s.openings()
	best, played := trial{survived: -1}, 0
	for ; played < s.games && best.survived < len(s.level.Waves); played++ {
		var player Player
		if played < len(openings) {
			player = openings[played]
		} else {
			player = s.vary(best, random)
		}
		t, err := tryLevel(ctx, s.level, player)
		if err != nil {
			return Attempt{}, err
		}
		if t.noWorseThan(best) {
			best = t
		}
		count(1)
	}
	count(s.games - played)
	return Attempt{
		Turrets: s.kinds(), Player: best.player, Won: best.survived == len(s.level.Waves),
		Survived: best.survived, LivesLost: best.livesLost, Games: played,
	}, nil
}

// openings returns the players to start from: each opening order, with each habit.
func (s search) openings() []Player {
	ways := []Habit{{}}
	if s.upgrades() {
		ways[0] = Habit{Upgrades: Spending, After: len(s.families)}
	}
	ways = append(ways, otherHabits(len(s.families), s.upgrades(), s.level.Economy.Refund > 0)...)
	var players []Player
	for _, habit := range ways {
		for _, order := range s.openingOrders() {
			players = append(players, Player{Style: Greedy, Order: order, Habit: habit})
		}
	}
	return players
}

// openingOrders returns each family alone; all in turn, from each family; and for
// a pair, two or three of one to each of the other.
func (s search) openingOrders() [][]string {
	var orders [][]string
	add := func(pattern ...string) {
		orders = append(orders, slices.Repeat(pattern, orderLength)[:max(orderLength, len(pattern))])
	}
	kinds := s.kinds()
	for _, kind := range kinds {
		add(kind)
	}
	if len(kinds) == 1 {
		return orders
	}
	for i := range kinds {
		add(slices.Concat(kinds[i:], kinds[:i])...)
	}
	if len(kinds) == 2 {
		a, b := kinds[0], kinds[1]
		add(a, a, b)
		add(b, b, a)
		add(a, a, a, b)
		add(b, b, b, a)
	}
	return orders
}

// vary returns a trial's player with another build order or, one time in four
// where there are upgrades, with another way of choosing them.
func (s search) vary(t trial, random *rand.Rand) Player {
	if s.upgrades() && (len(s.families) == 1 || random.IntN(4) == 0) {
		return t.otherUpgrades(random)
	}
	// A change beyond the turn that the game reached would only repeat the game.
	player, kinds := t.player, s.kinds()
	player.Order = slices.Clone(player.Order)
	for range 1 + random.IntN(3) {
		i := random.IntN(min(t.turns+1, len(player.Order)))
		other := slices.Index(kinds, t.player.Order[i]) + 1 + random.IntN(len(kinds)-1)
		player.Order[i] = kinds[other%len(kinds)]
	}
	return player
}

// otherUpgrades returns the trial's player with a new habit, or without a tier
// that it wanted, which sends it down another branch, or with all tiers again.
func (t trial) otherUpgrades(random *rand.Rand) Player {
	player := t.player
	switch choice := random.IntN(4); {
	case choice == 0 && len(t.wanted) > 0:
		return player.without(t.wanted[random.IntN(len(t.wanted))])
	case choice == 1 && len(player.Without) > 0:
		player.Without = nil
	default:
		player.Habit.Upgrades = []Upgrading{Spending, Saving, Always}[random.IntN(3)]
		player.Habit.After = 1 + random.IntN(t.turns+1)
	}
	return player
}

// tryLevel has a player that is not careful play until it has won or lost.
func tryLevel(ctx context.Context, level *Level, player Player) (trial, error) {
	b, err := newBuilder(level, player)
	if err != nil {
		return trial{}, err
	}
	t := trial{player: player}
	for i := range level.Waves {
		result, err := b.defend(ctx, i)
		if err != nil {
			return trial{}, err
		}
		t.livesLost += result.LivesLost
		t.leakedHP += result.LeakedHP
		if t.livesLost >= level.Lives {
			break
		}
		t.survived++
	}
	t.turns, t.bought, t.wanted = b.turn, b.bought, b.wanted
	return t, nil
}
