package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
)

// Table is a sheet read by a schema.
type Table struct {
	Found
	Schema *Schema
	// Headings has one entry for each of the sheet's columns, read or not.
	Headings []Heading
	// Rows holds all of them, ticked or not. Only ticked ones get notes.
	Rows []Row
	// Filled describes the stats that the sheet has no column for, and that new rows get one value of: its Default.
	Filled []project.Quantity

	// own is set for a file that Ballast wrote, in which nothing needs guessing.
	own bool
	// forEngine is set if that is told only by the file's plainness.
	forEngine bool
	// holders has the headings that give each built-in stat, by its key, and kept those of the designer's own stats.
	holders map[string][]int
	kept    []int
	// title is the name of the file and of the sheet in it.
	title string
	// leftOut counts the rows that cannot be read, if they do not block the rest.
	leftOut int
	// roster has the designer's own stats and formulas, as they were before the sheet.
	roster *project.Roster
}

// Row is one class, turret or the like.
type Row struct {
	// Name differs from that of every other row.
	Name   string
	Ticked bool
	// Values is indexed like the table's Headings.
	Values []Value

	line grid.Line
	// isAside is set if the sheet hides the row or comments it out, and isShifted if it has too many cells.
	isAside, isShifted bool
	// creep is the column that the row counts, where a line of the sheet has a column for each creep.
	creep *Heading
	// listed is its group in that column's cell, if the cell names creeps too.
	listed *listedGroup
	// nextTier names the row below, if that is this turret upgraded.
	nextTier string
	// creepHP is what a multiplier of hit points in the row multiplies.
	creepHP float64
}

// Cell returns the row's cell under a heading, as it is in the sheet.
func (r *Row) Cell(h Heading) grid.Cell {
	cell := r.line.At(h.position)
	switch {
	case r.creep == nil || h.Key != project.CreepCount:
	case h.position != r.creep.position:
		return grid.Cell{Ref: cell.Ref}
	case r.listed != nil:
		cell.Text = r.listed.count
	}
	return cell
}

// creepName is that of the creep which the row counts, in a table with a column for each.
func (r *Row) creepName() string {
	switch {
	case r.listed != nil:
		return r.listed.creep
	case r.creep.namesBeside != nil:
		return cmp.Or(tidyLine(r.line.At(r.creep.namesBeside.position).Text), r.creep.Title)
	case !strings.Contains(r.creep.Title, " "): // JSON has such as "enemies.rat".
		return cmp.Or(r.creep.Title[strings.LastIndexByte(r.creep.Title, '.')+1:], r.creep.Title)
	}
	return r.creep.Title
}

// bad reports whether any of the row's values is.
func (r *Row) bad() bool {
	return r.isShifted || slices.ContainsFunc(r.Values, func(v Value) bool { return v.State == Bad })
}

// State says what a sheet has for a value.
type State uint8

// The states. A number that is Blank or Absent is its column's default.
const (
	Blank  State = iota // an empty cell, or no such column
	Absent              // "None", "N/A", or a 0 that cannot be meant
	Given
	Bad // it cannot be read
)

// Value is a cell as it was read.
type Value struct {
	Cell  grid.Cell
	State State
	Yes   bool
	// Number and Dice, as sides, are added together. Only a Roll has dice.
	Number float64
	Dice   []int
	// Shots is the 6 of "12x6", and otherwise 0.
	Shots float64
	Text  string
}

// mean is the number, with the mean of any dice.
func (v Value) mean() float64 {
	if len(v.Dice) == 0 {
		return v.Number
	}
	return roll{v.Number, v.Dice}.mean()
}

// Show gives a value of the column as it was read: "85%", "1d4+5".
func (c *Column) Show(v Value) string {
	switch {
	case v.State == Bad:
		return "?"
	case c.Type == YesNo && v.State == Given:
		return yesOrNo(v.Yes)
	case !c.numeric():
		return v.Text
	case c.form != nil && c.form.stat.Unit != c.Unit && v.State == Given:
		return strings.TrimSpace(v.Cell.Text) + " → " + showStat(c.stat(), v)
	}
	return showStat(c.stat(), v)
}

// showStat gives a number as it was read, in the terms of its stat and to four digits if it was worked out.
func showStat(stat *project.Quantity, v Value) string {
	text := stat.Format(v.Number)
	if short, _ := strconv.ParseFloat(strconv.FormatFloat(v.Number, 'g', 4, 64), 64); len(project.Decimal(v.Number)) > 10 {
		text = stat.Format(short)
	}
	if len(v.Dice) > 0 {
		text = combat.FormatDice(v.Dice) + signed(v.Number)
	}
	if v.Shots > 0 {
		text += ", " + project.Decimal(v.Shots) + " shots"
	}
	return text
}

