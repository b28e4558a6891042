package hexsim

import "slices"

// walker is a creep on the field.
type walker struct {
	id       int
	kind     int // index in battle.kinds
	hp       int
	progress int
	speed    int
	slow     int // per cent
	slowEnd  instant
}

// travel returns the progress made on the ticks after from, up to and including to.
// On the tick in which a slow ends, the creep is slow for that part of the tick.
func (w *walker) travel(from, to int) int {
	progress := (to - from) * w.speed
	if w.slowEnd <= instantOf(from) {
		return progress
	}
	slowFor := min(w.slowEnd, instantOf(to)) - instantOf(from)
	return progress - int(slowFor)*(w.speed-slowed(w.speed, w.slow))/int(oneTick)
}

func slowed(speed, percent int) int { return speed * (100 - percent) / 100 }

func (w *walker) ahead(of *walker) bool {
	return w.progress > of.progress || w.progress == of.progress && w.id < of.id
}

// lane is one route and the creeps on one layer of it.
type lane struct {
	index   int // among the board's lanes
	layer   layer
	grid    Grid
	route   []Tile
	length  int      // the progress at which a creep leaks
	walkers []walker // the leader first; the dead stay until the next move
	dead    int      // how many of them are dead
	waiting int      // creeps yet to appear
	fastest int      // the highest speed among the wave's creeps on this lane
}

// move advances every creep from one tick to a later one, and returns how many
// places they gained by overtaking.
func (l *lane) move(from, to int) (overtakes int) {
	if l.dead > 0 {
		l.bury()
	}
	walkers := l.walkers
	ahead := never // the progress of the rearmost creep so far, which is rarely overtaken
	for i := range walkers {
		w := &walkers[i]
		w.progress += w.travel(from, to)
		if w.progress < ahead {
			ahead = w.progress
			continue
		}
		for j := i; j > 0 && walkers[j].ahead(&walkers[j-1]); j-- {
			walkers[j], walkers[j-1] = walkers[j-1], walkers[j]
			overtakes++
		}
	}
	return overtakes
}

// insert puts a creep in its place in the order.
func (l *lane) insert(w walker) {
	l.walkers = slices.Insert(l.walkers, l.firstBehind(w.progress-1), w)
}

func (l *lane) bury() {
	living := l.walkers[:0]
	for i := range l.walkers {
		if l.walkers[i].hp > 0 {
			living = append(living, l.walkers[i])
		}
	}
	l.walkers, l.dead = living, 0
}

// firstBehind returns the index of the first creep whose progress is at most limit.
func (l *lane) firstBehind(limit int) int {
	lo, hi := 0, len(l.walkers)
	for lo < hi {
		if mid := (lo + hi) >> 1; l.walkers[mid].progress > limit {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// ticksToCover returns the fewest ticks in which any creep could make some progress.
func (l *lane) ticksToCover(progress int) int { return ceilDiv(progress, l.fastest) }
