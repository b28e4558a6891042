package sheet

import (
	"slices"

	"ballast/app/project"
)

// checkCopy reads the copy back. New values may lead to other guesses, as when the last percentage
// of a column falls from 5 to 1, so the old guesses are then kept as choices.
func (u *updater) checkCopy(copied *Source, m project.Mapping, from project.Project, o UpdateOptions) {
	o.Add = false
	again := copied.plan(m, from, o)
	if u.readsBackOtherwise(again) {
		m.Reading = u.withGuesses(m.Reading, again)
		again = copied.plan(m, from, o)
		text := "the new values leave the decimal mark, a scale or a column's meaning in doubt; choose it when the copy is imported"
		if !u.readsBackOtherwise(again) {
			u.pinned = &m.Reading
			text += " into another project"
		}
		u.add(warning(ScaleDoubt, "", NoRemedy, "%s", text))
	}
	u.copyValues = map[string]project.Values{}
	for _, row := range again.compared.rows {
		u.copyValues[row.identity] = row.sheet
	}
}

// readsBackOtherwise reports whether a second update, of the copy, would read less of it, find a
// written value still different, or find another that has come to differ.
func (u *updater) readsBackOtherwise(again *updater) bool {
	if again.unread > u.unread || again.Err() != nil {
		return true
	}
	type value struct{ row, key string }
	left := map[value]bool{}
	for _, c := range u.differing {
		left[value{c.Row, c.Key}] = true
	}
	for _, w := range u.Written {
		delete(left, value{w.Row, w.Key})
	}
	return slices.ContainsFunc(again.differing, func(c Change) bool { return !left[value{c.Row, c.Key}] })
}

// withGuesses returns r with a choice for each guess that has come out differently in the copy.
func (u *updater) withGuesses(r project.Reading, again *updater) project.Reading {
	if again.Decimal != u.Decimal && again.Book != nil {
		r.Decimal = u.Decimal
	}
	if again.chartScale != u.chartScale {
		r.Scale = u.chartScale
	}
	for i, h := range u.headings {
		if i >= len(again.headings) || h.Column == nil {
			continue
		}
		if now := again.headings[i]; now.Scale != h.Scale || now.Key != h.Key {
			choice := r.Choice(h.ID)
			choice.Scale = h.Scale
			if now.Key != h.Key {
				choice.Key = h.Key
			}
			if choice.Key == h.Key && h.Column.Own && ClassSchema.Index(h.Key) < 0 {
				choice.Key = project.Own
			}
			r = r.Choosing(choice)
		}
	}
	return r
}
