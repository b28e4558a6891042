package duels

import (
	"fmt"
	"math"
	"strings"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// tickEffect is the least change in the lead, from no ticks to the game's, that is worth a warning.
const tickEffect = 0.02

func (s *solution) verdict() report.Verdict {
	e := s.ending()
	if e == nil {
		return report.Verdict{Headline: "Waiting for the solution on ticks", Detail: "A large duel is solved in the background."}
	}
	if !e.Certified {
		return report.Verdict{
			Tone: report.Bad, Headline: "No certified answer on " + s.tickCount(),
			Detail: fmt.Sprintf("Another timing could gain up to %s on the play that was found, so that is not the best. Try a few more or fewer ticks.",
				project.Percent.Format(atMost(e.Certificate))),
		}
	}
	ahead := shootout.Leader(e.Outcome)
	odds := fmt.Sprintf("%s wins %s, %s %s", s.name(ahead), chance(e.Wins[ahead]), s.name(ahead.Other()), chance(e.Wins[ahead.Other()]))
	v := report.Verdict{Headline: odds}
	if shootout.IsFair(e.Outcome) {
		odds = "each side wins " + chance((e.Wins[duel.A]+e.Wins[duel.B])/2)
		v = report.Verdict{Tone: report.Good, Headline: "The duel is fair: " + odds}
	}
	if flaw := s.flaw(); flaw != "" {
		return report.Verdict{Tone: report.Warning, Headline: flaw + ": " + odds, Detail: s.cure()}
	}
	check := "A preview, as if shots could leave at any instant."
	if e.OnTicks {
		check = "Checked on " + s.tickCount() + ": no other timing does noticeably better."
	}
	v.Detail = strings.TrimSpace(s.advice() + " " + check)
	return v
}

// flaw says what makes the duel a poor one whoever wins it, if anything does.
func (s *solution) flaw() string {
	switch e := s.ending(); {
	case e == nil || !e.Certified:
		return ""
	case shootout.BothOftenDie(e.Outcome):
		return chance(e.BothHit) + " of duels kill both"
	case s.rushed():
		return "Timing decides nothing"
	}
	return ""
}

func (s *solution) rushed() bool { return s.play != nil && s.Rushed(s.play) }

// reloadsWouldHelp reports whether a flaw comes with bullets that have no time between them.
func (s *solution) reloadsWouldHelp() bool {
	return s.flaw() != "" && (s.Sides[duel.A].LacksReload() || s.Sides[duel.B].LacksReload())
}

// cure explains a flaw, and says what to try.
func (s *solution) cure() string {
	cause, steps := "Both sides do best to fire on the same tick.", "an accuracy that starts lower and grows steadily"
	switch {
	case !s.rushed():
	case s.ReloadTicks(duel.A) == 0 && s.ReloadTicks(duel.B) == 0:
		cause, steps = "Both sides do best to empty their guns on the first tick.", "a lower accuracy at the start"
	default:
		cause, steps = "Both sides do best to fire from the first tick, as fast as they can.", "a lower accuracy at the start"
	}
	if s.reloadsWouldHelp() {
		steps = "reload times, fewer bullets, or " + steps
	}
	return cause + " Try " + steps + "."
}

// advice says when the shooting starts, if that is known.
func (s *solution) advice() string {
	switch {
	case s.Noisy && s.noisy.Solution != nil:
		return fmt.Sprintf("Misses are heard, so the first shot is due at %s.", s.moment(s.noisy.Solution.Starts[duel.A][0]))
	case s.play != nil:
		first := min(s.play.FirstTick(duel.A), s.play.FirstTick(duel.B))
		switch {
		case first == 0:
			return "Shots can come at the very start."
		case first > s.Rules.Clock.Ticks:
			return ""
		case s.Seconds > 0:
			return fmt.Sprintf("Neither side should fire before %s, which is tick %d.", s.moment(s.Rules.Clock.Time(first)), first)
		}
		return fmt.Sprintf("Neither side should fire before tick %d.", first)
	case s.smooth.Solution.Earliest > 0:
		return fmt.Sprintf("Neither side should fire before %s.", s.moment(s.smooth.Solution.Earliest))
	}
	return ""
}

func (s *solution) warnings() (warnings []string) {
	if e := s.ending(); e != nil && !e.Certified {
		warnings = append(warnings, "The answer on ticks fails its certificate. Its figures and tables are not the best play.")
	}
	warnings = append(warnings, s.reloadWarnings()...)
	if s.Noisy || s.smooth.Solution == nil || s.play == nil {
		return warnings
	}
	if smooth, ticks := s.smooth.Solution.Outcome.Value(), s.play.Value(); math.Abs(smooth-ticks) > tickEffect {
		cause := "The ticks are few"
		if !s.Volley {
			cause += ", or the rule of one bullet a tick matters"
		}
		warnings = append(warnings,
			fmt.Sprintf("%s’s lead is %s points on %s, but %s if shots could leave at any instant. %s, so go by the solution on ticks.",
				s.name(duel.A), project.Points.Format(ticks), s.tickCount(), project.Points.Format(smooth), cause))
	}
	return warnings
}

// reloadWarnings tell of a reload time that the ticks lengthen much, or that leaves bullets unused.
func (s *solution) reloadWarnings() (warnings []string) {
	const muchLonger = 1.25
	for _, side := range project.Sides {
		own, ticks := s.Sides[side], s.ReloadTicks(side)
		if own.Reload == 0 || own.Bullets == 1 {
			continue
		}
		if played := s.Seconds * s.Rules.Clock.Time(ticks); played > muchLonger*own.Reload {
			warnings = append(warnings, fmt.Sprintf("%s’s reload of %s takes %s, which is %s. More ticks would bring it nearer.",
				s.name(side), project.Seconds.Format(own.Reload), report.Count(ticks, "tick", "ticks"), seconds(played)))
		}
		if shots := s.Rules.Clock.Ticks/ticks + 1; shots < int(own.Bullets) {
			warnings = append(warnings, fmt.Sprintf("%s has time for only %d of %v bullets.", s.name(side), shots, own.Bullets))
		}
	}
	return warnings
}

func (s *solution) outcomeChart() report.Block {
	block := report.Block{ID: OutcomeID, Title: "How it ends", Chart: &report.Chart{Empty: waiting}}
	e := s.ending()
	if e == nil {
		return block
	}
	block.Caption = "With the best play, if shots could leave at any instant"
	if e.OnTicks {
		block.Caption = "With the best play, on " + s.tickCount()
	}
	if !e.Certified {
		block.Caption = uncertified
	}
	bars := report.Bars{Labelled: true, Inks: []report.Ink{Ink(duel.A), Ink(duel.B), report.MutedInk, report.MutedInk}}
	for i, p := range []float64{e.Wins[duel.A], e.Wins[duel.B], e.BothMiss, e.BothHit} {
		bars.Points = append(bars.Points, report.Point{X: float64(i), Y: p})
	}
	block.Chart = &report.Chart{
		X: report.Axis{Label: "Who hits first", Names: []string{s.name(duel.A), s.name(duel.B), "Nobody", "Both"}},
		Y: report.ChanceAxis("Share of duels"), Bars: []report.Bars{bars},
	}
	return block
}
