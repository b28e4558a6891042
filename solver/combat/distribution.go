package combat

import "math"

// MaxPoints is the most points in a [Distribution]. Where there are more
// values than that, neighbours are pooled.
const MaxPoints = 4096

// Point is one value and its chance.
type Point struct{ Value, Chance float64 }

// Distribution is a random quantity. The zero value is that of something that
// never happens.
type Distribution struct {
	Points []Point // by ascending value; the chances sum to 1
	mean   float64 // from before any pooling
}

// Mean returns the expected value, or +Inf if there are no points.
func (d Distribution) Mean() float64 {
	if len(d.Points) == 0 {
		return math.Inf(1)
	}
	return d.mean
}

// Fixed reports whether only one value can occur.
func (d Distribution) Fixed() bool { return len(d.Points) == 1 }

func mean(points []Point) (sum float64) {
	for _, p := range points {
		sum += p.Value * p.Chance
	}
	return sum
}

// pooled joins ascending points, if there are too many, into MaxPoints bands
// of equal width, each placed at its mean.
func pooled(points []Point) []Point {
	if len(points) <= MaxPoints {
		return points
	}
	low, high := points[0].Value, points[len(points)-1].Value
	bands := make([]Point, MaxPoints)
	for _, p := range points {
		band := &bands[min(int((p.Value-low)/(high-low)*MaxPoints), MaxPoints-1)]
		band.Chance += p.Chance
		band.Value += (p.Value - band.Value) * p.Chance / band.Chance
	}
	return merged(bands)
}
