package curves

import (
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/app/report"
)

const (
	// skillGap is how much more often the player in the verdict is hit than the typical one.
	skillGap = 0.2
	// unevenHits is how many times the cheapest hit the first must cost to be pointed out.
	unevenHits = 3
)

func (s subject) verdict() report.Verdict {
	usual := s.players[typical]
	v := report.Verdict{
		Headline: s.skillSentence(),
		Detail: fmt.Sprintf("A typical player takes %s on average, give or take %s. With linear damage it would be %s, give or take %s.",
			amount(usual.Taken.Mean), amount(usual.Taken.SD), amount(usual.Linear.Mean), amount(usual.Linear.SD)),
	}
	if s.hasHP() {
		v.Detail = fmt.Sprintf("%s. A typical player takes %s on average, give or take %s.", v.Headline, amount(usual.Taken.Mean), amount(usual.Taken.SD))
		v.Headline = fmt.Sprintf("Survives %s: expert %s, typical %s, novice %s", s.volleys(),
			chance(s.players[expert].survives()), chance(usual.survives()), chance(s.players[novice].survives()))
	}
	if extra, cheapest := s.Extra(), s.CheapestHit(); extra[1] > unevenHits*extra[cheapest] {
		v.Detail += fmt.Sprintf(" If damage is dealt as it lands, the 1st hit costs %s and the %s only %s.",
			amount(extra[1]), report.Ordinal(cheapest), amount(extra[cheapest]))
	}
	cure := " A flatness of " + safeFlatness() + " or less never falls."
	from, to, drops := s.Drops()
	switch {
	case drops && s.Damage[to] == 0:
		v = report.Verdict{
			Tone: report.Bad, Headline: "Some hits deal no damage at all",
			Detail: fmt.Sprintf("The middle is so flat that it folds over: the damage falls from %s at %s to 0 at %d.",
				figure(s.Damage[from]), hits(from), to) + cure,
		}
	case drops:
		v = report.Verdict{
			Tone: report.Warning, Headline: "One more hit can deal less",
			Detail: fmt.Sprintf("The damage falls from %s at %s to %s at %d.", figure(s.Damage[from]), hits(from), figure(s.Damage[to]), to) + cure,
		}
	}
	return v
}

// skillSentence compares the typical player with a clumsier one, or with a nimbler one if nobody could be so clumsy.
func (s subject) skillSentence() string {
	usual := s.players[typical]
	if usual.Taken.Mean <= 0 {
		return "A typical player takes no damage on average"
	}
	gap := skillGap
	if (1+gap)*usual.Hits > s.Particles {
		gap = -gap
	}
	change := s.Player((1+gap)*usual.Hits).Taken.Mean/usual.Taken.Mean - 1
	sentence := fmt.Sprintf("A player hit %s often takes %s damage", moreOrLess(gap), moreOrLess(change))
	switch {
	case moreOrLess(change) == moreOrLess(gap):
		return sentence + ", as with linear damage"
	case change*gap < 0:
		return sentence + ", not " + moreOrLess(gap)
	}
	return sentence + ", not " + percent(gap)
}

func (s subject) warnings() (warnings []string) {
	if from, to, falls := s.Shape.Falling(); falls {
		warning := fmt.Sprintf("The curve falls from %s to %s hits, because the flatness is over %s.", figure(from), figure(to), safeFlatness())
		if _, _, drops := s.Drops(); drops {
			warning += " There, one more hit deals less."
		} else {
			warning += " The lookup table steps over that, and never falls."
		}
		warnings = append(warnings, warning)
	}
	if s.Whole && s.Damage[1] == 0 {
		warnings = append(warnings, "In whole numbers, one hit deals nothing. Raise the damage at expected hits, or keep the decimals.")
	}
	if most := max(s.NoviceHits, s.ExpertHits); most > s.Particles {
		warnings = append(warnings, fmt.Sprintf("Nobody can take %s hits of %s particles, so that player is taken to be hit by them all.", figure(most), figure(s.Particles)))
	}
	if s.NoviceHits < s.ExpectedHits || s.ExpertHits > s.ExpectedHits {
		warnings = append(warnings, fmt.Sprintf("The expected hits, %s, are not between the expert’s %s and the novice’s %s.",
			figure(s.ExpectedHits), figure(s.ExpertHits), figure(s.NoviceHits)))
	}
	return warnings
}

// exactness says how far the chances to survive can be off.
func (s subject) exactness() string {
	var most float64
	for _, p := range s.players {
		most = max(most, p.survival.Error)
	}
	if most < 5e-4 {
		return "Exact to the digits shown"
	}
	return fmt.Sprintf("Exact to within %.1f points", math.Ceil(most*1000)/10)
}

// Summary gives a curve's numbers in a few words.
func Summary(c *project.Curve) string {
	return fmt.Sprintf("%s of %s · %s dmg", figure(c.ExpectedHits), figure(c.Particles), figure(c.ExpectedDamage))
}

func safeFlatness() string { return project.Percent.Format(1 - project.SafeK) }

func (s subject) volleys() string { return report.Count(int(s.Volleys), "volley", "volleys") }

func chance(p float64) string { return project.Chance.Format(p) }

func figure(v float64) string { return project.Figure.Format(v) }

// amount is a figure for a sentence, in which decimals of a large one are only noise.
func amount(v float64) string {
	if math.Abs(v) < 100 {
		return figure(v)
	}
	return report.Thousands(int64(math.Round(v)))
}

func hits(n int) string { return report.Count(n, "hit", "hits") }

// percent gives the size of a share, with a decimal only where it would else be 0% or 1%.
func percent(share float64) string {
	if share = math.Abs(share); share < 0.0145 {
		return project.Share.Format(share)
	}
	return project.Percent.Format(math.Round(share*100) / 100)
}

func moreOrLess(share float64) string {
	if share < 0 {
		return percent(share) + " less"
	}
	return percent(share) + " more"
}
