package combat

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// injuries holds the chance of each state that a living defender may be in, shot by shot.
type injuries interface {
	take(ctx context.Context, shot *Shot) error
	// setAside keeps the present states, with their chances multiplied, as one way for an attack to end.
	setAside(chance float64)
	// resume replaces the present states by all that were set aside.
	resume(ctx context.Context) error
	health() health
	effort() int // the steps of arithmetic so far
}

// health is how a defender is doing.
type health struct {
	alive float64 // the chance that it lives
	left  float64 // the expected share of its starting HP, a death counting as 0
}

func (h health) plus(other health, weight float64) health {
	return health{h.alive + weight*other.alive, h.left + weight*other.left}
}

// woundCount is the injuries from shots that are all alike. Only the number of wounds then matters.
type woundCount struct {
	endurance *endurance
	chance    float64   // that a shot wounds
	chances   []float64 // of each number of wounds
	least     int       // fewer wounds than this have no chance any more
	aside     []float64
	asideFrom int // the least of what is set aside
	work      int
}

func (w *woundCount) take(context.Context, *Shot) error {
	if len(w.chances) < w.endurance.most && w.chances[len(w.chances)-1] > negligible {
		w.chances = append(w.chances, 0)
	}
	fewer := 0.0
	for i, chance := range w.chances[w.least:] {
		w.chances[w.least+i] = chance*(1-w.chance) + fewer*w.chance
		fewer = chance
	}
	for w.least < len(w.chances) && w.chances[w.least] < negligible {
		w.chances[w.least] = 0
		w.least++
	}
	w.work += 4 * (1 + len(w.chances) - w.least)
	return nil
}

func (w *woundCount) setAside(chance float64) {
	if len(w.aside) == 0 {
		w.asideFrom = w.least
	}
	w.aside = append(w.aside, make([]float64, len(w.chances)-len(w.aside))...)
	floats.AddScaled(w.aside, chance, w.chances)
	w.work += len(w.chances) / vectorGain
}

func (w *woundCount) resume(context.Context) error {
	w.chances, w.aside, w.least = w.aside, w.chances[:0], w.asideFrom
	return nil
}

func (w *woundCount) health() (h health) {
	for i, chance := range w.chances[w.least:] {
		h.alive += chance * w.endurance.outlives(w.least+i)
		h.left += chance * w.endurance.shareLeft(w.least+i)
	}
	return h
}

func (w *woundCount) effort() int { return w.work }

// damageTotal is the injuries from any shots. It holds the chance of every total of damage.
type damageTotal struct {
	totals    *totals
	toughness float64
	prepared  map[*Shot]*totals // only the wounds and kernels of each are used
	aside     []run
}

// maxPrepared bounds the memory of a script whose shots all differ.
const maxPrepared = 256

func newDamageTotal(toughness float64) *damageTotal {
	return &damageTotal{totals: newTotals(nil, toughness), toughness: toughness, prepared: map[*Shot]*totals{}}
}

func (d *damageTotal) take(ctx context.Context, shot *Shot) error {
	prepared, known := d.prepared[shot]
	if !known {
		if len(d.prepared) == maxPrepared {
			clear(d.prepared)
		}
		prepared = newTotals(shot.outcomes(), d.toughness)
		d.prepared[shot] = prepared
		d.totals.work += runCost * (10 + len(shot.Rolls))
	}
	d.totals.wounds, d.totals.kernels = prepared.wounds, prepared.kernels
	return d.totals.wound(ctx)
}

func (d *damageTotal) setAside(chance float64) {
	for _, r := range d.totals.runs {
		r.chances = slices.Clone(r.chances)
		floats.Scale(chance, r.chances)
		d.aside = append(d.aside, r)
	}
}

// missedShot changes nothing. Taking it joins the runs that overlap.
var missedShot = &Shot{}

func (d *damageTotal) resume(ctx context.Context) error {
	d.totals.runs, d.aside = d.aside, nil
	return d.take(ctx, missedShot)
}

func (d *damageTotal) health() health {
	alive, taken := d.totals.moments()
	return health{alive, max(0, alive-taken/d.toughness)}
}

func (d *damageTotal) effort() int { return d.totals.work }
