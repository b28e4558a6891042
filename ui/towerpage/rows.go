package towerpage

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/typechart"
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
	// set, unless it is nil, stores a number that needs more than its field.
	set func(*T, project.Field[T], float64)
}

func (s sheet[T]) numbers(fields ...project.Field[T]) []form.GridColumn {
	var columns []form.GridColumn
	for _, field := range fields {
		columns = append(columns, form.GridColumn{
			Heading: field.Label, Numeric: true,
			Text:  func(i int) string { return field.Format(field.Of(s.row(i))) },
			Value: func(i int) float64 { return field.Of(s.row(i)) },
			Enter: func(i int, text string) error {
				v, err := field.Parse(text)
				if err != nil {
					return err
				}
				return s.edit("change "+strings.ToLower(field.Label), []int{i}, func(row *T) {
					if s.set != nil {
						s.set(row, field, v)
					} else {
						*field.Ref(row) = v
					}
				})
			},
		})
	}
	return columns
}

func (s sheet[T]) text(heading string, ref func(*T) *string) form.GridColumn {
	return form.GridColumn{
		Heading: heading,
		Text:    func(i int) string { return *ref(new(s.row(i))) },
		Enter: func(i int, text string) error {
			return s.edit("change "+strings.ToLower(heading), []int{i}, func(row *T) { *ref(row) = strings.TrimSpace(text) })
		},
	}
}

// own makes a column of each heading under which some rows have a cell of the designer's own.
func (s sheet[T]) own(rows []T, cells func(*T) *project.OwnCells) (columns []form.GridColumn) {
	for _, heading := range project.OwnHeadings(rows, cells) {
		columns = append(columns, form.GridColumn{
			Heading: heading,
			Text:    func(i int) string { return cells(new(s.row(i))).Of(heading) },
			Enter: func(i int, text string) error {
				return s.edit("change "+heading, []int{i}, func(row *T) { cells(row).Set(heading, strings.TrimSpace(text)) })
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
// index returns the index in the project of a row of the grid.
func namedSheet[T project.Named](t *towerPage, rows form.Rows[T], index func(row int) int) (sheet[T], form.GridColumn) {
	s := sheet[T]{
		row: func(i int) T {
			p := t.env.Doc.Project()
			return rows.Of(&p)[index(i)]
		},
		edit: func(label string, chosen []int, change func(*T)) error {
			return t.env.Doc.Edit(label, func(p *project.Project) {
				for _, i := range chosen {
					change(&rows.Of(p)[index(i)])
				}
			})
		},
	}
	name := func(i int) string { return s.row(i).RowName() }
	return s, form.GridColumn{Heading: "Name", Width: 110, Text: name, Enter: func(i int, text string) error {
		return t.env.Doc.Edit("rename "+name(i), func(p *project.Project) { rows.Rename(p, index(i), text) })
	}}
}

func gridCard(grid *form.Grid) *fyne.Container { return look.Card(look.Pad(look.Gap, 8, grid.View)) }

// inUse returns the fields less those of a table that the design does not use.
func inUse[T any](t *towerPage, table string, fields []project.Field[T]) []project.Field[T] {
	design := t.defence()
	unused := design.UnusedKeys(table)
	return slices.DeleteFunc(slices.Clone(fields), func(f project.Field[T]) bool { return slices.Contains(unused, f.Key) })
}

// typeInput is the box for an attack or armour type, with the way to the chart of their bonuses.
func typeInput[T any](t *towerPage, inputs *form.Form[T], label, help string, ref func(*T) *string) *fyne.Container {
	chart := look.Link("Type chart", func() {
		t.env.AfterTyping(func() { typechart.Open(t.env, "Give a turret an attack type and a creep an armour type first.") })
	}).Helped("Set what each attack type does to each armour type. Classes share this chart.")
	return look.Column(0, inputs.Text(label, help, ref), look.Row(0, look.Spring(), chart))
}
