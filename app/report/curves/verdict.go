package curves

import (
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/app/report"
)

// skillGap is how much more often a clumsy player is hit than the typical one.
const skillGap = 0.2

// rival returns the player whom the verdict sets beside the typical one, and how
// much more often that is hit. It is a nimble one if nobody could be so clumsy.
func (a attack) rival() (p player, gap float64) {
	if gap = skillGap; (1+gap)*a.solver.HitChance() > 1 {
		gap = -gap
	}
	return a.player(1 + gap), gap
}

func (a attack) verdict() report.Verdict {
	typical := a.player(1)
	v := report.Verdict{
		Headline: a.skillSentence(typical),
		Detail: fmt.Sprintf("A typical player takes %s on average, give or take %s. With linear damage it would be %s, give or take %s.",
			figure(typical.curve.Mean), figure(typical.curve.SD), figure(typical.linear.Mean), figure(typical.linear.SD)),
	}
	cure := fmt.Sprintf(" A flatness of %s or less (k from %s) never falls.", project.Percent.Format(1-SafeK), project.Decimal(SafeK))
	from, to, drops := a.drops()
	switch {
	case drops && a.table[to] == 0:
		v = report.Verdict{
			Tone: report.Bad, Headline: "Some hits deal no damage at all",
			Detail: fmt.Sprintf("The middle is so flat that it folds over: the damage falls from %s at %s to 0 at %d.",
				figure(a.table[from]), hits(from), to) + cure,
		}
	case drops:
		v = report.Verdict{
			Tone: report.Warning, Headline: "One more hit can deal less",
			Detail: fmt.Sprintf("The damage falls from %s at %s to %s at %d.", figure(a.table[from]), hits(from), figure(a.table[to]), to) + cure,
		}
	}
	return v
}

func (a attack) skillSentence(typical player) string {
	if typical.curve.Mean <= 0 {
		return "A typical player takes no damage on average"
	}
	rival, gap := a.rival()
	change := rival.curve.Mean/typical.curve.Mean - 1
	sentence := fmt.Sprintf("A player hit %s often takes %s damage", moreOrLess(gap), moreOrLess(change))
	switch {
	case moreOrLess(change) == moreOrLess(gap):
		return sentence + ", as with linear damage"
	case change*gap < 0:
		return sentence + ", not " + moreOrLess(gap)
	}
	return sentence + ", not " + percent(gap)
}

// drops returns the hit counts between which the lookup table falls, if it does.
func (a attack) drops() (from, to int, found bool) {
	for x := range len(a.table) - 1 {
		if a.table[x+1] < a.table[x] {
			if !found {
				from = x
			}
			to, found = x+1, true
		}
	}
	return from, to, found
}

func (a attack) warnings() (warnings []string) {
	if from, to, falls := a.solver.Falling(); falls {
		warning := fmt.Sprintf("The curve falls from %s to %s hits, because k is below %s.", figure(from), figure(to), project.Decimal(SafeK))
		if _, _, drops := a.drops(); drops {
			warning += " There, one more hit deals less."
		} else {
			warning += " The lookup table steps over that, and never falls."
		}
		warnings = append(warnings, warning)
	}
	if a.Whole && a.table[1] == 0 {
		warnings = append(warnings, "In whole numbers, one hit deals nothing. Raise the expected damage, or keep the decimals.")
	}
	return warnings
}

func figure(v float64) string { return project.Figure.Format(v) }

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
