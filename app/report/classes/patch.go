package classes

import (
	"cmp"
	"fmt"
	"math"
	"unicode"
	"unicode/utf8"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
)

// change is one line of a patch, in words.
type change struct {
	owner, what string
	unit        project.Unit
	from, to    float64
}

func changesOf(p game.Patch) []change {
	var all []change
	for _, c := range p.Stats {
		all = append(all, change{c.Class.Name, c.Quantity.Label, c.Quantity.Unit, c.Value, c.To})
	}
	for _, c := range p.Variables {
		all = append(all, change{"The game", c.Variable.Key, project.Plain, c.Variable.Value, c.To})
	}
	for _, c := range p.Bonuses {
		b := c.Bonus
		attacker := cmp.Or(b.Attacker, b.AttackType)
		defender := cmp.Or(b.Defender, b.ArmourType)
		all = append(all, change{attacker, "Bonus on " + defender, project.Times, b.Multiplier, c.To})
	}
	return all
}

// String reads "Raising Destroyer’s accuracy from 93% to 96%".
func (c change) String() string {
	verb := "Raising"
	if c.to < c.from {
		verb = "Lowering"
	}
	first, size := utf8.DecodeRuneInString(c.what)
	what := string(unicode.ToLower(first)) + c.what[size:]
	return fmt.Sprintf("%s %s’s %s from %s to %s", verb, c.owner, what, c.unit.Format(c.from), c.unit.Format(c.to))
}

// growth is the change as a share of the old value. It is infinite for a change from 0.
func (c change) growth() float64 { return (c.to - c.from) / math.Abs(c.from) }

// ChangeLines words a patch, in the order in which [game.Patch.Without] counts its changes.
func ChangeLines(p game.Patch) (lines []report.ChangeLine) {
	for _, c := range changesOf(p) {
		line := report.NewChangeLine(c.what, c.unit, c.from, c.to, c.String())
		line.Owner = c.owner
		lines = append(lines, line)
	}
	return lines
}

// changesTable is the patch as before and after.
func changesTable(p game.Patch) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "class", Heading: "Class"}, {Key: "stat", Heading: "Stat"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "change", Heading: "Change"},
	}}
	for _, c := range changesOf(p) {
		t.Add(
			report.Text(c.owner),
			report.Text(c.what),
			report.Number(c.from, c.unit),
			report.Number(c.to, c.unit),
			report.Difference(c.from, c.to, c.unit),
		)
	}
	return report.Block{ID: "changes", Title: "Changes", Table: t}
}
