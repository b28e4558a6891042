package duels

import (
	"fmt"
	"math"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

const (
	// evenLead is the largest lead that counts as fair: it shows as 0.0 points.
	evenLead = 0.0005
	// tickEffect is the least change in the lead, from smooth time to ticks, that is worth a warning.
	tickEffect = 0.02
)

func isFair(o duel.Outcome) bool { return math.Abs(o.Value()) < evenLead }

func leader(o duel.Outcome) duel.Side {
	if o.Value() < 0 {
		return duel.B
	}
	return duel.A
}

func (s *solution) verdict() report.Verdict {
	e := s.ending()
	if e == nil {
		return report.Verdict{Headline: "Waiting for the solution on ticks", Detail: s.whyNotSmooth(s.silentGap) + "."}
	}
	gap := project.Percent.Format(atMost(e.Certificate))
	if !e.certified {
		return report.Verdict{
			Tone: report.Bad, Headline: "No certified answer on " + tickCount(s.Duel),
			Detail: fmt.Sprintf("The play that was found can be outplayed by up to %s, so it is not the best. Try a few more or fewer ticks.", gap),
		}
	}
	ahead := leader(e.Outcome)
	v := report.Verdict{Headline: fmt.Sprintf("%s wins %s, %s %s", s.name(ahead), chance(e.Wins[ahead]), s.name(ahead.Other()), chance(e.Wins[ahead.Other()]))}
	if isFair(e.Outcome) {
		v = report.Verdict{Tone: report.Good, Headline: "The duel is fair: each side wins " + chance((e.Wins[duel.A]+e.Wins[duel.B])/2)}
	}
	clock := "in smooth time"
	if e.onTicks {
		clock = "on " + tickCount(s.Duel)
	}
	v.Detail = strings.TrimSpace(fmt.Sprintf("%s Certified %s: the best play can be outplayed by at most %s.", s.advice(), clock, gap))
	return v
}

// advice says when the shooting starts, if that is known.
func (s *solution) advice() string {
	switch {
	case s.Noisy && s.noisy != nil:
		return fmt.Sprintf("Misses are heard, so the first shot is due at %s of the duel.", moment(s.noisy.Starts[duel.A][0]))
	case s.Noisy:
		return "Misses are heard."
	case s.ticks != nil:
		first := min(s.firstTick(duel.A), s.firstTick(duel.B))
		if first == 0 {
			return "Shots can come at the very start."
		}
		if first <= s.clock.Ticks {
			return fmt.Sprintf("Neither side should fire before tick %d.", first)
		}
	case s.smooth.Earliest > 0:
		return fmt.Sprintf("Neither side should fire before %s of the duel.", moment(s.smooth.Earliest))
	}
	return ""
}

func (s *solution) warnings() (warnings []string) {
	if e := s.ending(); e != nil && !e.certified {
		warnings = append(warnings, "The answer on ticks fails its certificate. Its figures and tables are not the best play.")
	}
	if s.Noisy || s.smooth == nil || s.ticks == nil {
		return warnings
	}
	if smooth, ticks := s.smooth.Outcome.Value(), s.ticks.Outcome.Value(); math.Abs(smooth-ticks) > tickEffect {
		cause := "The ticks are few"
		if !s.Volley {
			cause += ", or the rule of one bullet a tick matters"
		}
		warnings = append(warnings, fmt.Sprintf("%s’s lead is %s points on %s, but %s in smooth time. %s, so go by the solution on ticks.",
			s.name(duel.A), project.Points.Format(ticks), tickCount(s.Duel), project.Points.Format(smooth), cause))
	}
	return warnings
}

func (s *solution) outcomeChart() report.Block {
	block := report.Block{ID: OutcomeID, Title: "How it ends", Chart: &report.Chart{Empty: waiting}}
	e := s.ending()
	if e == nil {
		return block
	}
	block.Caption = "With the best play, in smooth time"
	if e.onTicks {
		block.Caption = "With the best play, on " + tickCount(s.Duel)
	}
	if !e.certified {
		block.Caption = uncertified
	}
	bars := report.Bars{Labelled: true, Inks: []report.Ink{ink(duel.A), ink(duel.B), report.MutedInk, report.MutedInk}}
	for i, p := range []float64{e.Wins[duel.A], e.Wins[duel.B], e.BothMiss, e.BothHit} {
		bars.Points = append(bars.Points, report.Point{X: float64(i), Y: p})
	}
	block.Chart = &report.Chart{
		X: report.Axis{Names: []string{s.name(duel.A), s.name(duel.B), "Both miss", "Both hit"}},
		Y: report.ChanceAxis("Chance"), Bars: []report.Bars{bars},
	}
	return block
}
