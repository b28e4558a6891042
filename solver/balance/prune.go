package balance

import "ballast/solver/internal/tune"

// prune trims spans of a class, in place, to the designs that meet its goals
// with one placed class.
func (d *backtracker) prune(spans []span, placed, class int, links []*link) []span {
	k := links[pair{placed, class}.in(d.model)]
	if k == nil {
		return spans
	}
	for _, c := range k.conditions {
		spans = d.pruneByTable(spans, placed, class, c)
	}
	if len(k.goals) > 0 {
		d.assign(placed)
		spans = d.pruneByFights(spans, class, k.goals)
	}
	return spans
}

// pruneAll trims spans of the last class by goals that need all the others.
func (d *backtracker) pruneAll(spans []span, class int, goals []*goal) []span {
	if len(goals) == 0 || len(spans) == 0 {
		return spans
	}
	d.assign(d.placed...)
	return d.pruneByFights(spans, class, goals)
}

// pruneByTable is the inner loop of the search on plain rosters.
func (d *backtracker) pruneByTable(spans []span, placed, class int, cond *condition) []span {
	c, foe := d.layout.catalogues[class], d.layout.catalogues[placed]
	foeStats := foe.stats[d.designs[placed].shape]
	foeAccuracy := int(foe.accuracyAt[d.designs[placed].place])
	dealt := d.hits[pair{class, placed}.in(d.model)][foeStats.hp:]
	taken := d.hits[pair{placed, class}.in(d.model)][foeStats.damageRow:]

	table := d.layout.table
	runs, side := cond.runsAgainst(foeAccuracy), table.side
	d.eval.Work += lookUpWork * tune.Work(len(spans)+10)
	kept := 0
	for _, s := range spans {
		stats := c.stats[s.shape]
		own, other := int(dealt[stats.damageRow]), int(taken[stats.hp])
		var r run
		switch {
		case !table.tabulated(own, other):
			if d.eval.Stopped() {
				return nil
			}
			d.eval.Work += 2 * (plainWork + tune.Work(min(own, other)))
			r = cond.workOut(own, other, foeAccuracy, int(c.accuracyAt[s.lo]), int(c.accuracyAt[s.hi]))
		case runs == nil:
			r = cond.lookUp(own, other, foeAccuracy, run{uint16(c.accuracyAt[s.lo]), uint16(c.accuracyAt[s.hi])})
		default:
			r = runs[own*side+other]
		}
		s.lo, s.hi = max(s.lo, c.placeFrom[r[0]]), min(s.hi, c.placeFrom[r[1]]-1)
		spans[kept] = s
		if s.lo <= s.hi {
			kept++
		}
	}
	return spans[:kept]
}

// pruneByFights keeps nothing once the work has run out.
func (d *backtracker) pruneByFights(spans []span, class int, goals []*goal) []span {
	c := d.layout.catalogues[class]
	kept := spans[:0]
	for _, s := range spans {
		if d.outOfWork() {
			return nil
		}
		c.assign(d.point, design{shape: s.shape, place: s.lo})
		lo, hi := int(s.lo), int(s.hi)
		for _, g := range goals {
			trend := 1 // Any will do for a goal that does not move.
			if c.axisVar >= 0 && d.model.direction(c.axisVar, g) < 0 {
				trend = -1
			}
			lo, hi = tune.Within(lo, hi, trend, g.Band, func(place int) float64 {
				if c.axisVar >= 0 {
					d.point[c.axisVar] = place
				}
				return d.eval.Mean(d.model.tuning, d.point, &g.Goal)
			})
		}
		if lo <= hi {
			kept = append(kept, span{s.shape, int32(lo), int32(hi)})
		}
	}
	return kept
}
