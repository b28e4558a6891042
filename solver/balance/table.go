package balance

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"ballast/solver/combat"
)

const (
	maxAccuracies = 2_500    // distinct values in a table
	maxHitPairs   = 1 << 18  // distinct HP × distinct damage
	maxRunEntries = 1 << 21  // in the runs of one condition
	maxAllRuns    = 40 << 20 // in the runs of all conditions, of 4 bytes each
	maxChances    = 12 << 20 // for one order, of 8 bytes each
)

// table speeds up plain rosters, in which a fight depends only on both sides'
// hits to kill and accuracies. It is filled as it is read, by all cores at
// once, and serves every variant of a problem's locks and targets.
type table struct {
	rules                combat.Rules
	hp, damage, accuracy []float64 // every value that any class may take, rising
	side                 int       // fights of this many hits or more are not remembered
	mu                   sync.Mutex
	hitsByMultiplier     map[float64][]int32
	chancesByOrder       map[combat.Order][]atomic.Uint64
	conditionsByQuestion map[question]*condition
	runEntries           int
}

// newTable returns nil if the roster is not plain or its grids are too fine.
func newTable(p Problem) *table {
	if !isPlain(p.Units) {
		return nil
	}
	var values [Accuracy + 1][]float64
	for stat := range Accuracy + 1 {
		for i := range p.Units {
			values[stat] = append(values[stat], stat.of(&p.Units[i]))
		}
	}
	seen := map[Knob]bool{}
	for _, k := range p.Knobs {
		g, ok := p.gridOf(k)
		if shared := (Knob{Stat: k.Stat, Limits: k.Limits}); ok && k.Stat <= Accuracy && !seen[shared] {
			if seen[shared] = true; g.size > maxHitPairs {
				return nil
			}
			values[k.Stat] = append(values[k.Stat], g.values()...)
		}
	}
	for stat := range values {
		slices.Sort(values[stat])
		values[stat] = slices.Compact(values[stat])
	}
	t := &table{
		rules: p.Rules, hp: values[HP], damage: values[Damage], accuracy: values[Accuracy],
		hitsByMultiplier:     map[float64][]int32{},
		chancesByOrder:       map[combat.Order][]atomic.Uint64{},
		conditionsByQuestion: map[question]*condition{},
	}
	if len(t.accuracy) > maxAccuracies || len(t.hp)*len(t.damage) > maxHitPairs || len(p.Units) == 0 {
		return nil
	}
	weakest := 1.0
	for _, b := range p.Bonuses {
		weakest = min(weakest, b.Multiplier)
	}
	t.side = min(1+int(slices.Max(t.hits(weakest))), int(math.Sqrt(float64(maxRunEntries/len(t.accuracy)))))
	return t
}

// hits returns the hits to kill, at [damage·len(hp) + hp], or 0 for never.
func (t *table) hits(multiplier float64) []int32 {
	t.mu.Lock()
	defer t.mu.Unlock()
	hits, ok := t.hitsByMultiplier[multiplier]
	if ok {
		return hits
	}
	for _, damage := range t.damage {
		for _, hp := range t.hp {
			attack := combat.Attack{
				Attacker: combat.NewUnit(1, damage, 1), Defender: combat.NewUnit(hp, 1, 1),
				Bonus: multiplier, Rules: t.rules,
			}
			n, _, err := attack.HitsToKill()
			if err != nil || math.IsInf(n, 1) {
				n = 0
			}
			hits = append(hits, int32(min(n, math.MaxInt32)))
		}
	}
	t.hitsByMultiplier[multiplier] = hits
	return hits
}

// question asks for which of its own accuracies a class puts a win chance in a band.
type question struct {
	band
	order combat.Order
	own   bool // the chance is the class's own, not its opponent's
}

// condition answers one question. Its memories may be nil, to save space.
type condition struct {
	question
	*table
	runs    []atomic.Uint32 // by hits, hits and the opponent's accuracy: known, from and to+1
	chances []atomic.Uint64 // by hits, hits and both accuracies: the float's bits, inverted
}

func (t *table) condition(q question) *condition {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c, ok := t.conditionsByQuestion[q]; ok {
		return c
	}
	entries := t.side * t.side * len(t.accuracy)
	if size := entries * len(t.accuracy); size <= maxChances && t.chancesByOrder[q.order] == nil {
		t.chancesByOrder[q.order] = make([]atomic.Uint64, size)
	}
	c := &condition{question: q, table: t, chances: t.chancesByOrder[q.order]}
	if t.runEntries+entries <= maxAllRuns {
		t.runEntries += entries
		c.runs = make([]atomic.Uint32, entries)
	}
	t.conditionsByQuestion[q] = c
	return c
}

// run returns the class's accuracies, as indices, that meet the condition when
// it needs own hits and an opponent of accuracy q needs other. It is right at
// least within lo..hi, and may be empty.
func (c *condition) run(own, other, q, lo, hi int) (from, to int) {
	if c.runs == nil || own >= c.side || other >= c.side {
		return c.search(own, other, q, lo, hi)
	}
	const known = 1 << 31
	entry := &c.runs[(q*c.side+own)*c.side+other]
	if packed := entry.Load(); packed != 0 {
		return int(packed>>16) & 0x7fff, int(packed&0xffff) - 1
	}
	from, to = c.search(own, other, q, 0, len(c.accuracy)-1)
	entry.Store(known | uint32(from)<<16 | uint32(to+1))
	return from, to
}

func (c *condition) search(own, other, q, lo, hi int) (from, to int) {
	if c.own {
		return within(lo, hi, 1, c.band, func(p int) float64 { return c.chance(own, other, p, q) })
	}
	return within(lo, hi, -1, c.band, func(p int) float64 { return c.chance(other, own, q, p) })
}

// chance is the win chance of a side that needs a hits at accuracy p, against
// one that needs b at q.
func (c *condition) chance(a, b, p, q int) float64 {
	var cell *atomic.Uint64
	if n := len(c.accuracy); c.chances != nil && a < c.side && b < c.side {
		cell = &c.chances[((a*c.side+b)*n+q)*n+p]
		if bits := cell.Load(); bits != 0 {
			return math.Float64frombits(^bits)
		}
	}
	accuracyA, accuracyB := c.accuracy[p], c.accuracy[q]
	if a == 0 {
		accuracyA = 0
	}
	if b == 0 {
		accuracyB = 0
	}
	win := combat.PlainOutcome(a, b, accuracyA, accuracyB).Odds(c.order).Win
	if cell != nil {
		cell.Store(^math.Float64bits(win))
	}
	return win
}
