package duels

import (
	"errors"
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// longestName is how much of a side's name a sentence or a heading has room for.
const longestName = 18

// Name returns a side's name, cut short if it would crowd out the figures beside it.
func Name(d project.Duel, side duel.Side) string {
	if name := []rune(d.SideName(side)); len(name) > longestName {
		return string(name[:longestName-7]) + "…" + string(name[len(name)-6:])
	}
	return d.SideName(side)
}

func (s *solution) name(side duel.Side) string { return Name(s.Duel, side) }

// Summary gives a duel's bullets and rules in a few words.
func Summary(d *project.Duel) string {
	summary := fmt.Sprintf("%v v %v", d.Sides[duel.A].Bullets, d.Sides[duel.B].Bullets)
	if d.Noisy {
		return summary + " · noisy"
	}
	return summary + " · " + tickCount(*d)
}

func tickCount(d project.Duel) string { return report.Count(int(d.Ticks), "tick", "ticks") }

// ordinal names a bullet, counted from 0. No side has an 11th.
func ordinal(bullet int) string {
	return fmt.Sprint(bullet+1, [...]string{"st", "nd", "rd", "th"}[min(bullet, 3)])
}

func chance(p float64) string { return project.Chance.Format(p) }

// moment words a time as a share of the duel.
func moment(t float64) string { return project.Share.Format(t) }

func timeAxis() report.Axis {
	return report.Axis{Label: "Time in the duel", Unit: project.Percent, Max: 1}
}

// atMost rounds a certificate's gap up to one digit, so that it is never understated.
func atMost(c duel.Certificate) float64 {
	gap := max(c.Exploitability(), 1e-8)
	unit := math.Pow10(int(math.Floor(math.Log10(gap))))
	return project.Tidy(unit * math.Ceil(gap/unit))
}

// whyNotSmooth is a sentence without its full stop.
func (s *solution) whyNotSmooth(gap *duel.NoSmoothError) string {
	switch gap.Reason {
	case duel.Jumps:
		return fmt.Sprintf("No smooth solution: %s’s accuracy jumps at %s", s.name(gap.Side), moment(gap.Time))
	case duel.Falls:
		return fmt.Sprintf("No smooth solution: %s’s accuracy falls at %s", s.name(gap.Side), moment(gap.Time))
	case duel.PilesUp:
		return "No smooth solution: accuracy starts so high that shots pile up at the start"
	}
	return "No smooth solution passed its certificate"
}

// blame names the duel in an error. Validation has tried each formula at many
// times, but it can still fail on a tick that falls between them.
func blame(d project.Duel, err error) error {
	if bad, ok := errors.AsType[*duel.AccuracyError](err); ok {
		return fmt.Errorf("duel %q: %s’s accuracy has no value at t = %.4g", d.Name, d.SideName(bad.Side), bad.WorstTime)
	}
	return err
}
