package towerpage

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
)

// sliders returns a slider for each field.
func sliders[T any](inputs *form.Form[T], fields ...project.Field[T]) *fyne.Container {
	column := look.Column(4)
	for _, field := range fields {
		column.Add(inputs.Slider(field).View)
	}
	return column
}

// keyed returns the fields with these keys, in that order.
func keyed[T any](fields []project.Field[T], keys ...string) []project.Field[T] {
	picked := make([]project.Field[T], len(keys))
	for i, key := range keys {
		picked[i] = fields[slices.IndexFunc(fields, func(f project.Field[T]) bool { return f.Key == key })]
	}
	return picked
}

// sheet makes the columns of a grid whose rows are Ts.
type sheet[T any] struct {
	row  func(i int) T
	edit func(label string, rows []int, change func(*T)) error
}

func (s sheet[T]) numbers(fields ...project.Field[T]) []form.GridColumn {
	var columns []form.GridColumn
	for _, field := range fields {
		columns = append(columns, form.GridColumn{
			Heading: field.Label, Numeric: true,
			Text: func(i int) string { return field.Format(field.Of(s.row(i))) },
			Enter: func(i int, text string) error {
				v, err := field.Parse(text)
				if err != nil {
					return err
				}
				return s.edit("change "+strings.ToLower(field.Label), []int{i}, func(row *T) { *field.Ref(row) = v })
			},
		})
	}
	return columns
}

// ticks explains a refusal under the grid.
func (s sheet[T]) ticks(grid *form.Grid, heading string, ref func(*T) *bool) form.GridColumn {
	return form.GridColumn{
		Heading: heading,
		Ticked: func(i int) bool {
			row := s.row(i)
			return *ref(&row)
		},
		Tick: func(rows []int, on bool) {
			grid.Fault.Show("What it hits", s.edit("change "+strings.ToLower(heading), rows, func(row *T) { *ref(row) = on }))
		},
	}
}

// namedSheet is the sheet of the turrets or the creeps, with its column of names.
func namedSheet[T project.Named](t *towerPage, rows form.Rows[T]) (sheet[T], form.GridColumn) {
	s := sheet[T]{
		row: func(i int) T {
			p := t.env.Doc.Project()
			return rows.Of(&p)[i]
		},
		edit: func(label string, chosen []int, change func(*T)) error {
			return t.env.Doc.Edit(label, func(p *project.Project) {
				for _, i := range chosen {
					change(&rows.Of(p)[i])
				}
			})
		},
	}
	name := func(i int) string { return s.row(i).RowName() }
	return s, form.GridColumn{Heading: "Name", Width: 110, Text: name, Enter: func(i int, text string) error {
		return t.env.Doc.Edit("rename "+name(i), func(p *project.Project) { rows.Rename(p, i, text) })
	}}
}

func gridCard(grid *form.Grid) *fyne.Container { return look.Card(look.Pad(look.Gap, 8, grid.View)) }
