package classpage

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/ui/form"
	"ballast/ui/look"
)

// statGrid edits many classes at once, as in a spreadsheet.
type statGrid struct {
	page *classPage
	view *fyne.Container
	grid *form.Grid
	// rows gives the roster's row for each of the grid's, after the filter and the sort.
	rows       []int
	columns    []statColumn
	filter     string
	sortedBy   string // a heading; empty for the roster's order
	descending bool
	arranged   string // what rows were arranged for, so that they do not jump while a cell is edited
	allColumns bool
	count      *look.Text
}

type statColumn struct {
	form.GridColumn
	stat    project.Stat // or noStat
	compare func(a, b *project.Class) int
}

const noStat project.Stat = ""

func newStatGrid(c *classPage) *statGrid {
	g := &statGrid{page: c, grid: form.NewGrid(), count: look.Small("").Shortened()}
	g.grid.OnHeading = g.sort
	g.grid.OnMoved = func(row int) {
		if g.rows[row] != c.picker.Selected() {
			c.picker.Select(g.rows[row])
		}
	}
	filter := form.NewTextBox("Filter", "Show only the classes whose name, types, tags or notes have these letters.", form.NewFault())
	filter.PlaceHolder, filter.OnEntered = "Filter", func(string) error { return nil }
	filter.OnChanged = func(text string) {
		filter.SetValue(text)
		g.filter = strings.ToLower(strings.TrimSpace(text))
		g.show(c.env.Doc.Project())
	}
	scale := func(text string, factor float64) *look.Button {
		return look.NewButton(look.Flat, text, func() { g.scale(text, factor) }).Helped("Change the selected cells by " + text + ". Drag, or hold Shift or Ctrl, to select several.")
	}
	more := look.MenuLink("Act on the selected rows, or show every stat.", g.menuItems)
	more.SetText("More")
	bar := look.Row(4, look.Sized(130, 0, filter), look.Grow(1, look.Pad(4, 0, g.count)), scale("−10%", 0.9), scale("+10%", 1.1), more)
	g.view = look.Card(look.Pad(look.Gap, 8, look.Column(6, bar, look.Grow(1, g.grid.View))))
	return g
}

func (g *statGrid) class(row int) *project.Class { return &g.page.roster().Classes[g.rows[row]] }

func (g *statGrid) edit(label string, row int, change func(*project.Class)) error {
	return g.page.env.Doc.Edit(label, func(p *project.Project) { change(&p.Classes[g.rows[row]]) })
}

func (g *statGrid) show(p project.Project) {
	g.columns = g.makeColumns(&p.Roster)
	g.arrange(p.Classes)
	columns := make([]form.GridColumn, len(g.columns))
	for i, column := range g.columns {
		if columns[i] = column.GridColumn; column.Heading == g.sortedBy {
			columns[i].Sorted, columns[i].Descending = true, g.descending
		}
	}
	g.grid.SetContent(columns, len(g.rows))
	g.count.SetText(report.Thousands(int64(len(p.InPlay()))) + " of " + report.Thousands(int64(len(p.Classes))) + " in play")
}

func (g *statGrid) arrange(all []project.Class) {
	wanted := strings.Join([]string{g.filter, g.sortedBy, strconv.FormatBool(g.descending), strconv.Itoa(len(all))}, "\n")
	if wanted == g.arranged {
		return
	}
	g.arranged, g.rows = wanted, nil
	for i := range all {
		c := &all[i]
		searched := strings.Join([]string{c.Name, c.AttackType, c.ArmourType, c.TagList(), c.Notes}, "\n")
		if strings.Contains(strings.ToLower(searched), g.filter) {
			g.rows = append(g.rows, i)
		}
	}
	if k := slices.IndexFunc(g.columns, func(c statColumn) bool { return c.Heading == g.sortedBy }); k >= 0 {
		slices.SortStableFunc(g.rows, func(a, b int) int {
			if g.descending {
				a, b = b, a
			}
			return g.columns[k].compare(&all[a], &all[b])
		})
	}
	g.grid.ClearSelection()
}

// sort goes from rising to falling, and back to the roster's order.
func (g *statGrid) sort(column int) {
	switch heading := g.columns[column].Heading; {
	case heading != g.sortedBy:
		g.sortedBy, g.descending = heading, false
	case !g.descending:
		g.descending = true
	default:
		g.sortedBy = ""
	}
	g.show(g.page.env.Doc.Project())
}

func (g *statGrid) makeColumns(roster *project.Roster) []statColumn {
	name := g.textColumn("Name", func(c *project.Class) *string { return &c.Name })
	name.Width, name.Enter = 150, func(row int, text string) error {
		return g.page.env.Doc.Edit("rename "+g.class(row).Name, func(p *project.Project) { p.RenameClass(g.rows[row], text) })
	}
	columns := []statColumn{name, {stat: noStat, GridColumn: form.GridColumn{
		Heading: "In play",
		Ticked:  func(row int) bool { return !g.class(row).Benched },
		Tick: func(rows []int, on bool) {
			g.changeInPlay(func(p *project.Project) { p.SetInPlay(g.rosterRows(rows), on) })
		},
	}, compare: func(a, b *project.Class) int {
		return cmp.Compare(strconv.FormatBool(a.Benched), strconv.FormatBool(b.Benched))
	}}}
	addIfUsed := func(column statColumn) {
		var blank project.Class
		usesIt := func(c project.Class) bool { return column.compare(&c, &blank) != 0 }
		if g.allColumns || slices.ContainsFunc(roster.Classes, usesIt) {
			columns = append(columns, column)
		}
	}
	used := roster.UsedStats()
	for _, stat := range roster.NumberStats() {
		if g.allColumns || slices.Contains(used, stat) {
			columns = append(columns, g.numberColumn(roster.Field(stat)))
		}
		if stat == project.Damage {
			addIfUsed(g.diceColumn())
			addIfUsed(g.textColumn("Damage curve", func(c *project.Class) *string { return &c.Curve }))
		}
	}
	for _, own := range roster.OwnTexts() {
		columns = append(columns, g.textColumn(own.Label, own.Ref))
	}
	addIfUsed(g.tagsColumn())
	addIfUsed(g.textColumn("Attack type", func(c *project.Class) *string { return &c.AttackType }))
	addIfUsed(g.textColumn("Armour type", func(c *project.Class) *string { return &c.ArmourType }))
	return columns
}

