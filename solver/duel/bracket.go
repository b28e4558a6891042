package duel

// trial is the value of a function at one setting.
type trial struct{ setting, value float64 }

// bracket closes in on the setting at which a continuous function is 0, by the Illinois
// form of false position. That needs a third of the trials that bisection would.
type bracket struct{ older, newer trial }

func (b bracket) holdsRoot() bool { return b.older.value*b.newer.value <= 0 }

// next returns the setting to try.
func (b bracket) next() float64 {
	share := b.newer.value / (b.newer.value - b.older.value)
	return b.newer.setting + share*(b.older.setting-b.newer.setting)
}

func (b *bracket) narrow(tried trial) {
	if tried.value*b.newer.value > 0 {
		b.older.value /= 2
	} else {
		b.older = b.newer
	}
	b.newer = tried
}
