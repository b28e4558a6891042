package balance

import (
	"context"
	"math"
	"slices"
	"sync"

	"ballast/solver/combat"
)

const (
	maxAccuracies = 2_500    // distinct values in a table
	maxHitPairs   = 1 << 18  // distinct HP × distinct damage
	maxHits       = 16 << 20 // for all multipliers, of 4 bytes each
	maxSide       = 512
	maxEstimates  = 32 << 20 // for one seat, of 2 bytes each
	maxRuns       = 40 << 20 // of all conditions, of 4 bytes each
)

// table speeds up plain rosters, in which a fight depends only on both sides'
// hits to kill and accuracies. It is filled as it is read, by all cores at
// once, and serves every variant of a problem's locks and targets.
type table struct {
	rules                combat.Rules
	hp, damage, accuracy []float64 // every value that any class may take, rising
	side                 int       // fights of this many hits or more are not tabulated

	mu         sync.Mutex
	hitsWith   map[float64][]int32 // by multiplier
	estimates  map[seat][]lazy[uint16]
	conditions map[question]*condition
	runs       int // that the conditions may come to hold
}

// newTable returns nil if the roster is not plain or its grids are too fine.
func newTable(p Problem) *table {
	if !p.isPlain() {
		return nil
	}
	values := map[Stat][]float64{}
	for _, u := range p.Units {
		values[HP] = append(values[HP], u.HP)
		values[Damage] = append(values[Damage], u.Damage)
		values[Accuracy] = append(values[Accuracy], u.Accuracy)
	}
	type source struct {
		knob    Knob // of any class
		widened Limits
	}
	seen := map[source]bool{}
	for _, k := range p.Knobs {
		if !k.Limits.open() || !k.Stat.info().plain {
			continue
		}
		g := p.gridOf(k)
		k.Class, k.Locked = 0, false
		from := source{k, k.Limits.holding(g.Current)}
		if seen[from] {
			continue
		}
		if g.Size > maxHitPairs || len(values[k.Stat]) > 8*maxHitPairs {
			return nil
		}
		seen[from] = true
		values[k.Stat] = append(values[k.Stat], g.Values()...)
	}
	for stat := range values {
		slices.Sort(values[stat])
		values[stat] = slices.Compact(values[stat])
	}
	t := &table{
		rules: p.Rules, hp: values[HP], damage: values[Damage], accuracy: values[Accuracy],
		hitsWith: map[float64][]int32{}, estimates: map[seat][]lazy[uint16]{}, conditions: map[question]*condition{},
	}
	if len(t.accuracy) > maxAccuracies || len(t.hp)*len(t.damage) > maxHitPairs || len(p.Units) == 0 {
		return nil
	}
	weakest := 1.0
	for _, b := range p.Bonuses {
		weakest = min(weakest, b.Multiplier)
	}
	t.side = min(1+int(slices.Max(t.hits(weakest))), int(math.Sqrt(maxEstimates))/len(t.accuracy), maxSide)
	return t
}

// hits returns the hits to kill, at [damage·len(hp) + hp], or 0 for never.
func (t *table) hits(multiplier float64) []int32 {
	t.mu.Lock()
	defer t.mu.Unlock()
	hits, ok := t.hitsWith[multiplier]
	if ok {
		return hits
	}
	for _, damage := range t.damage {
		for _, hp := range t.hp {
			attack := combat.Attack{
				Attacker: combat.NewUnit(1, damage, 1), Defender: combat.NewUnit(hp, 1, 1),
				Bonus: multiplier, Rules: t.rules,
			}
			hits = append(hits, hitsToKill(attack))
		}
	}
	if len(t.hitsWith)*len(hits) > maxHits {
		clear(t.hitsWith)
	}
	t.hitsWith[multiplier] = hits
	return hits
}

// hitsToKill returns the hits that an attack of fixed damage needs, or 0 if it never kills.
func hitsToKill(attack combat.Attack) int32 {
	strike, err := attack.Strike()
	if err != nil {
		return 0
	}
	var forgetful *combat.Engine
	hits, _, err := forgetful.HitsToKill(context.Background(), strike)
	if err != nil || math.IsInf(hits, 1) {
		return 0
	}
	return int32(min(hits, math.MaxInt32))
}

// lazy is a slice that is made when it is first wanted.
type lazy[T any] struct {
	once  sync.Once
	items []T
}

func (l *lazy[T]) get(fill func() []T) []T {
	l.once.Do(func() { l.items = fill() })
	return l.items
}

// seat says whose win chance is meant, and under which order.
type seat struct {
	order combat.Order
	own   bool // that of the class being narrowed, not of its placed opponent
}

// full is the estimate of a certainty.
const full = math.MaxUint16

// estimate returns rough chances against an opponent of accuracy q: at
// (own·side + other)·len(accuracy) + p for a class that needs own hits at
// accuracy p, while the opponent needs other. So that they always rise with p,
// the opponent's win chance is given as its complement.
//
// One pass of this recurrence yields every number of hits, far faster
// than the closed form would:
//
//	W(a,b) = [pq·W(a−1,b−1) + p(1−q)·W(a−1,b) + (1−p)q·W(a,b−1)] / (p + q − pq)
func (t *table) estimate(s seat, accuracy int) []uint16 {
	n, q := len(t.accuracy), t.accuracy[accuracy]
	corner, stalemate := combat.Outcome{Tied: 1}.Odds(s.order).Win, 0.0
	if !s.own {
		corner, stalemate = 1-corner, 1
	}
	both, mine, theirs, neither := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for i, p := range t.accuracy {
		if anyHit := p + q - p*q; anyHit > 0 {
			both[i], mine[i], theirs[i] = p*q/anyHit, p*(1-q)/anyHit, (1-p)*q/anyHit
		} else {
			neither[i] = stalemate
		}
	}
	estimates := make([]uint16, t.side*t.side*n)
	last, next := slices.Repeat([]float64{1}, t.side*n), make([]float64, t.side*n)
	for i := range n {
		last[i] = corner
	}
	for a := 1; a < t.side; a++ {
		clear(next[:n])
		for b := 1; b < t.side; b++ {
			row, out := next[b*n:][:n], estimates[(a*t.side+b)*n:][:n]
			diagonal, above, left := last[(b-1)*n:][:n], last[b*n:][:n], next[(b-1)*n:][:n]
			for i := range row {
				row[i] = both[i]*diagonal[i] + mine[i]*above[i] + theirs[i]*left[i] + neither[i]
				out[i] = uint16(row[i]*full + 0.5)
			}
		}
		last, next = next, last
	}
	return estimates
}
