package sheets

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/app/sheet/grid"
	"ballast/ui/form"
	"ballast/ui/look"
)

const automatic = "Automatic"

// choices is the preview's panel of what holds for the whole table.
type choices struct {
	view   *fyne.Container
	column *fyne.Container
	// shows has a function for each control, which makes it show a reading and says whether it has a bearing on it.
	shows    []func(reading) bool
	remedies map[sheet.Remedy]fyne.Focusable
}

func newChoices(d *preview) *choices {
	c := &choices{column: look.Column(8), remedies: map[sheet.Remedy]fyne.Focusable{}}
	c.view = look.Sized(226, 0, container.NewVScroll(c.column))
	c.addWhat(d)
	c.addWhere(d)
	c.addNumbers(d)
	c.addMissing(d)
	c.addText(d)
	return c
}

func (c *choices) add(label string, control fyne.CanvasObject, show func(reading) bool) {
	c.addRow(look.Column(2, look.Small(label), control), show)
}

func (c *choices) addRow(row *fyne.Container, show func(reading) bool) {
	row.Hide()
	c.column.Add(row)
	c.shows = append(c.shows, show)
}

// list adds a drop-down list, which is hidden while it has no choice to offer.
func (c *choices) list(label, help string, options func(reading) ([]string, int), picked func(int)) *form.DropDown {
	list := form.NewDropDown(help, picked)
	c.add(label, list, func(r reading) bool {
		list.SetChoices(options(r))
		return len(list.Options) > 1
	})
	return list
}

func (c *choices) show(r reading) {
	for i, show := range c.shows {
		look.ShowIf(c.column.Objects[i], show(r))
	}
}

func (c *choices) controlFor(remedy sheet.Remedy) fyne.Focusable { return c.remedies[remedy] }

func (c *choices) addWhat(d *preview) {
	c.list("What it holds", "The kind of table. Ballast guesses it from the headings.", func(r reading) (labels []string, picked int) {
		for _, kind := range sheet.Kinds {
			labels = append(labels, kind.Label)
		}
		return labels, slices.Index(sheet.Kinds, r.Kind)
	}, func(i int) { d.restart(sheet.Kinds[i].Key) })

	levels := func() []string { return project.Names(d.env.Doc.Project().Levels) }
	c.list("For the level", "The level that gets the waves.", func(r reading) ([]string, int) {
		if r.Kind.Key != sheet.WaveKind {
			return nil, 0
		}
		return levels(), max(0, slices.Index(levels(), r.request.Level))
	}, func(i int) { d.change(func(r *sheet.Request) { r.Level = levels()[i] }) })

	c.list("What the project has", "Whether the sheet is merged by name into the project's rows, or takes their place.", func(r reading) ([]string, int) {
		others := report.Count(r.Lacking, "other", "others")
		options := []string{"Merge, and keep " + others, "Merge, and remove " + others, "Replace all, and start afresh"}
		if r.Lacking == 0 {
			options[sheet.Keep], options[sheet.Prune] = "Merge by name", "Merge, and remove any other"
		}
		if r.Kind.Key == sheet.ClassKind && r.Known+r.Lacking > 0 {
			return options, int(r.request.Mode)
		} else if r.Lacking > 0 {
			return options[:sheet.Replace], int(r.request.Mode)
		}
		return nil, 0
	}, func(i int) { d.change(func(r *sheet.Request) { r.Mode = sheet.Mode(i) }) })

	c.list("Rules", "The rules that fights follow after the import.", func(r reading) ([]string, int) {
		if r.request.Template == "" {
			return nil, 0
		}
		return []string{"As the project has them", "The " + r.request.Template + " template"}, 1
	}, func(i int) {
		if i == 0 {
			d.change(func(r *sheet.Request) { r.Template = "" })
		}
	})

	const help = "What becomes of the changes made in Ballast since this sheet was last read."
	c.remedies[sheet.DiscardEdits] = c.list("Changes made in Ballast", help, func(r reading) ([]string, int) {
		options := []string{"Keep them", "Discard them"}
		switch {
		case r.request.DiscardEdits:
			return options, 1
		case slices.ContainsFunc(r.Notes, func(n sheet.Note) bool { return n.Remedy == sheet.DiscardEdits }):
			return options, 0
		}
		return nil, 0
	}, func(i int) { d.change(func(r *sheet.Request) { r.DiscardEdits = i == 1 }) })
}