func (g *statGrid) textColumn(heading string, ref func(*project.Class) *string) statColumn {
	return statColumn{
		stat:    noStat,
		compare: func(a, b *project.Class) int { return cmp.Compare(strings.ToLower(*ref(a)), strings.ToLower(*ref(b))) },
		GridColumn: form.GridColumn{
			Heading: heading,
			Text:    func(row int) string { return *ref(g.class(row)) },
			Enter: func(row int, text string) error {
				return g.edit("change "+strings.ToLower(heading), row, func(c *project.Class) { *ref(c) = text })
			},
		},
	}
}

func (g *statGrid) diceColumn() statColumn {
	column := g.textColumn("Dice", func(c *project.Class) *string { return &c.Dice })
	column.Enter = func(row int, text string) error {
		class := *g.class(row)
		if err := class.SetRoll(text); err != nil {
			return err
		}
		return g.edit("change dice", row, func(c *project.Class) { *c = class })
	}
	return column
}

func (g *statGrid) tagsColumn() statColumn {
	column := g.textColumn("Tags", func(c *project.Class) *string { return new(c.TagList()) })
	column.Enter = func(row int, text string) error {
		return g.edit("change tags", row, func(c *project.Class) { c.SetTagList(text) })
	}
	return column
}

func (g *statGrid) numberColumn(field project.Field[project.Class]) statColumn {
	stat := project.Stat(field.Key)
	return statColumn{
		stat:    stat,
		compare: func(a, b *project.Class) int { return cmp.Compare(*field.Ref(a), *field.Ref(b)) },
		GridColumn: form.GridColumn{
			Heading: field.Label, Numeric: true,
			Text:   func(row int) string { return field.Format(*field.Ref(g.class(row))) },
			Value:  func(row int) float64 { return *field.Ref(g.class(row)) },
			Locked: func(row int) bool { return g.class(row).Locked.Of(stat) },
			Enter: func(row int, text string) error {
				v, err := field.Parse(text)
				if err != nil {
					return err
				}
				return g.edit("change "+strings.ToLower(field.Label), row, func(c *project.Class) { *field.Ref(c) = v })
			},
		},
	}
}

// changeStats changes each selected cell that holds a stat, as one undo step.
func (g *statGrid) changeStats(label string, change func(*project.Class, project.Stat)) {
	cells := slices.DeleteFunc(g.grid.Selection(), func(at report.GridPlace) bool { return g.columns[at.Column].stat == noStat })
	if len(cells) == 0 {
		g.grid.Fault.Show("", errors.New("Select some stats first: click a cell, then drag or hold Shift or Ctrl for more"))
		return
	}
	g.grid.Fault.Show("That", g.page.env.Doc.Edit(label, func(p *project.Project) {
		for _, at := range cells {
			change(&p.Classes[g.rows[at.Row]], g.columns[at.Column].stat)
		}
	}))
}

func (g *statGrid) scale(text string, factor float64) {
	roster := g.page.roster()
	g.changeStats(text, func(c *project.Class, stat project.Stat) { c.Scale(roster.Field(stat), factor) })
}

// changeInPlay makes one undo step of a change to who is in play.
func (g *statGrid) changeInPlay(change func(*project.Project)) {
	g.page.env.Edit("change who is in play", change)
}

// rosterRows turns rows of the grid into rows of the roster.
func (g *statGrid) rosterRows(rows []int) []int {
	inRoster := make([]int, len(rows))
	for i, row := range rows {
		inRoster[i] = g.rows[row]
	}
	return inRoster
}

func (g *statGrid) menuItems() []*fyne.MenuItem {
	lock := func(label string, on bool) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() {
			g.changeStats(strings.ToLower(label), func(c *project.Class, stat project.Stat) { c.Locked.Set(stat, on) })
		})
	}
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Put only the selected in play", func() {
			g.changeInPlay(func(p *project.Project) {
				p.SetAllInPlay(false)
				p.SetInPlay(g.rosterRows(g.grid.SelectedRows()), true)
			})
		}),
		fyne.NewMenuItem("Put all in play", func() { g.changeInPlay(func(p *project.Project) { p.SetAllInPlay(true) }) }),
		fyne.NewMenuItem("Take all out of play", func() { g.changeInPlay(func(p *project.Project) { p.SetAllInPlay(false) }) }),
		fyne.NewMenuItemSeparator(),
		lock("Lock the selected stats", true), lock("Unlock the selected stats", false),
		fyne.NewMenuItemSeparator(),
		{Label: "Show stats that nobody uses", Checked: g.allColumns, Action: func() {
			g.allColumns = !g.allColumns
			g.grid.ClearSelection()
			g.show(g.page.env.Doc.Project())
		}},
	}
}
