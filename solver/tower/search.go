package tower

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// orderLength is the number of purchases in a build order before it repeats.
const orderLength = 36

// search climbs towards a winning build order of some kinds of turret.
type search struct {
	level        *Level
	kinds        []string
	games        int
	seed, stream uint64
}

// trial is one game of a search, played until it is won or lost.
type trial struct {
	order                         []string
	bought                        int
	survived, livesLost, leakedHP int
}

func (t trial) noWorseThan(other trial) bool {
	return cmp.Or(t.survived-other.survived, other.livesLost-t.livesLost, other.leakedHP-t.leakedHP) >= 0
}

// run plays the openings, then changes the best order a little at a time and
// keeps whatever is no worse. It tells count of each game played or spared.
func (s search) run(ctx context.Context, count func(games int)) (Attempt, error) {
	random := rand.New(rand.NewPCG(s.seed, s.stream))
	openings := s.openings()
	games := s.games
	if len(s.kinds) == 1 {
		games = 1
	}
	best, played := trial{survived: -1}, 0
	for ; played < games && best.survived < len(s.level.Waves); played++ {
		var order []string
		if played < len(openings) {
			order = openings[played]
		} else {
			order = s.vary(best, random)
		}
		t, err := s.play(ctx, order)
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
		Turrets: s.kinds, Player: Player{Style: Greedy, Order: best.order}, Won: best.survived == len(s.level.Waves),
		Survived: best.survived, LivesLost: best.livesLost, Games: played,
	}, nil
}

// openings returns the orders to start from: each kind alone; all in turn, from
// each kind; and for a pair, two or three of one to each of the other.
func (s search) openings() [][]string {
	var orders [][]string
	add := func(pattern ...string) {
		orders = append(orders, slices.Repeat(pattern, orderLength)[:max(orderLength, len(pattern))])
	}
	for _, kind := range s.kinds {
		add(kind)
	}
	for i := range s.kinds {
		add(slices.Concat(s.kinds[i:], s.kinds[:i])...)
	}
	if len(s.kinds) == 2 {
		a, b := s.kinds[0], s.kinds[1]
		add(a, a, b)
		add(b, b, a)
		add(a, a, a, b)
		add(b, b, b, a)
	}
	return orders
}

// vary changes one to three of the purchases that a game reached or was saving
// for. A change further on would only repeat the game.
func (s search) vary(t trial, random *rand.Rand) []string {
	order := slices.Clone(t.order)
	for range 1 + random.IntN(3) {
		i := random.IntN(min(t.bought+1, len(order)))
		other := slices.Index(s.kinds, t.order[i]) + 1 + random.IntN(len(s.kinds)-1)
		order[i] = s.kinds[other%len(s.kinds)]
	}
	return order
}

func (s search) play(ctx context.Context, order []string) (trial, error) {
	b, err := newBuilder(s.level, Player{Style: Greedy, Order: order})
	if err != nil {
		return trial{}, err
	}
	t := trial{order: order}
	for i := range s.level.Waves {
		result, err := b.defend(ctx, i)
		if err != nil {
			return trial{}, err
		}
		t.bought, t.livesLost, t.leakedHP = b.bought, t.livesLost+result.LivesLost, t.leakedHP+result.LeakedHP
		if t.livesLost >= s.level.Lives {
			break
		}
		t.survived++
	}
	return t, nil
}
