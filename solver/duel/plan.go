package duel

// Plan is all that a game needs to play one side, in a silent duel or a noisy one.
type Plan struct {
	// Strategy is followed until a shot of the opponent's is heard: in a silent duel, always.
	Strategy
	// Heard has a case for everything that can have been heard. It is empty in a silent duel.
	Heard []Case
}

// Case is how a side plays in a noisy duel once the opponent has fired and missed.
type Case struct {
	FoeBullets int // that the opponent has left
	FoeWait    int // ticks until the opponent has reloaded; 0 if it has, or has no bullets
	// Hazard is as in a Strategy.
	Hazard [][]float64
}

// timing is the hazards of a Plan, by case, bullet and tick. Case 0 is that of having heard nothing.
type timing [][][]float64

func (p Plan) timing() timing {
	t := timing{p.Hazard}
	for _, heard := range p.Heard {
		t = append(t, heard.Hazard)
	}
	return t
}

// noisyCases counts the cases of a side's noisy timing. After case 0 come the opponent's counts
// of bullets from the most down, each with every wait. The last case is its empty gun.
func (g game) noisyCases(side Side) int {
	foe := side.Other()
	return 2 + (g.bullets[foe]-1)*g.guns[foe].reload
}

// newNoisyTiming returns a timing in which the side never fires.
func (g game) newNoisyTiming(side Side) timing {
	t := make(timing, g.noisyCases(side))
	for i := range t {
		t[i] = newTable(g.bullets[side], g.Ticks+1)
	}
	return t
}

// chanceIn finds the chance to fire of a side that can, in its noisy timing.
func (g game) chanceIn(t timing, side Side, now situation) *float64 {
	foe, heard := side.Other(), 0
	if shots := g.bullets[foe] - now.bullets[foe]; now.bullets[foe] == 0 {
		heard = len(t) - 1
	} else if shots > 0 {
		heard = 1 + (shots-1)*g.guns[foe].reload + now.wait[foe]
	}
	return &t[heard][g.bullets[side]-now.bullets[side]][now.tick]
}

func (g game) planOf(side Side, t timing) Plan {
	plan := Plan{Strategy: g.guns[side].strategyPlaying(t[0], 0)}
	plan.Hazard = t[0]
	foe := side.Other()
	for i, hazard := range t[1:] {
		shots, wait := 1+i/g.guns[foe].reload, i%g.guns[foe].reload
		plan.Heard = append(plan.Heard, Case{FoeBullets: g.bullets[foe] - shots, FoeWait: wait, Hazard: hazard})
	}
	return plan
}

// rebuilt returns a timing of the same size, with each chance from the function.
func (t timing) rebuilt(chance func(heard, bullet, tick int) float64) timing {
	next := make(timing, len(t))
	for heard, hazard := range t {
		next[heard] = newTable(len(hazard), len(hazard[0]))
		for bullet, row := range next[heard] {
			for tick := range row {
				row[tick] = chance(heard, bullet, tick)
			}
		}
	}
	return next
}

// towards returns the timing whose every chance is that share of the way from t's to other's.
func (t timing) towards(other timing, share float64) timing {
	return t.rebuilt(func(heard, bullet, tick int) float64 {
		return clamp((1-share)*t[heard][bullet][tick] + share*other[heard][bullet][tick])
	})
}

// delayed returns the timing that does everything so many ticks later. It still fires on
// the last tick, and is as quick as ever against a gun that it knows to be empty.
func (t timing) delayed(ticks int) timing {
	return t.rebuilt(func(heard, bullet, tick int) float64 {
		row := t[heard][bullet]
		switch {
		case ticks == 0, heard > 0 && heard == len(t)-1:
			return row[tick]
		case tick == len(row)-1:
			return 1
		case tick < ticks:
			return 0
		}
		return row[tick-ticks]
	})
}

// either returns the one table of hazards that plays like other in that share of the duels, and like
// usual in the rest. Each chance is weighted by how likely its table is to have come that far.
func (g game) either(side Side, usual, other [][]float64, share float64) [][]float64 {
	ready, mixed := newTable(len(usual), g.Ticks+1), newTable(len(usual), g.Ticks+1)
	g.follow(side, usual, func(bullet, tick int, chance float64) { ready[bullet][tick] = (1 - share) * chance })
	g.follow(side, other, func(bullet, tick int, chance float64) {
		mixed[bullet][tick] = usual[bullet][tick]
		if weight := share * chance; weight > 0 {
			mixed[bullet][tick] += (other[bullet][tick] - usual[bullet][tick]) * weight / (weight + ready[bullet][tick])
		}
		mixed[bullet][tick] = clamp(mixed[bullet][tick])
	})
	return mixed
}
