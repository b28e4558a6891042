package duel

import "fmt"

// Reason says why a duel has no solution in continuous time.
type Reason int

const (
	// Jumps means that an accuracy leaps from one value to another.
	Jumps Reason = iota + 1
	// Falls means that an accuracy goes down.
	Falls
	// PilesUp means that accuracy is so high at the start that shots crowd onto t = 0.
	PilesUp
	// Uncertified means that the answer found fails its certificate.
	Uncertified
	// Reloads means that a side has a reload time.
	Reloads
)

// NoSmoothError says that a sound duel has no solution in continuous time. It can
// still be solved on ticks.
type NoSmoothError struct {
	Reason Reason
	Side   Side    // whose accuracy Jumps or Falls, or that Reloads
	Time   float64 // when it first does
}

func (e *NoSmoothError) Error() string {
	const prefix = "no smooth solution: "
	switch e.Reason {
	case Jumps:
		return fmt.Sprintf(prefix+"%v's accuracy jumps at t = %.4f", e.Side, e.Time)
	case Falls:
		return fmt.Sprintf(prefix+"%v's accuracy falls at t = %.4f", e.Side, e.Time)
	case Reloads:
		return fmt.Sprintf(prefix+"%v has a reload time", e.Side)
	case PilesUp:
		return prefix + "shots pile up at t = 0"
	}
	return prefix + ErrUncertified.Error()
}

// sampleRising returns both accuracies at the edges of the cells, unless one falls or
// jumps, or a side has a reload time.
func (d Duel) sampleRising() ([2][]float64, error) {
	samples, err := d.sample(cells)
	if err != nil {
		return samples, err
	}
	for _, side := range sides {
		if d[side].reloads() {
			return samples, &NoSmoothError{Reason: Reloads, Side: side}
		}
		highest := 0.0
		for k := range cells {
			from, low, high := float64(k)/cells, samples[side][k], samples[side][k+1]
			if highest = max(highest, low); high < highest-slop {
				return samples, &NoSmoothError{Falls, side, from}
			}
			if at, found := findJump(d[side].Accuracy, from, low, high); found {
				return samples, &NoSmoothError{Jumps, side, at}
			}
			samples[side][k] = highest
		}
		samples[side][cells] = max(highest, samples[side][cells])
	}
	return samples, nil
}

// findJump tells a jump from a steep slope within the cell that starts at from:
// however far one closes in on a jump, most of the rise is still there.
func findJump(accuracy Accuracy, from, low, high float64) (at float64, found bool) {
	const smallest = 5e-4 // lesser jumps are left for the certificate to judge
	to, least := from+1.0/cells, max(smallest, (high-low)/4)
	for range 36 {
		if high-low < least {
			return 0, false
		}
		mid := (from + to) / 2
		if value := accuracy(mid); value-low > high-value {
			to, high = mid, value
		} else {
			from, low = mid, value
		}
	}
	return to, true
}
