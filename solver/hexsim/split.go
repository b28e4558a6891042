package hexsim

import "slices"

// kind is the creeps of one group, or of one brood that comes of them.
type kind struct {
	creep  *Creep
	count  int // in the group, or that one parent splits into
	bounty int
	group  int // index in the wave
	lane   int // index in battle.lanes
	// Its broods are the kinds from firstBrood on.
	firstBrood, broods int
}

// listKinds lists the wave's groups, which keep their indices, and then their
// broods. It opens the lanes that they use.
func (s *battle) listKinds(b *Board, wave Wave) {
	add := func(creep *Creep, count, bounty, group int) *lane {
		index := s.openLane(b, laneIndex(wave[group].Road, creep.layer()))
		s.kinds = append(s.kinds, kind{creep: creep, count: count, bounty: bounty, group: group, lane: index})
		l := &s.lanes[index]
		l.fastest = max(l.fastest, creep.Speed)
		return l
	}
	for i := range wave {
		g := &wave[i]
		add(&g.Creep, g.Count, g.Bounty, i).waiting += g.Count
	}
	for i := 0; i < len(s.kinds); i++ { //nolint:intrange // The list grows as it is read.
		broods := s.kinds[i].creep.Traits.broods()
		s.kinds[i].firstBrood, s.kinds[i].broods = len(s.kinds), len(broods)
		for k := range broods {
			add(&broods[k].Creep, broods[k].Count, broods[k].Bounty, s.kinds[i].group)
		}
	}
}

// openLane returns the place in s.lanes of one of the board's lanes, adding it if need be.
func (s *battle) openLane(b *Board, index int) int {
	last := len(s.lanes)
	for i := range last {
		if s.lanes[i].index == index {
			return i
		}
	}
	s.lanes = slices.Grow(s.lanes, 1)[:last+1]
	route, layer := b.lane(index)
	s.lanes[last] = lane{
		index: index, layer: layer, grid: b.field.Grid, route: route, length: (len(route) - 1) * stride,
		walkers: s.lanes[last].walkers[:0], // An earlier wave's memory is used again.
	}
	return last
}

// split replaces the creeps killed on this tick with their broods, in order of
// id. A brood on another layer starts the same share of the way along its route.
func (s *battle) split() {
	slices.SortFunc(s.splitting, func(a, b walker) int { return a.id - b.id })
	for _, parent := range s.splitting {
		kind := &s.kinds[parent.kind]
		for brood := kind.firstBrood; brood < kind.firstBrood+kind.broods; brood++ {
			l := &s.lanes[s.kinds[brood].lane]
			progress := parent.progress * l.length / s.lanes[kind.lane].length
			for range s.kinds[brood].count {
				l.insert(s.newWalker(brood, progress))
				s.left++
				s.steps += len(l.walkers)
			}
		}
	}
	s.splitting = s.splitting[:0]
	s.alertGuns()
}

// alertGuns wakes every gun as soon as it is loaded, since creeps have appeared
// on stretches that it took to be empty.
func (s *battle) alertGuns() {
	s.steps += len(s.guns) * len(s.lanes)
	for i := range s.guns {
		g := &s.guns[i]
		for l := range s.lanes {
			g.forget(s.lanes[l].index)
		}
		s.wake[i] = max(g.loaded.tick(), s.tick+1)
		s.nextWake = min(s.nextWake, s.wake[i])
	}
}
