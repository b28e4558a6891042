package project

import (
	"errors"
	"slices"
	"strings"

	"ballast/solver/formula"
	"ballast/solver/rules"
)

// FollowClassNames rewrites all that refers to some classes, whose new names are given under
// their old ones. They change all at once, so two classes may swap names. No fight changes.
func (r *Roster) FollowClassNames(newNames map[string]string) {
	for _, reference := range r.ClassReferences() {
		if name, found := newNames[*reference]; found {
			*reference = name
		}
	}
	if len(r.FormulasReading(NameKey, rules.StatKey)) == 0 {
		return
	}
	folded := map[string]string{}
	for old, name := range newNames {
		if foldText(old) != foldText(name) {
			folded[foldText(old)] = name
		}
	}
	r.renameFightersInFormulas(folded)
	inUse := r.textsOtherThanNames()
	for i, t := range r.Tables {
		// A table that has a heading for the new name already is meant to give that class those numbers.
		if t = t.withHeadings(folded, inUse); checkHeadings(t.Columns) == nil && checkHeadings(t.RowHeadings()) == nil {
			r.Tables[i] = t
		}
	}
}

// CheckTagName says why a tag cannot be renamed so, if it cannot.
func (r *Roster) CheckTagName(tag, name string) error {
	var typed Class
	typed.SetTagList(name)
	switch {
	case !slices.Equal(typed.Tags, []string{name}) || name == EveryClass:
		return errors.New("must be one tag, with no comma")
	case !strings.EqualFold(tag, name) && r.hasGroup(name):
		return errors.New("is that of another tag")
	}
	return nil
}

// RenameTag gives a tag another name, in every class, target and formula, and in the steering.
func (r *Roster) RenameTag(tag, name string) {
	places := []*string{&r.Steering.OnlyTag}
	for _, c := range r.Classes {
		for i := range c.Tags {
			places = append(places, &c.Tags[i])
		}
	}
	for i := range r.Targets {
		places = append(places, &r.Targets[i].Group, &r.Targets[i].AgainstGroup)
	}
	for _, place := range places {
		if strings.EqualFold(*place, tag) {
			*place = name
		}
	}
	for _, text := range r.formulaTexts() {
		*text = rules.RenameTag(*text, tag, name)
	}
}

// textsOtherThanNames returns the set of texts that a table may be asked for, apart from the classes' names.
func (r *Roster) textsOtherThanNames() map[string]bool {
	nameless, blanks := r.withoutClasses(), map[string]string{}
	for _, name := range Names(r.Classes) {
		blanks[foldText(name)] = ""
	}
	nameless.renameFightersInFormulas(blanks)
	texts := nameless.spelledTexts()
	for i := range r.Classes {
		for _, text := range r.Classes[i].texts()[1:] {
			texts[foldText(text)] = true
		}
	}
	return texts
}

// renameFightersInFormulas takes the new names under the old ones as [foldText] gives them.
func (r *Roster) renameFightersInFormulas(newNames map[string]string) {
	for _, text := range r.formulaTexts() {
		*text = rules.RenameFighters(*text, newNames)
	}
}

// foldText gives one form to all the texts that formulas take for the same.
func foldText(text string) string { return formula.Fold(strings.TrimSpace(text)) }

// spelledTexts returns the set of the words and texts in all formulas, as [foldText] gives them.
func (r *Roster) spelledTexts() map[string]bool {
	spelled := map[string]bool{}
	for _, text := range r.formulaTexts() {
		for _, token := range formula.Tokens(*text) {
			spelled[foldText(strings.ReplaceAll(strings.Trim(token.Text, `"`), `""`, `"`))] = true
		}
	}
	return spelled
}

// withHeadings returns the table with some rows and columns renamed. One whose old heading is still in use is copied instead.
func (t Table) withHeadings(newNames map[string]string, inUse map[string]bool) Table {
	t = t.clone()
	for i, heading := range t.RowHeadings() {
		switch name, renamed := newNames[foldText(heading)]; {
		case renamed && inUse[foldText(heading)]:
			t.Rows = append(t.Rows, TableRow{name, slices.Clone(t.Rows[i].Cells)})
		case renamed:
			t.Rows[i].Heading = name
		}
	}
	for j, heading := range t.Columns {
		switch name, renamed := newNames[foldText(heading)]; {
		case renamed && inUse[foldText(heading)]:
			t.Columns = append(t.Columns, name)
			for i := range t.Rows {
				t.Rows[i].Cells = append(t.Rows[i].Cells, t.Rows[i].Cells[j])
			}
		case renamed:
			t.Columns[j] = name
		}
	}
	return t
}
