package review

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// BreaksID is the table of every break, accidental or intended.
const BreaksID = "breaks"

// Breakage is one thing that the changes have broken.
type Breakage struct {
	// Name says what has broken and in whose favour. A mark of intent refers to it.
	Name string `json:"name"`
	// Before and After are its outcomes, as they are shown.
	Before string `json:"before"`
	After  string `json:"after"`
	// Text is the whole of it as a sentence.
	Text string `json:"text"`
	// Reason is why it is intended. It is empty for an accident.
	Reason string `json:"reason"`

	how string
	// fight is the two classes, if it is about a matchup.
	fight matchup
	// ofTarget tells a lost target from the other breaks.
	ofTarget bool
}

// Intended reports whether the designer has marked the break as made on purpose.
func (b Breakage) Intended() bool { return b.Reason != "" }

// Mark returns what marks the break, at its present outcome, as intended.
func (b Breakage) Mark(reason string) project.IntendedBreak {
	return project.IntendedBreak{Break: b.Name, Result: b.After, Reason: reason}
}

// isCoveredBy lets a chance drift by less than it takes to break. Any other outcome must
// be the one that was accepted, so that an old mark cannot hide a new accident.
func (b Breakage) isCoveredBy(mark project.IntendedBreak) bool {
	if !strings.EqualFold(mark.Break, b.Name) {
		return false
	}
	return mark.Result == "" || mark.Result == b.After || math.Abs(shareIn(mark.Result)-shareIn(b.After)) < breakingShift
}

// shareIn reads "71.1%" or ">99.9%". It is NaN for any other text.
func shareIn(text string) float64 {
	figure, isPercent := strings.CutSuffix(strings.TrimLeft(text, "<>"), "%")
	percent, err := strconv.ParseFloat(figure, 64)
	if err != nil || !isPercent {
		return math.NaN()
	}
	return percent / 100
}

// listBreaks fills in the breaks, the worst first, from the rest of the comparison.
func (c *Comparison) listBreaks(r *rosters, marks []project.IntendedBreak) {
	c.AllBreaks, c.Breaks = slices.Concat(lostTargets(c.Targets), r.brokenMatchups(), brokenVerdicts(c.Verdicts)), []string{}
	byName := map[string][]project.IntendedBreak{}
	for _, mark := range marks {
		key := strings.ToLower(mark.Break)
		byName[key] = append(byName[key], mark)
	}
	for i := range c.AllBreaks {
		b := &c.AllBreaks[i]
		own := byName[strings.ToLower(b.Name)]
		if k := slices.IndexFunc(own, b.isCoveredBy); k >= 0 {
			b.Reason = own[k].Reason
		} else {
			c.Breaks = append(c.Breaks, b.Text)
		}
	}
	if c.AllBreaks == nil {
		c.AllBreaks = []Breakage{}
	}
}

func lostTargets(targets []TargetShift) (breaks []Breakage) {
	for _, t := range targets {
		if t.Status != lostTarget {
			continue
		}
		name, unit := classes.TargetName(t.target), t.now.Unit()
		status, _ := classes.Status(*t.now)
		breaks = append(breaks, Breakage{
			Name: name, Before: unit.Format(t.was.Actual), After: unit.Format(t.now.Actual),
			Text: fmt.Sprintf("Target lost: “%s” is now %s.", name, status),
			how:  string(TargetLost), fight: matchupOf(t.target), ofTarget: true,
		})
	}
	return breaks
}

func (r *rosters) brokenMatchups() (breaks []Breakage) {
	told := map[matchup]bool{} // With draws, the two sides of a matchup are not mirrors, but it breaks only once.
	for _, s := range r.shifts {
		if s.Break == "" || s.Break == TargetLost || s.mirrored || told[matchup{class: s.Against, against: s.Class}] {
			continue
		}
		told[matchup{class: s.Class, against: s.Against}] = true
		if s.Break != NoWinner && r.after.odds(s.Class, s.Against).lead() < 0 {
			s.Class, s.Against = s.Against, s.Class
			s.Before, s.After = r.before.chance(s.Class, s.Against), r.after.chance(s.Class, s.Against)
		}
		breaks = append(breaks, Breakage{
			Name: s.Class + " beats " + s.Against, Before: project.Chance.Format(s.Before), After: project.Chance.Format(s.After),
			Text: fmt.Sprintf("%s: %s.", capitalised(string(s.Break)), s),
			how:  string(s.Break), fight: matchup{class: s.Class, against: s.Against},
		})
	}
	return breaks
}

func brokenVerdicts(verdicts []VerdictShift) (breaks []Breakage) {
	for _, v := range verdicts {
		if v.Break {
			text := fmt.Sprintf("%s: %s.", v.Label(), strings.TrimSuffix(v.After, "."))
			breaks = append(breaks, Breakage{Name: v.Label(), Before: v.Before, After: v.After, Text: text, how: "new verdict"})
		}
	}
	return breaks
}

// breaksTable lists the accidents first.
func breaksTable(breaks []Breakage) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "name", Heading: "What broke"}, {Key: "how", Heading: "How"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "reason", Heading: "Intended?"},
	}}
	for _, intended := range []bool{false, true} {
		for _, b := range breaks {
			if b.Intended() != intended {
				continue
			}
			reason := report.Text("no").Toned(report.Warning)
			if intended {
				reason = report.Text("yes: " + b.Reason)
			}
			t.Add(report.Text(b.Name), report.Text(b.how), report.Text(b.Before), report.Text(b.After), reason)
		}
	}
	return report.Block{ID: BreaksID, Title: "Breaks", Table: t}
}

// matchup is two classes by name, with one value of each variable that is not as it stands in the design.
type matchup struct {
	class, against string
	at             project.Settings
}

// matchupOf returns the fight that one case of a target is about.
func matchupOf(t project.Target) matchup { return matchup{t.Class, t.Against, t.At} }

func (m matchup) String() string { return m.class + " v " + m.against + atWords(m.at) }

func (m matchup) reversed() matchup { return matchup{m.against, m.class, m.at} }

// isBetween reports whether both are of the same two classes, whichever is first and at whatever setting.
func (m matchup) isBetween(other matchup) bool {
	return m.class == other.class && m.against == other.against || m.class == other.against && m.against == other.class
}

// atWords reads " at level 10". It is empty for no setting.
func atWords(at project.Settings) string {
	if at.IsEmpty() {
		return ""
	}
	return " " + classes.SettingWords(at)
}