func (c *choices) addWhere(d *preview) {
	c.remedies[sheet.SetSheet] = c.list("Sheet", "The sheet of the workbook that has the table.", func(r reading) (names []string, picked int) {
		if r.Book == nil {
			return nil, 0
		}
		for _, g := range r.Book.Grids {
			names = append(names, g.Name)
		}
		if r.request.Sheet != "" && !slices.Contains(names, r.request.Sheet) {
			return append(names, r.request.Sheet), len(names) // It has been renamed since the last import.
		}
		return names, r.Sheet
	}, func(i int) {
		if grids := d.shown.Book.Grids; i < len(grids) {
			d.request.Sheet, d.request.Range = grids[i].Name, ""
			d.restart("")
		}
	})

	area := form.NewTextBox("Range", "The table's cells with their headings, such as B2:H11. Leave it empty to have them found.", form.NewFault())
	area.OnEntered = func(text string) error {
		area.SetValue(strings.ToUpper(text))
		d.change(func(r *sheet.Request) { r.Range = strings.ToUpper(text) })
		return nil
	}
	c.remedies[sheet.SetRange] = area
	c.add("Range", area, func(r reading) bool {
		if area.PlaceHolder = automatic; r.Orientation != project.GuessOrientation {
			area.PlaceHolder += ": " + r.Area.String()
		}
		area.SetValue(r.request.Range)
		area.Refresh()
		return r.Book != nil
	})

	c.list("Layout", "Which way the table runs.", func(r reading) ([]string, int) {
		if r.Book == nil || r.Book.Format == grid.JSON {
			return nil, 0
		}
		if r.Chart != nil {
			return []string{"Attackers down the side", "Attackers along the top"}, max(0, int(r.request.Orientation)-1)
		}
		return guessed(project.Orientations, int(r.request.Orientation), []string{"", "rows", "columns"}[r.Orientation])
	}, func(i int) {
		if d.shown.Chart != nil {
			i++
		}
		d.change(func(r *sheet.Request) { r.Orientation, r.Only, r.Skip = project.Orientation(i), nil, nil })
	})
}

// guessed lists choices whose first leaves the matter to Ballast, and adds what it has found.
func guessed(choices []project.Choice, picked int, found string) ([]string, int) {
	labels := project.Labels(choices)
	if picked == 0 && found != "" {
		labels[0] += ": " + found
	}
	return labels, picked
}

// scaleWords says each project.Scale in short.
var scaleWords = []string{"", "as written", "out of 10", "out of 100", "out of 1000"}

func (c *choices) addNumbers(d *preview) {
	c.remedies[sheet.SetDecimal] = c.list("Decimal mark", "Whether 1.200 is a little over one, or over a thousand.", func(r reading) ([]string, int) {
		if r.Book == nil {
			return nil, 0
		}
		return guessed(project.DecimalMarks, int(r.request.Decimal), []string{"", "point", "comma"}[r.Decimal])
	}, func(i int) { d.change(func(r *sheet.Request) { r.Decimal = project.DecimalMark(i) }) })

	c.remedies[sheet.SetScale] = c.list("Scale", "Which number without a percent sign stands for 100%.", func(r reading) ([]string, int) {
		if r.Book != nil && r.Chart != nil {
			return guessed(project.Scales, int(r.request.Scale), scaleWords[r.Chart.Scale])
		} else if r.request.Scale != project.GuessScale { // The command line chose it for all columns.
			return guessed(project.Scales, int(r.request.Scale), "")
		}
		return nil, 0
	}, func(i int) { d.change(func(r *sheet.Request) { r.Scale = project.Scale(i) }) })

	c.remedies[sheet.SetSecond] = c.list("Of a pair such as 700/800", "Which value is taken, in every column.", func(r reading) ([]string, int) {
		options := []string{"Take the first", "Take the second"}
		switch {
		case r.request.Second:
			return options, 1
		case slices.ContainsFunc(r.Notes, func(n sheet.Note) bool { return n.Cause == sheet.Paired }):
			return options, 0
		}
		return nil, 0
	}, func(i int) { d.change(func(r *sheet.Request) { r.Second = i == 1 }) })
}

