package towers

import (
	"slices"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/report"
)

// TurretInks returns the colour of each turret, which is that of its family.
func TurretInks(d *project.Defence) []report.Ink {
	inks := make([]report.Ink, len(d.Turrets))
	for i, family := range d.Families() {
		for _, tier := range family {
			inks[tier.Turret] = report.Ink(i)
		}
	}
	return inks
}

// turretMarks returns the letters that stand for each turret on the map. A tier
// whose name ends in its number, as "Archer 2" does, has its family's initial and that number.
func turretMarks(d *project.Defence) []string {
	marks := make([]string, len(d.Turrets))
	for _, family := range d.Families() {
		for _, tier := range family {
			words := strings.Fields(d.Turrets[tier.Turret].Name)
			last := []rune(words[len(words)-1])
			numbered := string([]rune(marks[family[0].Turret])[:1]) + string(last)
			if tier.Depth > 0 && unicode.IsDigit(last[0]) && len(last) <= 2 && !slices.Contains(marks, numbered) {
				marks[tier.Turret] = numbered
			} else {
				marks[tier.Turret] = freeMark([]rune(strings.Join(words, "")), marks)
			}
		}
	}
	return marks
}

// freeMark returns a name's initial, and the first of its other letters that makes a mark which is not taken.
func freeMark(letters []rune, taken []string) string {
	initial := strings.ToUpper(string(letters[0]))
	for _, letter := range letters[1:] {
		if !slices.Contains(taken, initial+string(letter)) {
			return initial + string(letter)
		}
	}
	return initial
}
