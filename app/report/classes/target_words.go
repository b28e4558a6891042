package classes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/balance"
)

// TargetName reads "Battleship beats Cruiser" or "Heroes kill each of Monsters".
func TargetName(t project.Target) string {
	name := matchupWords(t)
	if isOneSetting(t.At) {
		name += " " + SettingWords(t.At)
	}
	return name
}

func matchupWords(t project.Target) string {
	if t.Encounter != "" && t.Measure == project.Win {
		return "The party wins " + t.Encounter
	}
	if t.Encounter != "" {
		return "The party’s HP left in " + t.Encounter
	}
	if t.Group == project.EveryClass && t.Each && t.Opponent().Group == project.EveryClass {
		if t.Measure == project.Win {
			return "Every single matchup"
		}
		return project.Measures[t.Measure].Label + " in every matchup"
	}
	subject, verbEnding, possessive := t.Class, "s", "’s"
	if t.Group == project.EveryClass {
		subject = "Each class"
	} else if t.Group != "" {
		subject, verbEnding = t.Group, ""
		if strings.HasSuffix(subject, "s") {
			possessive = "’"
		}
	}
	opponent := cmp.Or(t.Against, t.AgainstGroup)
	if t.Opponent().Group == project.EveryClass {
		opponent = "the rest"
	}
	if t.Each && t.Against == "" {
		opponent = "each of " + opponent
	}
	switch {
	case t.Measure == project.HPLeft:
		return subject + possessive + " HP left v " + opponent
	case t.Measure == project.Edge && opponent == "the rest":
		return subject + possessive + " value for cost"
	case t.Measure == project.Edge:
		return subject + possessive + " value for cost v " + opponent
	case t.Measure.IsToKill():
		return subject + " kill" + verbEnding + " " + opponent
	}
	return subject + " beat" + verbEnding + " " + opponent
}

// isOneSetting reports whether some variables are set, each to just one value.
func isOneSetting(at project.Settings) bool {
	for _, s := range at.All() {
		if len(s.Values) > 1 {
			return false
		}
	}
	return !at.IsEmpty()
}

// SettingWords reads "at level 1, 10 and 30".
func SettingWords(at project.Settings) string {
	var settings []string
	for _, s := range at.All() {
		values := make([]string, len(s.Values))
		for i, v := range s.Values {
			values[i] = project.Decimal(v)
		}
		settings = append(settings, s.Variable+" "+report.List(values))
	}
	return "at " + strings.Join(settings, "; ")
}

// TargetBand reads "60% ± 0.5", "at least 80%" or "4 to 7 attacks, at level 1, 10 and 30".
func TargetBand(t project.Target, clock project.Clock) string {
	words := aimWords(t, clock)
	if !t.At.IsEmpty() && !isOneSetting(t.At) {
		words += ", " + SettingWords(t.At)
	}
	if t.IfPossible {
		words += ", if possible"
	}
	return words
}

func aimWords(t project.Target, clock project.Clock) string {
	q := t.Measure.Typed(clock)
	withUnit := func(v float64) string {
		if t.Measure == project.AttacksToKill {
			return report.Amount(v, "attack", "attacks")
		}
		return q.Format(t.Measure.ToTyped(clock, v))
	}
	switch t.Form() {
	case project.AtLeast:
		return "at least " + withUnit(t.Band.Min)
	case project.AtMost:
		return "at most " + withUnit(t.Band.Max)
	case project.Between:
		if t.Measure.IsToKill() {
			return project.Decimal(t.Measure.ToTyped(clock, t.Band.Min)) + " to " + withUnit(t.Band.Max)
		}
		return withUnit(t.Band.Min) + " to " + withUnit(t.Band.Max)
	}
	switch {
	case t.Measure.IsToKill():
		return withUnit(t.Value) + " ± " + project.Decimal(t.Tolerance)
	case t.Measure == project.Edge && t.Value == 0:
		return "even, ± " + project.Percent.Format(t.Tolerance)
	}
	return withUnit(t.Value) + " ± " + project.Decimal(t.Tolerance*100)
}

// OffBy returns how far a result is over what its target aims at, or under it as a negative number.
func OffBy(c game.Check) float64 { return c.Target.Aim().Outside(c.Actual) }

// Status reads "on target", "5.8 points over" or, for a target that asks for several things, "11 of 12 met".
func Status(c game.Check) (string, report.Tone) {
	words, tone := tallyStatus(c)
	if slices.ContainsFunc(c.Parts, func(part balance.Verdict) bool { return part.Error > 0 }) {
		words += " (simulated)"
	}
	return words, tone
}

// NowWords reads "Now 1.4 s to 2.6 s: 5 of 9 met".
func NowWords(c game.Check) string {
	status, _ := Status(c)
	least, most := c.Range()
	results := slices.Compact([]string{c.Unit().Format(least), c.Unit().Format(most)})
	return "Now " + strings.Join(results, " to ") + ": " + status
}

func tallyStatus(c game.Check) (string, report.Tone) {
	met, total := c.Tally()
	switch {
	case total <= 1 || c.Unknown() || c.Met && c.FirstShotOnly:
		return partStatus(c)
	case c.Met:
		return "all " + report.Thousands(int64(total)) + " met", report.Good
	}
	tally := report.Thousands(int64(met)) + " of " + report.Thousands(int64(total)) + " met"
	if c.Target.IfPossible {
		return tally, report.Neutral
	}
	return tally, report.Warning
}

// partStatus words how the worst part of a target stands.
func partStatus(c game.Check) (string, report.Tone) {
	off, measure := math.Abs(OffBy(c)), c.Target.Measure
	side := "over"
	if OffBy(c) < 0 {
		side = "under"
	}
	switch {
	case c.OutOfTime:
		return "not worked out in time", report.Warning
	case c.Unknown():
		return "too large to work out", report.Warning
	case c.Met && c.FirstShotOnly:
		return "met by the first shot", report.Warning
	case c.Met:
		return "on target", report.Good
	case c.TooClose:
		return "too close to call", report.Warning
	case off <= c.Target.Tolerance:
		return "only by the first shot", report.Warning
	case math.IsInf(off, 0):
		return "cannot kill", report.Warning
	case measure == project.TimeToKill:
		return c.Clock.Unit(project.Seconds).Format(math.Round(off*100)/100) + " " + side, report.Warning
	case measure == project.AttacksToKill:
		return report.Amount(math.Round(off*100)/100, "attack", "attacks") + " " + side, report.Warning
	case measure == project.Edge:
		return forTheMoney(c.Actual), report.Warning
	case off-c.Target.Tolerance < 0.0005: // One decimal would make it look like the edge.
		return fmt.Sprintf("%.2f points %s", off*100, side), report.Warning
	}
	return fmt.Sprintf("%.1f points %s", off*100, side), report.Warning
}

// forTheMoney words an edge: "6% less for the money".
func forTheMoney(edge float64) string {
	percent := math.Round(math.Expm1(edge) * 100)
	switch {
	case percent > 0:
		return project.Decimal(percent) + "% more for the money"
	case percent < 0:
		return project.Decimal(-percent) + "% less for the money"
	}
	return "as much for the money"
}

// worstWords reads "Cleric beats Witch, 4.0 points under".
func worstWords(c game.Check) string {
	status, _ := partStatus(c)
	return TargetName(c.WorstPart().Target) + ", " + status
}
