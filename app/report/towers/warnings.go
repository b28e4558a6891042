package towers

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
)

// Rounding says what the simulator takes a time for, or "" if it is whole ticks.
func Rounding(seconds float64) string {
	if n, rounded := hexsim.Ticks(seconds); rounded {
		return "rounded to " + project.Seconds.Format(hexsim.Seconds(n))
	}
	return ""
}

// warnings collects what the simulator does not take as it was typed.
type warnings []string

func (w *warnings) add(format string, args ...any) { *w = append(*w, fmt.Sprintf(format, args...)) }

func (w *warnings) time(owner, what string, seconds float64) {
	if rounding := Rounding(seconds); rounding != "" {
		w.add("%s: the %s of %s is %s, since the simulator counts in ticks of 50 ms.", owner, what, project.Seconds.Format(seconds), rounding)
	}
}

func (w *warnings) distance(owner, what string, tiles float64) {
	if n, rounded := hexsim.Thousandths(tiles); rounded {
		w.add("%s: the %s of %s is rounded to %s, since the simulator counts in thousandths of a tile.", owner, what, project.Decimal(tiles), project.Decimal(float64(n)/1000))
	}
}

func unitWarnings(d project.Defence) (w warnings) {
	for _, t := range d.Turrets {
		w.time(t.Name, "reload", t.Reload)
		w.time(t.Name, "slow time", t.SlowTime)
		w.distance(t.Name, "range", t.Range)
		w.distance(t.Name, "splash", t.Splash)
		if percent := math.Round(100 * t.Slow); percent != project.Tidy(100*t.Slow) {
			w.add("%s: the slow of %s is rounded to %v%%.", t.Name, project.Percent.Format(t.Slow), percent)
		}
		if t.Slow > 0 && t.SlowTime == 0 {
			w.add("%s: the slow does nothing while its slow time is 0.", t.Name)
		}
	}
	for _, c := range d.Creeps {
		w.distance(c.Name, "speed", c.Speed)
		if len(d.Turrets) > 0 && !slices.ContainsFunc(d.Turrets, func(t project.Turret) bool { return canHit(t, c) }) {
			w.add("No turret can hit %s.", c.Name)
		}
	}
	return w
}

func canHit(t project.Turret, c project.Creep) bool {
	return c.Flying && t.Air || !c.Flying && t.Ground
}

// levelWarnings names each odd time once, with the waves that have it.
func levelWarnings(l *defence.Level) []string {
	type timing struct {
		what    string
		seconds float64
	}
	var odd []timing
	waves := map[timing][]string{}
	for i, wave := range l.Source.Waves {
		for _, g := range wave.Groups {
			for _, t := range []timing{{"start", g.Start}, {"gap", g.Gap}} {
				if Rounding(t.seconds) == "" {
					continue
				}
				if waves[t] == nil {
					odd = append(odd, t)
				}
				waves[t] = append(waves[t], fmt.Sprint(i+1))
			}
		}
	}
	w := unitWarnings(l.Design.Defence)
	for _, t := range odd {
		w.time(waveList(slices.Compact(waves[t])), t.what, t.seconds)
	}
	return w
}

// waveList writes "Wave 3" or "Waves 3, 4 and 7".
func waveList(numbers []string) string {
	if len(numbers) == 1 {
		return "Wave " + numbers[0]
	}
	return "Waves " + report.List(numbers)
}
