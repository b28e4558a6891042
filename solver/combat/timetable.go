package combat

import "math"

// schedule steps through one side's attacks.
type schedule struct {
	attacks Attacks
	steady  *Shot   // every shot, unless they differ
	next    Moment  // its Seconds are +Inf once no attack is to come that can do harm
	carried float64 // the rounding error in those seconds
	made    bool    // the attack at next has been made, and its interval is not yet added
}

func (s *Strike) schedule() schedule {
	plan := schedule{next: Moment{1, s.Delay}}
	if s.Script != nil {
		plan.attacks = s.Script.Open()
	} else {
		plan.attacks = steadyAttacks{[]Point{{float64(s.Shots), 1}}, s.Interval}
	}
	if !s.shotsDiffer() {
		plan.steady = s.firstShot()
		if !plan.steady.hurts() {
			plan.next.Seconds = math.Inf(1)
		}
	}
	return plan
}

func (s *schedule) spent() bool { return math.IsInf(s.next.Seconds, 1) }

func (s *schedule) shot(number int) (*Shot, error) {
	if s.steady != nil {
		return s.steady, nil
	}
	return s.attacks.Shot(s.next, number)
}

// firstHarmlessCheck is the first attack at which a script is asked whether it can still do harm.
// The question is slow, so it is asked again only when the count of attacks has doubled.
const firstHarmlessCheck = 64

// advance moves on from an attack that has been made.
func (s *schedule) advance() error {
	if !s.made {
		return nil
	}
	interval, err := s.attacks.Interval(s.next)
	if err != nil {
		return err
	}
	// Kahan's sum carries the rounding error along, so that a thousand tenths still make a hundred.
	interval -= s.carried
	seconds := s.next.Seconds + interval
	s.carried = (seconds - s.next.Seconds) - interval
	s.next, s.made = Moment{s.next.Attack + 1, seconds}, false

	if n := s.next.Attack; n >= firstHarmlessCheck && n&(n-1) == 0 && s.attacks.Harmless(s.next) {
		s.next.Seconds = math.Inf(1)
	}
	return nil
}

// timetable steps through the rounds of a bout that may have scripts.
type timetable struct {
	sides  [2]*schedule
	turns  Turns
	rounds int
	shared int // the rounds so far in which both attacked
}

// turn is one round of a timetable.
type turn struct {
	round
	initiative Initiative // of a round that both share, before any swap
	swapped    bool       // the side that would lead follows
}

// next returns the next round. It reports false if time is up, or if neither side can do harm any more.
func (t *timetable) next() (now turn, ok bool, err error) {
	a, b := t.sides[0], t.sides[1]
	for _, side := range t.sides {
		if err := side.advance(); err != nil {
			return now, false, err
		}
	}
	now.seconds = min(a.next.Seconds, b.next.Seconds)
	if a.spent() && b.spent() || t.turns.isOver(now.seconds) {
		return now, false, nil
	}
	t.rounds++
	if t.rounds > maxSteppedRounds {
		return now, false, errTooManyRounds
	}
	for i, side := range t.sides {
		side.made = !side.spent() && sameInstant(side.next.Seconds, now.seconds)
		now.attacks[i] = side.made
	}
	if a.made && b.made {
		now.swapped = t.turns.Swap && t.shared%2 == 1
		t.shared++
		now.initiative, err = t.turns.initiativeAt(now.seconds, a.next.Attack-1, b.next.Attack-1)
	}
	return now, err == nil, err
}
