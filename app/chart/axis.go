package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/project"
	"ballast/app/report"
)

// extent is the range of some finite values. It is empty while low > high.
type extent struct{ low, high float64 }

func noExtent() extent { return extent{math.Inf(1), math.Inf(-1)} }

func (e *extent) add(values ...float64) {
	const largest = 1e300 // So that the width of an extent is finite.
	for _, v := range values {
		if math.Abs(v) <= largest {
			e.low, e.high = min(e.low, v), max(e.high, v)
		}
	}
}

func (e extent) width() float64 { return e.high - e.low }

// roundTicks is a [plot.Ticker] for multiples of 1, 2, 2.5 or 5 times a power of ten.
type roundTicks struct {
	axis report.Axis
	most int // intervals
}

// intervals returns how many suit an axis: at least that far apart, and further on a long one.
func intervals(length, apart vg.Length) int {
	return clamp(int(length/(apart+length/16)), 2, 10)
}

func (t roundTicks) step(width float64) float64 {
	least := width / float64(max(t.most, 1)) * (1 - 1e-9)
	if t.axis.Whole {
		least = max(least, 1)
	}
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{1, 2, 2.5, 5} {
		if step := factor * power; step >= least && (!t.axis.Whole || step == math.Trunc(step)) {
			return step
		}
	}
	return 10 * power
}

func (t roundTicks) Ticks(low, high float64) []plot.Tick {
	const slack = 1e-9
	step := t.step(high - low)
	first := math.Ceil(low/step - slack)
	var ticks []plot.Tick
	if gap := first - low/step; t.axis.Whole && low == 1 && gap > 0.7 { // Counts start at 1.
		ticks = append(ticks, plot.Tick{Value: low, Label: tickLabel(t.axis.Unit, low, step)})
	}
	for i := range int(math.Floor(high/step+slack)-first) + 1 {
		value := (first + float64(i)) * step
		if t.axis.Unit == project.LogRatio {
			value = nearRoundRatio(value, step, extent{low, high})
		}
		ticks = append(ticks, plot.Tick{Value: clamp(value, low, high), Label: tickLabel(t.axis.Unit, value, step)})
	}
	return ticks
}

// nearRoundRatio moves a tick on a scale of logarithms, by less than a quarter of its step, to where it reads as a round percentage.
func nearRoundRatio(value, step float64, within extent) float64 {
	ratio := math.Exp(value)
	for _, grain := range []float64{1, 0.5, 0.25, 0.1, 0.05, 0.01} {
		round := math.Log(grain * math.Round(ratio/grain))
		isNear := math.Abs(round-value) < step/4
		if isNear && round >= within.low && round <= within.high {
			return round
		}
	}
	return value
}

// span returns the axis's fixed range or else one that holds the data.
func (t roundTicks) span(data extent) extent {
	fixed := noExtent()
	fixed.add(t.axis.Min, t.axis.Max)
	switch {
	case fixed.width() > 1e-9*math.Abs(fixed.high) && fixed.width() > 1e-300:
		return fixed
	case len(t.axis.Names) > 0:
		return extent{-0.5, float64(len(t.axis.Names)) - 0.5}
	case data.low > data.high:
		return extent{0, 1}
	case data.width() <= max(1e-9*math.Abs(data.high), 1e-300):
		if data.add(0); data.width() <= 1e-300 {
			data.add(1)
		}
	}
	t.most = max(t.most, 4) // Coarser ends would waste most of a small chart.
	step := t.step(data.width())
	return extent{math.Floor(data.low/step+1e-9) * step, math.Ceil(data.high/step-1e-9) * step}
}

// tickLabel writes a round number with no more digits than it has.
func tickLabel(unit project.Unit, v, step float64) string {
	switch unit {
	case project.Percent, project.Chance, project.Share, project.Growth:
		return compact(v*100, step*100) + "%"
	case project.LogRatio:
		return unit.Format(v)
	case project.Seconds, project.Duration:
		return compact(v, step) + " s"
	case project.TurnCount:
		return compact(v+1, step)
	case project.Times:
		return "×" + compact(v, step)
	case project.Points:
		if v > 0 {
			return "+" + compact(v*100, step*100)
		}
		return compact(v*100, step*100)
	}
	return compact(v, step)
}

func compact(v, step float64) string {
	switch size := math.Abs(v); {
	case size >= 1e12 || size > 0 && size < 1e-6:
		return strconv.FormatFloat(project.Tidy(v), 'g', -1, 64)
	case v < 0:
		return "-" + compact(-v, step)
	case size >= 1e6 && step >= 1e5:
		return project.Decimal(v/1e6) + "M"
	case size >= 1000 && step >= 1 && step == math.Trunc(step):
		return report.Thousands(int64(math.Round(v)))
	}
	return project.Decimal(v)
}

// numberTicks returns as many ticks as fit side by side in that width.
func numberTicks(ticker roundTicks, span extent, width vg.Length) []plot.Tick {
	for ; ; ticker.most-- {
		ticks := ticker.Ticks(span.low, span.high)
		apart := width * vg.Length(ticker.step(span.width())/span.width())
		if ticker.most <= 1 || widestTick(ticks)+14 <= apart {
			return ticks
		}
	}
}

func widestTick(ticks []plot.Tick) vg.Length {
	var widest vg.Length
	for _, tick := range ticks {
		widest = max(widest, smallType.Width(tick.Label))
	}
	return widest
}

// nameTicks labels whole positions with names no longer than longest, leaving
// some out if the positions are less than room apart.
func nameTicks(names []string, span extent, apart, room, longest vg.Length) []plot.Tick {
	var ticks []plot.Tick
	for i := 0; i < len(names); i += every(apart, room) {
		if at := float64(i); at >= span.low && at <= span.high {
			ticks = append(ticks, plot.Tick{Value: at, Label: smallType.ShortenName(names[i], longest)})
		}
	}
	return ticks
}

// every returns n such that each nth of some things that far apart has room.
func every(apart, room vg.Length) int {
	return int(clamp(math.Ceil(float64(room/apart)), 1, math.MaxInt32))
}

// dressAxis gives an axis its label and the theme's look: no rule and no tick marks.
func dressAxis(axis *plot.Axis, palette *Palette, label string, length vg.Length) {
	axis.Label.Text = smallType.Shorten(label, length)
	axis.Label.TextStyle = textStyle(smallType, palette.Muted, draw.XCenter, draw.YBottom)
	axis.Label.Padding = 4
	axis.Tick.Label = textStyle(smallType, palette.Muted, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign)
	axis.Width, axis.Tick.Length, axis.Padding = 0, 0, 6
}

// newPlot returns a plot that draws nothing but its axes' text and its plotters.
func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.TextHandler, p.Legend.TextStyle.Handler = typesetter{}, typesetter{}
	return p
}
