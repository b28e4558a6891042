package balance

import (
	"cmp"
	"slices"

	"ballast/solver/internal/tune"
)

const (
	maxTableShapes = 20_000 // of one class, with a table
	maxPlainShapes = 5_000  // without a table
	maxRichShapes  = 400
	maxSettings    = 2_000 // of all bonuses and game variables together
)

// layout is what all branches of a complete search share.
type layout struct {
	model      *model
	table      *table       // nil unless the roster is plain
	catalogues []*catalogue // by class
	links      []*link      // by pair: the placed class, then the one that it narrows
	averages   []*goal      // goals that need every class
	beside     [][]int      // by class: those that it is bound to; nil unless all form rings and chains
	ranked     []int        // the classes that have goals, the most telling first
	rankOf     []int        // by class
	settings   []shape      // of the shared variables, cheapest first
	fightWork  tune.Work    // of one test of a design

	// The same for the true-counter goals, to count true cycles.
	counterLinks    []*link
	counterAverages []*goal
}

// link holds the goals between two classes, as seen by the one to be narrowed.
type link struct {
	conditions []*condition // the goals that the table answers
	goals      []*goal      // the others
}

// newLayout prepares to search the rosters that cost less than bound. It
// returns nil if they have too many shapes.
func newLayout(m *model, t *table, bound float64) *layout {
	l := &layout{model: m, fightWork: m.tuning.ReadWork}
	most := maxRichShapes
	if l.fightWork == plainWork {
		most = maxPlainShapes
	}
	if l.fightWork == plainWork && t != nil {
		l.table, most = t, maxTableShapes
		if !slices.ContainsFunc(m.goals, func(g goal) bool { return !g.pairwise }) {
			l.fightWork = lookUpWork
		}
	}
	var ok bool
	if l.settings, ok = m.shapes(m.sharedVars, bound, maxSettings); !ok {
		return nil
	}
	slices.SortStableFunc(l.settings, func(a, b shape) int { return cmp.Compare(a.cost, b.cost) })
	l.catalogues = make([]*catalogue, len(m.Units))
	for class := range m.Units {
		if len(m.goalsOf[class]) == 0 {
			continue
		}
		if l.catalogues[class], ok = newCatalogue(m, l.table, class, bound, most); !ok {
			return nil
		}
	}
	l.ranked, l.rankOf = rank(m)
	l.links, l.averages = l.link(l.model.goals)
	l.beside = l.neighbours()
	return l
}

// link sorts goals into those of one pair and the averages.
func (l *layout) link(goals []goal) (links []*link, averages []*goal) {
	links = make([]*link, len(l.model.Units)*len(l.model.Units))
	for i := range goals {
		g := &goals[i]
		if !g.pairwise {
			averages = append(averages, g)
			continue
		}
		t := l.model.terms[g.From]
		for _, p := range []pair{{t.a, t.b}, {t.b, t.a}} {
			k := cmp.Or(links[p.in(l.model)], &link{})
			if l.table != nil && t.measure == Win {
				k.conditions = append(k.conditions, l.table.condition(question{g.Band, seat{t.order, t.a == p.b}}))
			} else {
				k.goals = append(k.goals, g)
			}
			links[p.in(l.model)] = k
		}
	}
	return links, averages
}

// in is the pair's index in a square table of the model's classes.
func (p pair) in(m *model) int { return p.a*len(m.Units) + p.b }

// idleDesigns is the number of ways to set the classes that have no goal.
func (l *layout) idleDesigns() float64 {
	ways := 1.0
	for _, v := range l.model.vars {
		if !v.Shared && l.catalogues[v.Group] == nil {
			ways *= float64(v.Size)
		}
	}
	return ways
}
