package project

import (
	"slices"
	"strings"

	"ballast/solver/formula"
)

// deleteBenchedHeadings removes the rows and columns of tables that only classes out of play can
// look up: those headed by a name, type or text that no class in play has and no formula spells.
func (r *Roster) deleteBenchedHeadings() {
	if len(r.Tables) == 0 {
		return
	}
	folded := func(text string) string { return formula.Fold(strings.TrimSpace(text)) }
	benched, inUse := map[string]bool{}, map[string]bool{"": true}
	for i := range r.Classes {
		c, set := &r.Classes[i], inUse
		if c.Benched {
			set = benched
		}
		for _, text := range c.texts() {
			set[folded(text)] = true
		}
	}
	for _, text := range r.formulaTexts() {
		for _, token := range formula.Tokens(*text) {
			inUse[folded(strings.ReplaceAll(strings.Trim(token.Text, `"`), `""`, `"`))] = true
		}
	}
	isPrivate := func(heading string) bool {
		_, isNumber := ParseNumeral(strings.TrimSpace(heading), DecimalPoint) // Any formula may come to a number.
		return benched[folded(heading)] && !inUse[folded(heading)] && !isNumber
	}
	for i := range r.Tables {
		t := &r.Tables[i]
		t.Rows = slices.DeleteFunc(t.Rows, func(row TableRow) bool { return isPrivate(row.Heading) })
		for j := len(t.Columns) - 1; j >= 0; j-- {
			if isPrivate(t.Columns[j]) {
				t.DeleteColumn(j)
			}
		}
	}
}

// texts lists those of the class that a formula can read.
func (c *Class) texts() []string {
	texts := append([]string{c.Name, c.AttackType, c.ArmourType}, c.Tags...)
	for _, own := range c.Own {
		texts = append(texts, own.Text)
	}
	return texts
}
