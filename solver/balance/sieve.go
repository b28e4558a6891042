package balance

// sieve trims spans of a class, in place, to the designs that meet its goals
// with one placed class.
func (d *descent) sieve(spans []span, placed, class int, links []*link) []span {
	k := links[pair{placed, class}.in(d.model)]
	if k == nil {
		return spans
	}
	for _, c := range k.conditions {
		spans = d.sieveByTable(spans, placed, class, c)
	}
	if len(k.goals) > 0 {
		d.dress(placed)
		spans = d.sieveByFights(spans, class, k.goals)
	}
	return spans
}

// sieveAll trims spans of the last class by goals that need all the others.
func (d *descent) sieveAll(spans []span, class int, goals []*goal) []span {
	if len(goals) == 0 || len(spans) == 0 {
		return spans
	}
	d.dress(d.placed...)
	return d.sieveByFights(spans, class, goals)
}

// sieveByTable is the inner loop of the search on plain rosters.
func (d *descent) sieveByTable(spans []span, placed, class int, cond *condition) []span {
	c, foe := d.catalogues[class], d.catalogues[placed]
	foeStats := foe.stats[d.designs[placed].shape]
	foeAccuracy := int(foe.accuracyAt[d.designs[placed].place])
	dealt := d.hits[pair{class, placed}.in(d.model)][foeStats.hp:]
	taken := d.hits[pair{placed, class}.in(d.model)][foeStats.damageRow:]

	runs, side := cond.runsAgainst(foeAccuracy), d.table.side
	d.judge.work += lookUpWork * work(len(spans)+10)
	kept := 0
	for _, s := range spans {
		stats := c.stats[s.shape]
		own, other := int(dealt[stats.damageRow]), int(taken[stats.hp])
		var r run
		switch {
		case !d.table.tabulated(own, other):
			if d.judge.ctx.Err() != nil {
				return nil
			}
			d.judge.work += 2 * (plainWork + work(min(own, other)))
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

// sieveByFights keeps nothing once the work has run out.
func (d *descent) sieveByFights(spans []span, class int, goals []*goal) []span {
	c := d.catalogues[class]
	kept := spans[:0]
	for _, s := range spans {
		if d.outOfWork() {
			return nil
		}
		c.dress(&d.line, design{shape: s.shape, place: s.lo})
		lo, hi := int(s.lo), int(s.hi)
		for _, g := range goals {
			trend := 1 // Any will do for a goal that does not move.
			if c.axisVar >= 0 && d.goalTrend(c.axis, g) < 0 {
				trend = -1
			}
			lo, hi = within(lo, hi, trend, g.band, func(place int) float64 {
				if c.axisVar >= 0 {
					d.line.set(c.axisVar, place)
				}
				return d.judge.mean(&d.line, g)
			})
		}
		if lo <= hi {
			kept = append(kept, span{s.shape, int32(lo), int32(hi)})
		}
	}
	return kept
}
