package project

import (
	"slices"
	"strings"
)

// maskBenchedNames takes the names of the classes out of play out of formulas such as a.name = "Boss".
func (r *Roster) maskBenchedNames() {
	mask, masks := FreeName("a class out of play", Names(r.Classes)), map[string]string{}
	for name := range r.onlyBenchedHave(func(c *Class) string { return foldText(c.Name) }) {
		masks[name] = mask
	}
	r.renameFightersInFormulas(masks)
}

// deleteBenchedHeadings removes the rows and columns of tables that only classes out of play can
// look up: those headed by a name, type or text that no class in play has and no formula spells.
func (r *Roster) deleteBenchedHeadings() {
	if len(r.Tables) == 0 {
		return
	}
	benched, inUse := map[string]bool{}, r.spelledTexts()
	inUse[""] = true
	for i := range r.Classes {
		c, set := &r.Classes[i], inUse
		if c.Benched {
			set = benched
		}
		for _, text := range c.texts() {
			set[foldText(text)] = true
		}
	}
	isPrivate := func(heading string) bool {
		_, isNumber := ParseNumeral(strings.TrimSpace(heading), DecimalPoint) // Any formula may come to a number.
		return benched[foldText(heading)] && !inUse[foldText(heading)] && !isNumber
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

// texts lists those of the class that a formula can read, starting with its name.
func (c *Class) texts() []string {
	texts := append([]string{c.Name, c.AttackType, c.ArmourType}, c.Tags...)
	for _, own := range c.Own {
		texts = append(texts, own.Text)
	}
	return texts
}