// signed writes the amount that follows dice: "+3", "-1" or nothing.
func signed(flat float64) string {
	switch {
	case flat == 0:
		return ""
	case flat > 0:
		return "+" + project.Decimal(flat)
	}
	return project.Decimal(flat)
}

// table reads all but the gaps, whose meaning depends on which rows are new.
func (s *Source) table(schema *Schema, o Options, roster *project.Roster) *Table {
	t := &Table{Schema: schema, holders: map[string][]int{}, roster: &project.Roster{}}
	if schema.hasFormulas() {
		t.roster = roster
	}
	if o.Sheet == "" {
		o.Sheet = s.ownSheet(schema, o)
	}
	var ok bool
	if t.Found, ok = s.locate(o, schema.vocabulary().rater(o)); !ok || t.isFarTooLong() || t.askWhichTable() || t.lacksHeadings() {
		return t
	}
	t.title = s.Title() + " " + t.Grid().Name
	t.listHeadings()
	t.mapColumns()
	if t.findRows(); len(t.Rows) == 0 || t.refusesSize() {
		return t
	}
	t.askMeanings()
	if t.askForTileSize() {
		t.options.Tile = project.TileSize.Max // Until it is answered, no distance is refused for being too large.
		for i, h := range t.Headings {
			t.Headings[i].awaitsTile = h.Column != nil && h.Column.inTiles
		}
	}
	t.readValues()
	t.averageEnds()
	if schema.Kind == TurretKind {
		t.linkTiers()
	}
	return t
}

// isFarTooLong refuses, before any row is looked at, a table that no skipping of titles could bring within the limit.
func (t *Table) isFarTooLong() bool {
	if t.Schema.MostRows == 0 || len(t.body) <= 2*t.Schema.MostRows || len(t.options.Only)+len(t.options.Skip) > 0 {
		return false
	}
	t.add(t.tooManyRows(len(t.body)))
	return true
}

func (t *Table) tooManyRows(rows int) Note {
	return failure(NoTable, "", SetRange, "the table has %d rows, and a project takes at most %d %s", rows, t.Schema.MostRows, t.Schema.Kind)
}

// refusesSize drops the rows, before they are read, if more are ticked than a project can hold.
func (t *Table) refusesSize() bool {
	ticked := 0
	for i := range t.Rows {
		ticked += oneIf(t.Rows[i].Ticked)
	}
	if t.Schema.MostRows == 0 || ticked <= t.Schema.MostRows {
		return false
	}
	t.add(t.tooManyRows(ticked))
	t.Rows = nil
	return true
}

// Has reports whether one of the sheet's columns gives a built-in stat, or has another meaning of the schema.
func (t *Table) Has(key string) bool { return len(t.holders[key]) > 0 }

// holder returns the heading under which a row has a built-in stat, or -1.
func (t *Table) holder(row *Row, key string) int {
	holders := t.holders[key]
	for _, h := range holders {
		if state := row.Values[h].State; state == Given || state == Bad {
			return h
		}
	}
	if len(holders) == 0 {
		return -1
	}
	return holders[0]
}

// value returns a row's value for a key of the schema. It is blank if the sheet has no such column.
func (t *Table) value(row *Row, key string) Value {
	if key == creepKey && row.creep != nil {
		return Value{Cell: row.creep.Cell, State: Given, Text: row.creepName()}
	}
	if key == upgradesKey && row.nextTier != "" {
		return Value{State: Given, Text: project.JoinNames([]string{row.nextTier})}
	}
	if h := t.holder(row, key); h >= 0 {
		return row.Values[h]
	}
	return Value{}
}

// heading returns the first that gives a stat, which the sheet must have.
func (t *Table) heading(key string) *Heading { return &t.Headings[t.holders[key][0]] }

// column returns the meaning with a key that the schema has, or that a column of the designer's own has.
func (t *Table) column(key string) *Column {
	if strings.HasPrefix(key, ownCellPrefix) {
		return t.heading(key).Column
	}
	return t.Schema.column(key)
}

// setNumbers gives each field the row's number for it, and leaves alone those whose cell or column the sheet lacks.
func setNumbers[T any](t *Table, row *Row, fields []project.Field[T], into *T) {
	for i := range fields {
		if v := t.value(row, fields[i].Key); v.State == Given || v.State == Absent {
			*fields[i].Ref(into) = v.Number
		}
	}
}

// setFills gives a new row the values that were chosen for the columns that the sheet lacks.
func setFills[T any](t *Table, fields []project.Field[T], into *T) {
	for _, fill := range t.options.Fills {
		for i := range fields {
			if fields[i].Key == fill.Key && !t.Has(fill.Key) {
				*fields[i].Ref(into) = fill.Value
			}
		}
	}
}
