package duel

// layout numbers the rows and columns of a silent duel's linear programme, in
// which A chooses a strategy to minimise the worth of B's best reply. Both run
// tick by tick and a column touches only ticks within one reload of each other, so the
// normal equations are banded.
//
// The variables of tick k, none of them negative:
//
//	fire, hold (each of A's bullets)  A has missed so far, and fires or holds this bullet
//	hitless                           A has not hit by the end of the tick
//	worth (each of B's, and none)     B's replyWorth with this bullet next
//	overFire, overWait (each of B's)  by how much that exceeds the worth of firing or waiting
type layout struct {
	game
	rowsPerTick, columnsPerTick int
}

func newLayout(g game) layout {
	return layout{g, g.bullets[A] + 2*g.bullets[B] + 2, 2*g.bullets[A] + 3*g.bullets[B] + 2}
}

func (l layout) fire(bullet, k int) int     { return k*l.columnsPerTick + bullet }
func (l layout) hold(bullet, k int) int     { return l.fire(l.bullets[A]+bullet, k) }
func (l layout) overFire(bullet, k int) int { return l.hold(l.bullets[A]+bullet, k) }
func (l layout) overWait(bullet, k int) int { return l.overFire(l.bullets[B]+bullet, k) }
func (l layout) hitlessAfter(k int) int     { return l.overWait(l.bullets[B], k) }

// worth is, once time is up, the chance that A has never hit.
func (l layout) worth(bullet, k int) int {
	if k > l.Ticks {
		return l.hitlessAfter(l.Ticks)
	}
	return l.hitlessAfter(k) + 1 + bullet
}

func (l layout) programme() *programme {
	instants := l.Ticks + 1
	p := &programme{
		columns:  make([][]entry, instants*l.columnsPerTick),
		totals:   make([]float64, 0, instants*l.rowsPerTick),
		minimise: l.worth(0, 0),
	}
	for k := range instants {
		l.addFlowRows(p, k)
		l.addReplyRows(p, k)
	}
	return p
}

// addFlowRows carries A's chances through tick k, as game.hitless does.
func (l layout) addFlowRows(p *programme, k int) {
	accuracy := l.accuracy[A]
	for bullet := range l.bullets[A] {
		p.startRow()
		p.add(l.fire(bullet, k), 1)
		p.add(l.hold(bullet, k), 1)
		if k > 0 {
			p.add(l.hold(bullet, k-1), -1)
		} else if bullet == 0 {
			p.addConstant(-1)
		}
		if loaded := k - l.guns[A].reload; bullet > 0 && loaded >= 0 {
			p.add(l.fire(bullet-1, loaded), accuracy[loaded]-1)
		}
	}
	p.startRow()
	p.add(l.hitlessAfter(k), 1)
	l.addHitlessBefore(p, k, -1)
	for bullet := range l.bullets[A] {
		p.add(l.fire(bullet, k), accuracy[k])
	}
}

// addReplyRows keeps B's worth on tick k above both choices in game.replyWorth.
func (l layout) addReplyRows(p *programme, k int) {
	accuracy := l.accuracy[B][k]
	for bullet := range l.bullets[B] {
		p.startRow()
		p.add(l.worth(bullet, k), 1)
		p.add(l.overFire(bullet, k), -1)
		l.addHitlessBefore(p, k, -accuracy)
		p.add(l.hitlessAfter(k), -accuracy)
		p.add(l.worth(bullet+1, k+l.guns[B].reload), accuracy-1)
	}
	for bullet := range l.bullets[B] + 1 {
		p.startRow()
		p.add(l.worth(bullet, k), 1)
		p.add(l.worth(bullet, k+1), -1)
		if bullet < l.bullets[B] {
			p.add(l.overWait(bullet, k), -1)
		}
	}
}

func (l layout) addHitlessBefore(p *programme, k int, factor float64) {
	if k == 0 {
		p.addConstant(factor)
	} else {
		p.add(l.hitlessAfter(k-1), factor)
	}
}

// hazards reads a side's strategy off a point: A's from the variables, and B's
// from their duals, which are B's own chances of firing and holding.
func (l layout) hazards(side Side, point *interiorPoint) [][]float64 {
	chances, fire, hold := point.x, l.fire, l.hold
	if side == B {
		chances, fire, hold = point.slack, l.overFire, l.overWait
	}
	hazard := newTable(l.bullets[side], l.Ticks+1)
	for bullet, row := range hazard {
		for k := range row {
			firing := chances[fire(bullet, k)]
			row[k] = firing / (firing + chances[hold(bullet, k)])
		}
	}
	return hazard
}

// programme is a sparse linear programme: minimise one variable of x, subject to
// M·x = totals and x ≥ 0.
type programme struct {
	columns  [][]entry // of M, each in order of row
	totals   []float64
	minimise int
}

type entry struct {
	row    int
	factor float64
}

// startRow begins an equation that sets the sum of the terms added next to zero.
func (p *programme) startRow() { p.totals = append(p.totals, 0) }

func (p *programme) addConstant(constant float64) { p.totals[len(p.totals)-1] -= constant }

func (p *programme) add(variable int, factor float64) {
	row, column := len(p.totals)-1, p.columns[variable]
	if last := len(column) - 1; last >= 0 && column[last].row == row {
		column[last].factor += factor
		return
	}
	p.columns[variable] = append(column, entry{row, factor})
}
