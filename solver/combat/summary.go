package combat

// Summary is how an [Encounter] goes. It must not be changed, as an [Engine] remembers it.
type Summary struct {
	Odds
	Sampling
	Units []UnitSummary
	// HPLeft is the share of its full hit points that side A expects to end with, less side B's.
	HPLeft Estimate
	// Duration is the mean time of the end, or +Inf if the fight may never end.
	Duration Estimate
	// Timeline has the instants at which anything may happen, in order.
	Timeline []Instant
	// Truncated says that the timeline stops while the fight may still go on.
	Truncated bool
}

// UnitSummary is how an encounter ends for one unit.
type UnitSummary struct {
	MaxHP  float64
	Falls  float64 // the chance that it is dead at the end
	MeanHP float64 // at the end, the dead having none
	// WinnerHP is what it has left, given that its side wins.
	WinnerHP Distribution
}

// Instant holds the chances that a fight ends at one time, in each way.
type Instant struct {
	Time float64
	Odds
}

// NewDistribution returns the distribution of points, which may repeat and need not sum to 1. It reorders them.
func NewDistribution(points []Point) Distribution {
	points = merged(points)
	normalise(points)
	return Distribution{Points: pooled(points), mean: mean(points)}
}

// Durations returns the distribution of the time of the end, as far as the timeline goes.
func (s *Summary) Durations() Distribution {
	points := make([]Point, len(s.Timeline))
	for i, at := range s.Timeline {
		points[i] = Point{at.Time, at.Win + at.Draw + at.Loss}
	}
	d := NewDistribution(points)
	d.Sampling = s.Duration.Sampling
	return d
}

// Series returns the timeline as side A's chance to win round by round, until less than epsilon is undecided.
func (s *Summary) Series(epsilon float64) Series {
	series := Series{Exact: s.Win, Sampling: s.Sampling}
	won, undecided := 0.0, 1.0
	for _, at := range s.Timeline {
		won += at.Win
		undecided -= at.Win + at.Draw + at.Loss
		series.add(at.Time, won, max(undecided, 0))
		if undecided < epsilon {
			return series
		}
	}
	series.Truncated = s.Truncated
	return series
}

// swapped returns the summary of a duel from B's side.
func (s Summary) swapped() *Summary {
	s.Odds = s.Odds.swapped()
	s.Sampling = s.ofChance(s.Win)
	s.HPLeft.Value = -s.HPLeft.Value
	s.Units = []UnitSummary{s.Units[1], s.Units[0]}
	timeline := make([]Instant, len(s.Timeline))
	for i, at := range s.Timeline {
		timeline[i] = Instant{at.Time, at.swapped()}
	}
	s.Timeline = timeline
	return &s
}
