package sheet

import (
	"cmp"
	"encoding/json"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// A column of turrets, creeps or waves that the simulator has no use for is kept as text, in project.OwnCells.

// ownCellPrefix starts the key of such a column, and its heading ends it.
const ownCellPrefix = "stats."

// keepAsCells gives each column that has a heading, some values and no meaning to the rows' own cells.
func (t *Table) keepAsCells() {
	for i := range t.Headings {
		h := &t.Headings[i]
		isFilled := func(row Row) bool { return !row.Cell(*h).Blank() }
		isNew := h.isFree() && !t.own && compact(h.Title) != "" && slices.ContainsFunc(t.Rows, isFilled)
		label := cmp.Or(cut(h.Title, project.MaxName), "Column "+t.letter(h.position))
		switch key := ownCellPrefix + label; {
		case !isNew && h.Key != project.Own, t.Has(key):
		case len(t.kept) >= project.MaxOwnStats:
			t.noteNoRoom(h)
		default:
			t.assign(i, &Column{Quantity: project.Quantity{Key: key, Label: label}, Type: Prose, Own: true})
			t.holders[key] = []int{i}
		}
	}
	if len(t.kept) > 0 {
		t.listKept(t.kept, "the simulator does not use them")
	}
}

// in returns the record as a table has it: with a trait for each column of the designer's own, and with
// the table's other ways to write a trait in the place of the usual one.
func (r record[T]) in(t *Table) record[T] {
	r.traits = slices.DeleteFunc(slices.Clone(r.traits), func(candidate trait[T]) bool {
		isReplaced := slices.ContainsFunc(r.traits, func(other trait[T]) bool { return other.partOf == candidate.Key && t.Has(other.Key) })
		return !t.Has(candidate.Key) && (candidate.partOf != "" || isReplaced)
	})
	for _, h := range t.kept {
		column := t.Headings[h].Column
		r.traits = append(r.traits, trait[T]{
			*column,
			func(item T) string { return r.own(&item).Of(column.Label) },
			func(item *T, v Value) error {
				r.own(item).Set(column.Label, v.Text)
				return nil
			},
		})
	}
	return r
}

// ownCell writes a cell of the designer's own, in which a number stays one.
func (s speller) ownCell(text string) grid.Edit {
	edit := s.text(text)
	edit.Numeric = json.Valid([]byte(text)) && newNumeral(text).isPoint
	return edit
}
