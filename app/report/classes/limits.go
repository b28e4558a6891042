package classes

import (
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// listedLimits is how many limits a sentence spells out.
const listedLimits = 6

// limitsRange reads "1200 to 3600".
func limitsRange(q project.Quantity, l project.Limits) string {
	return q.Format(l.Min) + " to " + q.Format(l.Max)
}

// FollowedLimits says which numbers are outside their stated limits, and what
// Balance tries for them instead. It is empty if there are none.
func FollowedLimits(r *project.Roster) string {
	var followed []string
	stats := r.FightStats()
	for i := range r.Classes {
		c := &r.Classes[i]
		for _, stat := range stats {
			if c.Benched || c.Locked.Of(stat) || !r.HasLeftLimits(c, stat) {
				continue
			}
			field := r.Field(stat)
			tried := limitsRange(field.Quantity, r.LimitsOf(c, stat))
			followed = append(followed, fmt.Sprintf("%s for %s’s %s", tried, c.Name, strings.ToLower(field.Label)))
		}
	}
	for _, b := range r.Bonuses {
		if limits := b.LimitsInForce(); limits != b.Limits {
			tried := limitsRange(project.MultiplierField.Quantity, limits)
			followed = append(followed, fmt.Sprintf("%s for “%s”", tried, BonusName(b)))
		}
	}
	if len(followed) == 0 {
		return ""
	}
	left := report.Count(len(followed), "stat has left its limits, so they follow it", "stats have left their limits, so the limits follow them")
	return left + ": Balance tries " + joinSome(followed, listedLimits) + "."
}

// FollowedLimitsOf is [FollowedLimits] for one class, in fewer words.
func FollowedLimitsOf(r *project.Roster, c *project.Class) string {
	var followed []string
	for _, stat := range r.FightStats() {
		if field := r.Field(stat); r.HasLeftLimits(c, stat) {
			followed = append(followed, strings.ToLower(field.Label)+" "+limitsRange(field.Quantity, r.LimitsOf(c, stat)))
		}
	}
	if len(followed) == 0 {
		return ""
	}
	return "Limits follow this class: " + strings.Join(followed, ", ") + "."
}

// NearLimitsOf explains default limits by those of one class. It is empty if that has none.
func NearLimitsOf(r *project.Roster, c *project.Class) string {
	var near []string
	for _, stat := range r.LimitedStats() {
		if !r.Near.Of(stat) || r.StatedLimits(c, stat).IsSet() {
			continue
		}
		q, l := r.Field(stat).Quantity, r.LimitsOf(c, stat)
		if l.Min == l.Max {
			near = append(near, inSentence(q.Label)+" stays "+q.Format(l.Min))
		} else {
			near = append(near, inSentence(q.Label)+" "+limitsRange(q, l)+" in steps of "+q.Format(l.Step))
		}
	}
	if len(near) == 0 {
		return ""
	}
	return "A ticked stat with empty boxes stays near each class’s own value, never halved or doubled. For " + c.Name + ": " + strings.Join(near, "; ") + "."
}

// suppliedLimits says what limits a roster that had none was given.
func suppliedLimits(r *project.Roster) string {
	var supplied, near []string
	for _, field := range r.Fields() {
		if r.Near.Of(project.Stat(field.Key)) {
			near = append(near, inSentence(field.Label))
		}
		if limits := r.Limits.Of(project.Stat(field.Key)); limits.IsSet() {
			supplied = append(supplied, limitsRange(field.Quantity, limits)+" for "+strings.ToLower(field.Label))
		}
	}
	if len(near) > 0 {
		return "No limits are set, so Balance tries " + report.List(near) + " near each class’s own, never halved or doubled."
	}
	return "No limits are set, so Balance tries " + report.List(supplied) + "."
}

// SteeringWords reads "round numbers, within ±25% and only Monsters". It is empty if there is no steering.
func SteeringWords(s project.Steering) string {
	var words []string
	if s.Round {
		words = append(words, "round numbers")
	}
	if s.Within > 0 {
		words = append(words, "within ±"+project.Percent.Format(s.Within))
	}
	if s.Direction != project.BothWays {
		words = append(words, strings.ToLower(project.Directions[s.Direction].Label))
	}
	if s.NoClass {
		words = append(words, "no class free to change, as those chosen under Only… are gone")
	} else if s.IsSelective() {
		words = append(words, "only "+SelectedWords(s))
	}
	if s.KeepOrder {
		words = append(words, "the order of each stat kept")
	}
	return report.List(words)
}

// SelectedWords names the tag and the classes that the steering lets change.
func SelectedWords(s project.Steering) string {
	if s.OnlyTag != "" {
		return joinSome(append([]string{s.OnlyTag}, s.Only...), listedLimits)
	}
	return joinSome(s.Only, listedLimits)
}

// joinSome spells out up to most items, and counts the rest.
func joinSome(items []string, most int) string {
	if len(items) > most {
		return strings.Join(items[:most], ", ") + " and " + report.Thousands(int64(len(items)-most)) + " more"
	}
	return strings.Join(items, ", ")
}
