package balance

import (
	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// question asks which accuracies of a class put a win chance in a band.
type question struct {
	tune.Band
	seat
}

// condition answers one question from a table. The estimates only say where to
// look: whatever is near an edge of the band goes to the exact evaluator.
type condition struct {
	question
	table     *table
	estimates []lazy[uint16] // by the opponent's accuracy
	runs      []lazy[run]    // likewise; nil if there is no room
}

// run is the table's accuracies from the first index up to, but not including, the second.
type run [2]uint16

func (t *table) condition(q question) *condition {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c, ok := t.conditions[q]; ok {
		return c
	}
	if t.estimates[q.seat] == nil {
		t.estimates[q.seat] = make([]lazy[uint16], len(t.accuracy))
	}
	c := &condition{question: q, table: t, estimates: t.estimates[q.seat]}
	if size := t.side * t.side * len(t.accuracy); t.runs+size <= maxRuns {
		t.runs += size
		c.runs = make([]lazy[run], len(t.accuracy))
	}
	t.conditions[q] = c
	return c
}

// runsAgainst returns the answers for an opponent of accuracy q, at
// own·side + other, or nil if they are not kept.
func (c *condition) runsAgainst(q int) []run {
	if c.runs == nil {
		return nil
	}
	return c.runs[q].get(func() []run {
		side := c.table.side
		runs := make([]run, side*side)
		for own := 1; own < side; own++ {
			near := run{}
			for other := side - 1; other > 0; other-- {
				near = c.lookUp(own, other, q, near)
				runs[own*side+other] = near
			}
		}
		return runs
	})
}

// tabulated reports whether a fight of these hits to kill is in the table.
func (t *table) tabulated(own, other int) bool {
	return min(own, other) > 0 && max(own, other) < t.side
}

// lookUp answers for a tabulated fight, in which the class needs own hits and an
// opponent of accuracy q needs other. It is quickest if the answer is near hint.
func (c *condition) lookUp(own, other, q int, hint run) run {
	t, n := c.table, len(c.table.accuracy)
	row := c.estimates[q].get(func() []uint16 { return t.estimate(c.seat, q) })[(own*t.side+other)*n:][:n]
	levels := [2]float64{c.Lo, c.Hi}
	if !c.own {
		levels = [2]float64{1 - c.Hi, 1 - c.Lo}
	}
	from, surelyFrom := around(row, levels[0], int(hint[0]))
	surelyTo, to := around(row, levels[1], int(hint[1]))
	if from == surelyFrom && to == surelyTo {
		return run{uint16(from), uint16(to)}
	}
	return c.workOut(own, other, q, from, to-1)
}

// around returns the part of a rising row that is too close to a level to tell
// which side it is on. It walks there from a guess.
func around(row []uint16, level float64, guess int) (from, to int) {
	switch {
	case level < 0:
		return 0, 0
	case level > 1:
		return len(row), len(row)
	}
	low := int(level * full) // An estimate is at most half a unit off.
	from = guess
	for from > 0 && int(row[from-1]) >= low {
		from--
	}
	for from < len(row) && int(row[from]) < low {
		from++
	}
	to = from
	for to < len(row) && int(row[to]) <= low+1 {
		to++
	}
	return from, to
}

// workOut answers for any fight, but only among the accuracies lo..hi.
func (c *condition) workOut(own, other, q, lo, hi int) run {
	trend := 1
	if !c.own {
		trend = -1
	}
	from, to := tune.Within(lo, hi, trend, c.Band, func(p int) float64 { return c.chance(own, other, p, q) })
	return run{uint16(from), uint16(to + 1)}
}

// chance is the exact win chance in question. No hits stands for never killing.
func (c *condition) chance(own, other, p, q int) float64 {
	mine, theirs := c.table.accuracy[p], c.table.accuracy[q]
	if own == 0 {
		mine = 0
	}
	if other == 0 {
		theirs = 0
	}
	if c.own {
		return combat.PlainOutcome(own, other, mine, theirs).Odds(c.order).Win
	}
	return combat.PlainOutcome(other, own, theirs, mine).Odds(c.order).Win
}
