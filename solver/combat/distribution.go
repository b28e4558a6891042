package combat

import (
	"cmp"
	"math"
	"slices"
)

// maxPoints is the most points in a [Distribution]. Where there are more
// values than that, neighbours are pooled.
const maxPoints = 4096

// Point is one value and its chance.
type Point struct{ Value, Chance float64 }

// Distribution is a random quantity. The zero value is that of something that
// never happens.
type Distribution struct {
	Points []Point // by ascending value; the chances sum to 1
	mean   float64 // from before any pooling
	// Sampling is that of the mean.
	Sampling Sampling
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

// merged sorts points in place, joins those of one value and drops the impossible.
func merged(points []Point) []Point {
	slices.SortFunc(points, func(p, q Point) int { return cmp.Compare(p.Value, q.Value) })
	kept := points[:0]
	for _, p := range points {
		if last := len(kept) - 1; last >= 0 && p.Value-kept[last].Value <= noise*p.Value {
			kept[last].Chance += p.Chance
		} else if p.Chance > 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

// normalise scales the chances to sum to 1, and returns their former sum.
func normalise(points []Point) (sum float64) {
	for _, p := range points {
		sum += p.Chance
	}
	for i := range points {
		points[i].Chance /= sum
	}
	return sum
}

// pooled joins ascending points, if there are too many, into maxPoints bands
// of equal width, each placed at its mean.
func pooled(points []Point) []Point {
	if len(points) <= maxPoints {
		return points
	}
	low, high := points[0].Value, points[len(points)-1].Value
	bands := make([]Point, maxPoints)
	for _, p := range points {
		band := &bands[min(int((p.Value-low)/(high-low)*maxPoints), maxPoints-1)]
		band.Chance += p.Chance
		band.Value += (p.Value - band.Value) * p.Chance / band.Chance
	}
	return merged(bands)
}

// collector gathers points with values from 0 to top. Sorting millions would take
// seconds, so once there are many values it adds them to narrow bands.
type collector struct {
	top    float64
	points []Point
	bands  []Point // each Value is the sum of value × chance
}

const maxCollected = 16 * maxPoints

func (c *collector) add(p Point) {
	if c.bands != nil {
		band := &c.bands[int(clamp(p.Value/c.top)*maxCollected)]
		band.Value, band.Chance = band.Value+p.Value*p.Chance, band.Chance+p.Chance
		return
	}
	if c.points = append(c.points, p); len(c.points) < maxCollected {
		return
	}
	if c.points = merged(c.points); len(c.points) > 2*maxPoints {
		c.bands = make([]Point, maxCollected+1)
		for _, p := range c.points {
			c.add(p)
		}
		c.points = nil
	}
}

// merged returns the points in ascending order.
func (c *collector) merged() []Point {
	for _, band := range c.bands {
		if band.Chance > 0 {
			c.points = append(c.points, Point{band.Value / band.Chance, band.Chance})
		}
	}
	return merged(c.points)
}
