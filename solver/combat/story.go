package combat

import (
	"cmp"
	"context"
	"math/rand/v2"

	"ballast/solver/formula"
)

// MaxBlows is the most blows in a [Story].
const MaxBlows = 1000

// Story is one fight as it might go, for a designer to follow. It is drawn at random, and says nothing of the odds.
type Story struct {
	Blows []Blow
	// End holds 1 for how it ended for A. All of it is 0 if the story was cut off after 1,000 blows.
	End Odds
}

// Blow is one shot of a [Story], or one effect that changed something.
type Blow struct {
	Seconds float64
	Landed  bool
	Damage  float64 // in hit points, with overkill
	HPLeft  float64 // of the side that was fired at, 0 if it is dead

	// Unit acts on Target. In a duel, A is unit 0 and B is unit 1.
	Unit, Target int
	Effect       string // its name, if the blow is not a shot
	Changes      []Change
}

// Change is one thing that an effect did.
type Change struct {
	Unit     int    // whose counter it is; for the running damage or shots, the unit that acts
	Key      string // of the counter, or "damage" or "shots"
	From, To float64
}

// Tell plays a bout once. The same seed gives the same story. A side that can do no harm fires no shots in it.
func (b Bout) Tell(ctx context.Context, order Order, seed uint64) (Story, error) {
	if err := cmp.Or(b.check(), order.check()); err != nil {
		return Story{}, err
	}
	if b.HasState() {
		return b.A.Encounter.Tell(ctx, order, seed)
	}
	byA, byB := b.A.schedule(), b.B.schedule()
	t := teller{
		timetable: timetable{sides: [2]*schedule{&byA, &byB}, turns: b.turns()},
		strikes:   [2]*Strike{&b.A, &b.B},
		random:    rand.New(rand.NewPCG(seed, 1)),
	}
	lot := t.random.Float64()
	for !t.dead(0) && !t.dead(1) {
		if len(t.blows) >= MaxBlows || ctx.Err() != nil {
			return Story{Blows: t.blows}, ctx.Err()
		}
		now, goesOn, err := t.next()
		if !goesOn {
			return Story{t.blows, Odds{Draw: 1}}, err
		}
		if t.turns.Rolled {
			lot = t.random.Float64()
		}
		if err := t.playRound(now, order, lot); err != nil {
			return Story{}, err
		}
	}
	story := Story{Blows: t.blows}
	story.End.add(t.dead(0), t.dead(1), 1)
	return story, nil
}

type teller struct {
	timetable
	strikes [2]*Strike
	random  *rand.Rand
	dealt   [2]float64 // by each side, in the unit of its strike
	blows   []Blow
}

func (t *teller) dead(side int) bool { return t.dealt[1-side] >= t.strikes[1-side].Toughness*(1-noise) }

// playRound plays a round. lot, from 0 to 1, stands for the rolls of initiative and the coin.
func (t *teller) playRound(now turn, order Order, lot float64) error {
	var shots, fired [2]int
	for side, attacks := range now.attacks {
		if attacks {
			counts, err := t.sides[side].attacks.Shots(t.sides[side].next)
			if err != nil {
				return err
			}
			shots[side] = int(t.draw(counts))
		}
	}
	firstA, firstB := now.initiative.firstShares(order)
	atOnce := lot >= firstA+firstB
	side := 0
	if (lot >= firstA && !atOnce) != now.swapped {
		side = 1
	}
	canFire := func(side int) bool { return fired[side] < shots[side] && !t.dead(1-side) && (atOnce || !t.dead(side)) }
	for canFire(0) || canFire(1) {
		if canFire(side) {
			fired[side]++
			if err := t.fire(side, fired[side], now.seconds); err != nil {
				return err
			}
		}
		if t.turns.AlternateShots || !canFire(side) {
			side = 1 - side
		}
	}
	return nil
}

func (t *teller) fire(side, number int, seconds float64) error {
	shot, err := t.sides[side].shot(number)
	if err != nil {
		return err
	}
	strike := t.strikes[side]
	blow := Blow{Seconds: seconds, Unit: side, Target: 1 - side, Landed: t.random.Float64() < shot.Lands}
	if blow.Landed {
		damage := t.draw(shot.Rolls)
		t.dealt[side] += damage
		blow.Damage = strike.inHitPoints(damage)
	}
	if !t.dead(1 - side) {
		blow.HPLeft = formula.DecimalSum(cmp.Or(strike.HP, strike.Toughness), -strike.inHitPoints(t.dealt[side]))
	}
	t.blows = append(t.blows, blow)
	return nil
}

func (t *teller) draw(points []Point) float64 {
	lot := t.random.Float64()
	for _, p := range points {
		if lot -= p.Chance; lot < 0 {
			return p.Value
		}
	}
	return points[len(points)-1].Value
}
