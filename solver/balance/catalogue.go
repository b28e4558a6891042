package balance

import (
	"container/heap"
	"slices"

	"ballast/solver/internal/tune"
)

// catalogue lists the designs that one class may take. A design is a shape,
// which sets all of the class's variables but one, and a place on that last
// one, the axis. The axis is monotone, so the places at which a shape meets a
// goal form one run, which bisection finds.
type catalogue struct {
	axis    *tune.Variable
	axisVar int   // -1 if the class has no axis, and so one place
	others  []int // the variables that a shape sets
	shapes  []shape

	// With a table, the axis is accuracy.
	stats      []plainStats // by shape
	placeCost  []float64    // by place
	accuracyAt []int32      // by place: the table's index
	placeFrom  []int32      // by the table's index: the first place that is not lower
}

type shape struct {
	at   []int // for each of the catalogue's others
	cost float64
}

// plainStats finds a shape in the table's hits, at damageRow + hp.
type plainStats struct{ hp, damageRow int32 }

// span is the designs of one shape at the places lo..hi.
type span struct{ shape, lo, hi int32 }

// design is one shape at one place.
type design struct {
	shape, place int32
	cost         float64
}

// newCatalogue lists the shapes that cost less than bound, or fails if there
// are more than most. The table may be nil.
func newCatalogue(m *model, t *table, class int, bound float64, most int) (*catalogue, bool) {
	c := &catalogue{axisVar: -1, axis: &tune.Variable{Grid: tune.FixedGrid(m.Units[class].Accuracy)}}
	for _, index := range m.varsOf[class] {
		v := &m.vars[index]
		if t != nil && m.numbers[index].Stat == Accuracy || t == nil && m.tuning.Monotone(index) && v.Size > c.axis.Size {
			c.axis, c.axisVar = v, index
		}
	}
	c.others = slices.DeleteFunc(slices.Clone(m.varsOf[class]), func(v int) bool { return v == c.axisVar })
	var ok bool
	if c.shapes, ok = m.shapes(c.others, bound, most); ok && t != nil {
		c.index(m, t, class)
	}
	return c, ok
}

// shapes lists the settings of some variables that cost less than bound, or
// fails if there are more than most.
func (m *model) shapes(vars []int, bound float64, most int) ([]shape, bool) {
	shapes := []shape{{}}
	for _, index := range vars {
		v := &m.vars[index]
		var longer []shape
		for _, s := range shapes {
			lo, hi := v.CheaperThan(bound - s.cost)
			if len(longer)+hi-lo >= most {
				return nil, false
			}
			for i := lo; i <= hi; i++ {
				longer = append(longer, shape{at: append(slices.Clip(s.at), i), cost: s.cost + v.Cost(i)})
			}
		}
		shapes = longer
	}
	return shapes, true
}

// index finds the catalogue's values in the table.
func (c *catalogue) index(m *model, t *table, class int) {
	for i := range c.shapes {
		s, u := &c.shapes[i], m.Units[class]
		for k, v := range c.others {
			m.numbers[v].Stat.set(&u, m.vars[v].Value(s.at[k]))
		}
		hp, _ := slices.BinarySearch(t.hp, u.HP)
		damage, _ := slices.BinarySearch(t.damage, u.Damage)
		c.stats = append(c.stats, plainStats{int32(hp), int32(damage * len(t.hp))})
	}
	for place, accuracy := range c.axis.Values() {
		i, _ := slices.BinarySearch(t.accuracy, accuracy)
		c.accuracyAt = append(c.accuracyAt, int32(i))
		c.placeCost = append(c.placeCost, c.axis.Cost(place))
	}
	for i := range int32(len(t.accuracy) + 1) {
		place, _ := slices.BinarySearch(c.accuracyAt, i)
		c.placeFrom = append(c.placeFrom, int32(place))
	}
}

// everything returns the spans of all designs that cost less than bound.
func (c *catalogue) everything(bound float64) []span {
	var spans []span
	for i, s := range c.shapes {
		if lo, hi := c.axis.CheaperThan(bound - s.cost); lo <= hi {
			spans = append(spans, span{int32(i), int32(lo), int32(hi)})
		}
	}
	return spans
}

func (c *catalogue) designs() int { return len(c.shapes) * c.axis.Size }

// cheapest returns the span's design that is nearest to today's.
func (c *catalogue) cheapest(s span) design {
	return c.design(s.shape, max(s.lo, min(int32(c.axis.Home), s.hi)))
}

func (c *catalogue) design(shape, place int32) design {
	if c.placeCost != nil {
		return design{shape, place, c.shapes[shape].cost + c.placeCost[place]}
	}
	return design{shape, place, c.shapes[shape].cost + c.axis.Cost(int(place))}
}

// assign writes a design of the class into a point.
func (c *catalogue) assign(point []int, d design) {
	for k, v := range c.others {
		point[v] = c.shapes[d.shape].at[k]
	}
	if c.axisVar >= 0 {
		point[c.axisVar] = int(d.place)
	}
}

// queue yields the designs of some spans, cheapest first, without listing them.
type queue struct {
	catalogue *catalogue
	cursors   []cursor // a heap
}

// cursor runs from a design to the place end, away from today's.
type cursor struct {
	design
	end int32
}

func (q *queue) fill(c *catalogue, spans []span) {
	q.catalogue, q.cursors = c, q.cursors[:0]
	for _, s := range spans {
		d := c.cheapest(s)
		q.cursors = append(q.cursors, cursor{d, s.hi})
		if d.place > s.lo {
			q.cursors = append(q.cursors, cursor{c.design(s.shape, d.place-1), s.lo})
		}
	}
	heap.Init(q)
}

// next returns the cheapest design that is left, if it costs less than bound.
func (q *queue) next(bound float64) (design, bool) {
	if len(q.cursors) == 0 || q.cursors[0].cost >= bound {
		return design{}, false
	}
	top := &q.cursors[0]
	d := top.design
	switch {
	case d.place < top.end:
		top.design = q.catalogue.design(d.shape, d.place+1)
	case d.place > top.end:
		top.design = q.catalogue.design(d.shape, d.place-1)
	default:
		heap.Pop(q)
		return d, true
	}
	heap.Fix(q, 0)
	return d, true
}

func (q *queue) Len() int           { return len(q.cursors) }
func (q *queue) Less(i, j int) bool { return q.cursors[i].cost < q.cursors[j].cost }
func (q *queue) Swap(i, j int)      { q.cursors[i], q.cursors[j] = q.cursors[j], q.cursors[i] }
func (q *queue) Push(x any)         { q.cursors = append(q.cursors, x.(cursor)) }
func (q *queue) Pop() any           { q.cursors = q.cursors[:len(q.cursors)-1]; return nil }
