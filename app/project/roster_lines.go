package project

import (
	"slices"
	"strings"

	"ballast/solver/rules"
)

// DrivingLine describes, for the designer, one of the lines that drive a fight.
type DrivingLine struct {
	Name, Label string
	// Hint goes beside the label, and Help is a whole sentence.
	Hint, Help string
}

// The driving lines, as the Rules page groups them.
var (
	ShotLines = []DrivingLine{
		{rules.MaxHP, "Hit points", "when unhurt", "The hit points of a. It may not read b or roll dice."},
		{rules.Hit, "Hit", "the chance that a shot lands", "A chance from 0 to 1, or a condition such as d20 + a.aim >= b.dodge."},
		{rules.Damage, "Damage", "of a shot that lands", "What a deals b. It takes the place of dice, crits, armour and the least damage."},
	}
	TurnLines = []DrivingLine{
		{rules.Initiative, "Initiative", "the higher goes first", "Settles who goes first when both attack at once. It may roll dice."},
		{rules.Shots, "Shots", "in one attack", "How many shots a fires in one attack. It is rounded down, and may roll dice."},
		{
			rules.Interval, "Attack interval", "from one attack to the next",
			"The time to a’s next attack. It may read attack, the number of the one just made.",
		},
		{rules.Delay, "Delay", "before the first attack", "The time of a’s first attack."},
		{rules.StartHP, "Starting hit points", "if it starts hurt", "The hit points that a starts the fight with."},
		{
			rules.Targets, "Targets", "of one shot, in an encounter",
			"How many different enemies each of a’s shots strikes. It is at least 1, and may not roll dice.",
		},
	}
)

// FindDrivingLine returns the driving line with a name in any letter case.
func FindDrivingLine(name string) (DrivingLine, bool) {
	for _, line := range slices.Concat(ShotLines, TurnLines) {
		if strings.EqualFold(line.Name, name) {
			return line, true
		}
	}
	return DrivingLine{}, false
}

// FormulaText returns a line's formula: the typed one, or else a driving line's default.
// It is empty for the built-in damage, which is no formula.
func (r *Roster) FormulaText(name string) string {
	if i := r.FormulaIndex(name); i >= 0 {
		return r.Formulas[i].Text
	}
	for _, line := range rules.DrivingLines {
		if line.Name == name {
			return line.Default
		}
	}
	return ""
}

// OwnLines lists the names of the lines that drive nothing by themselves, but that other lines may read.
func (r *Roster) OwnLines() []string {
	return slices.DeleteFunc(Names(r.Formulas), func(name string) bool {
		_, isDriving := FindDrivingLine(name)
		return isDriving
	})
}
