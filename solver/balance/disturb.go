package balance

import "slices"

// unpick takes back some of a roster's changes, so that a repair may find a
// cheaper way to the same end.
func (p *repairer) unpick(r *roster) {
	moved := r.moved()
	if len(moved) == 0 {
		return
	}
	v := moved[p.IntN(len(moved))]
	at, home := slices.Clone(r.at), r.vars[v].home
	kin := []int{v}
	if r.vars[v].knob >= 0 {
		kin = r.varsOf[r.vars[v].class]
	}
	switch p.IntN(5) {
	case 0: // Do without it.
		at[v], p.barred = home, v
	case 1: // Make do with less of it.
		at[v], p.barred = home+int(float64(at[v]-home)*p.Float64()), v
	case 2: // Start its class again, from a nudge to any stat.
		for _, k := range kin {
			at[k] = r.vars[k].home
		}
		p.barred = kin[p.IntN(len(kin))]
		at[p.barred] = p.nudge(&r.vars[p.barred], at[p.barred], r.vars[v].distance(r.at[v]))
	case 3: // Start two classes again.
		other := &r.vars[moved[p.IntN(len(moved))]]
		for _, k := range moved {
			if slices.Contains(kin, k) || r.vars[k].class == other.class {
				at[k] = r.vars[k].home
			}
		}
	default: // Let something else give way.
		at[v] = home + int(float64(at[v]-home)*p.Float64())
		k := p.neighbour(r, v)
		at[k], p.barred = p.nudge(&r.vars[k], at[k], r.vars[v].distance(r.at[v])/2), k
	}
	r.moveTo(p.judge, at)
}

// neighbour picks a variable of v's class, or of a class that it fights.
func (p *repairer) neighbour(r *roster, v int) int {
	terms := r.reach[v].terms
	if len(terms) == 0 {
		return v
	}
	t := r.terms[terms[p.IntN(len(terms))]]
	vars := slices.Concat(r.varsOf[t.a], r.varsOf[t.b], r.bonusVars)
	return vars[p.IntN(len(vars))]
}

// kick throws a stat or two of a class that is to blame far off, so that a
// repair may find it another shape.
func (p *repairer) kick(r *roster) {
	culprits := p.culprits(r, r.missed())
	if len(culprits) == 0 {
		return
	}
	at := slices.Clone(r.at)
	reach := p.Float64()
	for _, v := range culprits[:1+p.IntN(max(1, len(culprits)-1))] {
		at[v], p.barred = p.nudge(&r.vars[v], at[v], reach), v
	}
	r.moveTo(p.judge, at)
}

// nudge returns an index at least one step from at, and at most about a
// distance of reach.
func (p *repairer) nudge(v *variable, at int, reach float64) int {
	steps := 1 + int(p.Float64()*min(reach, 1)*float64(v.size))
	if at == v.size-1 || at > 0 && p.IntN(2) == 0 {
		steps = -steps
	}
	return v.clamp(at + steps)
}
