package hexsim

// walker is a creep on the field.
type walker struct {
	id, group int
	hp        int
	progress  int
	speed     int
	slow      int // per cent
	slowUntil int // the last tick on which it moves slowly
}

// travel returns the progress made on the ticks after from, up to and including to.
func (w *walker) travel(from, to int) int {
	if w.slowUntil <= from {
		return (to - from) * w.speed
	}
	slowTicks := min(w.slowUntil, to) - from
	return slowTicks*slowed(w.speed, w.slow) + (to-from-slowTicks)*w.speed
}

func slowed(speed, percent int) int { return speed * (100 - percent) / 100 }

func (w *walker) ahead(of *walker) bool {
	return w.progress > of.progress || w.progress == of.progress && w.id < of.id
}

// lane is the route of one layer and the creeps on it.
type lane struct {
	grid    Grid
	route   []Tile
	length  int      // the progress at which a creep leaks
	walkers []walker // the leader first; the dead stay until the next move
	dead    int      // how many of them are dead
	waiting int      // creeps yet to appear
	fastest int      // the highest speed among the wave's creeps on this layer
}

// move advances every creep from one tick to a later one, and returns how many
// places they gained by overtaking.
func (l *lane) move(from, to int) (overtakes int) {
	if l.dead > 0 {
		l.bury()
	}
	walkers := l.walkers
	for i := range walkers {
		walkers[i].progress += walkers[i].travel(from, to)
		for j := i; j > 0 && walkers[j].ahead(&walkers[j-1]); j-- {
			walkers[j], walkers[j-1] = walkers[j-1], walkers[j]
			overtakes++
		}
	}
	return overtakes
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