// addMissing adds a box for the size of a tile, and one for each of the first few stats that the sheet has no column for.
func (c *choices) addMissing(d *preview) {
	const mostFills = 3
	c.number(d, func(r reading) (project.Quantity, float64, bool) {
		return project.TileSize, r.request.Tile, r.request.Tile > 0
	}, func(_ string, v float64) sheet.Options { return sheet.Options{Tile: v} })
	for i := range mostFills {
		box := c.number(d, func(r reading) (q project.Quantity, value float64, shown bool) {
			if r.Table == nil || i >= len(r.Table.Filled) {
				return q, 0, false
			}
			q = r.Table.Filled[i]
			q.Label += " of each new row"
			return q, q.Default, true
		}, func(key string, v float64) sheet.Options {
			return sheet.Options{Fills: []project.Fill{{Key: key, Value: v}}}
		})
		if i == 0 {
			c.remedies[sheet.SetFill] = box
		}
	}
}

// number adds a box for the quantity that a reading gives it, if it gives one.
func (c *choices) number(
	d *preview, describe func(reading) (q project.Quantity, value float64, shown bool), choice func(key string, v float64) sheet.Options,
) *form.TextBox {
	box, label := form.NewTextBox("It", "The sheet does not say, so this is taken.", form.NewFault()), look.Small("")
	box.OnEntered = func(text string) error {
		q, _, _ := describe(d.shown)
		v, err := q.Parse(text)
		if err == nil {
			d.answer(choice(q.Key, v))
		}
		return err
	}
	c.addRow(look.Column(2, label, box, box.Fault.View), func(r reading) bool {
		q, value, shown := describe(r)
		label.SetText(q.Label)
		box.SetValue(q.Format(value))
		return shown
	})
	return box
}

func (c *choices) addText(d *preview) {
	isText := func(r reading) bool {
		return r.Book != nil && r.Book.Format != grid.Workbook || r.request.Encoding != "" ||
			slices.ContainsFunc(r.Notes, func(n sheet.Note) bool { return n.Remedy == sheet.SetEncoding })
	}
	separators := append([]string{""}, grid.Separators...)
	c.list("Between cells", "The mark that separates the cells of a text file.", func(r reading) ([]string, int) {
		if r.request.Separator == "" && (r.Book == nil || r.Book.Format != grid.Delimited) {
			return nil, 0
		}
		labels := []string{automatic, "Tab", "Semicolon", "Comma", "Bar"}
		if r.request.Separator == "" && slices.Contains(separators, r.Book.Separator) {
			labels[0] += ": " + strings.ToLower(labels[slices.Index(separators, r.Book.Separator)])
		}
		return labels, slices.Index(separators, r.request.Separator)
	}, func(i int) { d.change(func(r *sheet.Request) { r.Separator = separators[i] }) })

	c.remedies[sheet.SetEncoding] = c.list("Encoding", "How the file stores its letters. Excel on Windows often uses windows-1252.", func(r reading) ([]string, int) {
		if !isText(r) || d.path == "" {
			return nil, 0
		}
		return grid.Encodings, max(0, slices.Index(grid.Encodings, r.request.Encoding))
	}, func(i int) {
		d.request.Encoding = grid.Encodings[i]
		d.reread()
	})
}
