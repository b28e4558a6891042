package duel

// situation is all that matters at the start of a tick of a noisy duel.
type situation struct {
	tick    int
	bullets [2]int // left, by Side
	// wait is the ticks until each side has reloaded. For an empty gun it is the ticks until
	// the opponent has noticed that it is empty.
	wait [2]int
}

func (s situation) canFire(side Side) bool { return s.bullets[side] > 0 && s.wait[side] == 0 }

// prospect is how a noisy duel goes on from some point, with the bounds that the
// best replies put on its value.
type prospect struct {
	outcome Outcome
	bounds  Certificate
}

// choices are the prospects when A and B each hold (0) or fire (1). For a side
// that cannot fire, the two are the same.
type choices [2][2]prospect

// mix returns the outcome when each side fires with its own chance.
func (c *choices) mix(fire [2]float64) (outcome Outcome) {
	for a, chanceA := range [2]float64{1 - fire[A], fire[A]} {
		for b, chanceB := range [2]float64{1 - fire[B], fire[B]} {
			if chance := chanceA * chanceB; chance > 0 {
				outcome.add(chance, c[a][b].outcome)
			}
		}
	}
	return outcome
}

// induction holds the prospects of the ticks that have been worked out. It keeps only situations in
// which one side or the other has no wait, since nothing happens in the rest.
type induction struct {
	game
	notice  [2]int       // the wait that follows each side's last shot
	longest [2]int       // each side's longest wait
	recent  [][]prospect // a ring, by tick
}

// induce goes backwards through a noisy duel, and returns its prospect at the start. play
// says what comes of each situation.
func (g game) induce(notice [2]int, play func(situation, *choices) prospect) prospect {
	in := induction{game: g, notice: notice}
	for _, side := range sides {
		in.longest[side] = max(g.guns[side].reload-1, notice[side])
	}
	in.recent = make([][]prospect, min(in.longest[A], in.longest[B])+2)
	for i := range in.recent {
		in.recent[i] = make([]prospect, (g.bullets[A]+1)*(g.bullets[B]+1)*(in.longest[A]+in.longest[B]+1))
	}
	var options choices
	for tick := g.Ticks; tick >= 0; tick-- {
		for a := range g.bullets[A] + 1 {
			for b := range g.bullets[B] + 1 {
				for lag := -in.longestWait(B, b); lag <= in.longestWait(A, a); lag++ {
					now := situation{tick, [2]int{a, b}, [2]int{max(lag, 0), max(-lag, 0)}}
					in.fill(&options, now)
					*in.slot(now) = play(now, &options)
				}
			}
		}
	}
	return *in.slot(situation{bullets: g.bullets})
}

// longestWait is the wait just after the shot that left a side with so many bullets.
func (in *induction) longestWait(side Side, bullets int) int {
	switch bullets {
	case in.bullets[side]:
		return 0
	case 0:
		return in.notice[side]
	}
	return in.guns[side].reload - 1
}

func (in *induction) slot(s situation) *prospect {
	pair := s.bullets[A]*(in.bullets[B]+1) + s.bullets[B]
	lag := s.wait[A] - s.wait[B] + in.longest[B]
	return &in.recent[s.tick%len(in.recent)][pair*(in.longest[A]+in.longest[B]+1)+lag]
}

// from returns the prospect of a later situation, passing over the ticks on which both sides wait.
func (in *induction) from(s situation) prospect {
	idle := min(s.wait[A], s.wait[B])
	s.tick += idle
	s.wait = [2]int{s.wait[A] - idle, s.wait[B] - idle}
	if s.tick > in.Ticks {
		return prospect{outcome: Outcome{BothMiss: 1}}
	}
	return *in.slot(s)
}

// fill works out what each pair of choices leads to.
func (in *induction) fill(options *choices, now situation) {
	for a := range 2 {
		for b := range 2 {
			switch {
			case a == 1 && !now.canFire(A):
				options[a][b] = options[0][b]
			case b == 1 && !now.canFire(B):
				options[a][b] = options[a][0]
			default:
				options[a][b] = in.afterFiring(now, [2]bool{a == 1, b == 1})
			}
		}
	}
}

// afterFiring returns the prospect if those sides fire now.
func (in *induction) afterFiring(now situation, fires [2]bool) prospect {
	next := situation{tick: now.tick + 1, bullets: now.bullets}
	var hit [2]float64
	for _, side := range sides {
		next.wait[side] = max(0, now.wait[side]-1)
		if fires[side] {
			hit[side] = in.accuracy[side][now.tick]
			next.bullets[side]--
			next.wait[side] = in.longestWait(side, next.bullets[side])
		}
	}
	p, q := hit[A], hit[B]
	after, goesOn := in.from(next), (1-p)*(1-q)
	outcome := Outcome{Wins: [2]float64{p * (1 - q), q * (1 - p)}, BothHit: p * q}
	outcome.add(goesOn, after.outcome)
	return prospect{outcome, Certificate{p - q + goesOn*after.bounds.Lower, p - q + goesOn*after.bounds.Upper}}
}
