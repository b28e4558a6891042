package duels

import (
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

func (s *solution) name(side duel.Side) string { return Name(s.Duel.Duel, side) }

// Summary gives a duel's bullets and rules in a few words.
func Summary(d *project.Duel) string {
	summary := fmt.Sprintf("%v v %v", d.Sides[duel.A].Bullets, d.Sides[duel.B].Bullets)
	if d.Noisy {
		return summary + " · heard"
	}
	return summary + " · " + tickCount(*d)
}

func (s *solution) tickCount() string { return tickCount(s.Duel.Duel) }

func tickCount(d project.Duel) string { return report.Count(int(d.Ticks), "tick", "ticks") }

// ordinal names a bullet, counted from 0.
func ordinal(bullet int) string { return report.Ordinal(bullet + 1) }

func chance(p float64) string { return project.Chance.Format(p) }

func chanceCell(p float64) report.Cell { return report.Number(p, project.Chance) }

// seconds words a time to a hundredth of a second.
func seconds(v float64) string { return project.Seconds.Format(math.Round(v*100) / 100) }

// moment words a time, given as a share of the duel, in seconds if the duel has them.
func (s *solution) moment(t float64) string {
	if s.Seconds == 0 {
		return project.Share.Format(t) + " of the duel"
	}
	return seconds(t * s.Seconds)
}

// timeAxis runs to the duel's Length. [solution.at] places a time on it.
func (s *solution) timeAxis() report.Axis {
	if s.Seconds == 0 {
		return report.Axis{Label: "Time in the duel", Unit: project.Percent, Max: 1}
	}
	return report.Axis{Label: "Time in the duel", Unit: project.Seconds, Max: s.Seconds}
}

// at returns the point on the time axis for a share of the duel.
func (s *solution) at(t, y float64) report.Point { return report.Point{X: t * s.Length(), Y: y} }

// atMost rounds a certificate's gap up to one digit, so that it is never understated.
func atMost(c duel.Certificate) float64 {
	gap := max(c.Exploitability(), 1e-8)
	unit := math.Pow10(int(math.Floor(math.Log10(gap))))
	return project.Tidy(unit * math.Ceil(gap/unit))
}

// whyTickByTick says why a duel can be solved only on its ticks. It is a sentence without its full stop.
func (s *solution) whyTickByTick(missing *duel.NoSmoothError) string {
	switch missing.Reason {
	case duel.Jumps:
		return fmt.Sprintf("By ticks, as %s’s accuracy jumps at %s", s.name(missing.Side), s.moment(missing.Time))
	case duel.Falls:
		return fmt.Sprintf("By ticks, as %s’s accuracy falls at %s", s.name(missing.Side), s.moment(missing.Time))
	case duel.Reloads:
		return fmt.Sprintf("By ticks, as %s has a reload time", s.name(missing.Side))
	case duel.PilesUp:
		return "By ticks, as shots pile up at the start"
	}
	return "By ticks, as no answer without them passed its check"
}
