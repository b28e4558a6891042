package paging

import (
	"slices"
	"strings"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

const cellPadding = 7 // at each side

// column is a table's column at one size of type. Its widths include the padding.
type column struct {
	index   int
	numeric bool
	// indent keeps words clear of the figures to their left.
	indent lettering.Length
	// least lets long texts and headings wrap, and full does not.
	least, full, width lettering.Length
}

// room is the width for a cell's text.
func (c column) room() lettering.Length { return c.width - 2*cellPadding - c.indent }

func bold(style lettering.Style) lettering.Style {
	return lettering.Style{Size: style.Size, Bold: true}
}

// layOutColumns would rather wrap long texts tightly than split a table that then fits.
func layOutColumns(table *report.Table, style lettering.Style, width lettering.Length) [][]column {
	const easy, tight = 16, 8 // in letter heights
	groups := splitColumns(measureColumns(table, style, easy), width)
	if len(groups) == 2 {
		if whole := splitColumns(measureColumns(table, style, tight), width); len(whole) == 1 {
			return whole
		}
	}
	return groups
}

func measureColumns(table *report.Table, style lettering.Style, wrapAt lettering.Length) []column {
	columns := make([]column, len(table.Columns))
	for i, head := range table.Columns {
		var widest lettering.Length
		for _, row := range table.Rows {
			widest = max(widest, cellType(row[i], style).Width(row[i].String()))
		}
		heading := bold(style).Width(head.Heading)
		wrappedHeading := min(max(bold(style).Widest(strings.Fields(head.Heading)), heading/2.4), 12*style.Size)
		var indent lettering.Length
		if i > 0 && columns[i-1].numeric && !table.IsNumeric(i) {
			indent = style.Size
		}
		columns[i] = column{
			index: i, numeric: table.IsNumeric(i), indent: indent,
			least: max(min(widest, wrapAt*style.Size), wrappedHeading, style.Size) + 2*cellPadding + indent,
			full:  max(widest, heading, style.Size) + 2*cellPadding + indent,
		}
	}
	return columns
}

// splitColumns shares the columns evenly among as few pages as will hold them,
// with the first on every page.
func splitColumns(columns []column, room lettering.Length) [][]column {
	pack := func(width lettering.Length) [][]column {
		groups, left := [][]column{{columns[0]}}, width-columns[0].least
		for _, next := range columns[1:] {
			if next.least > left && len(groups[len(groups)-1]) > 1 {
				groups, left = append(groups, []column{columns[0]}), width-columns[0].least
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], next)
			left -= next.least
		}
		return groups
	}
	groups := pack(room)
	for width := room; width > room/2; width -= 10 {
		if narrower := pack(width); len(narrower) == len(groups) {
			groups = narrower
		}
	}
	for _, group := range groups {
		widen(group, room)
	}
	return groups
}

// widen gives spare room first to the columns that need little more not to wrap,
// and what is left to all alike.
func widen(group []column, spare lettering.Length) {
	const mostAir = 90 // More than this, and the eye loses the row.
	order := make([]*column, len(group))
	for i := range group {
		order[i] = &group[i]
		spare -= group[i].least
	}
	slices.SortStableFunc(order, func(a, b *column) int { return int((a.full - a.least) - (b.full - b.least)) })
	for i, c := range order {
		extra := min(c.full-c.least, spare/lettering.Length(len(order)-i))
		c.width, spare = c.least+extra, spare-extra
	}
	for _, c := range order {
		c.width += min(spare/lettering.Length(len(order)), mostAir)
	}
}

// Columns splits a table that is too wide into tables that are not, each with the first column.
func Columns(table *report.Table, typeSize, width lettering.Length) []report.Table {
	if len(table.Columns) == 0 {
		return nil
	}
	var parts []report.Table
	for _, columns := range layOutColumns(table, lettering.Style{Size: typeSize}, width) {
		part := report.Table{Rows: make([][]report.Cell, len(table.Rows))}
		for _, c := range columns {
			part.Columns = append(part.Columns, table.Columns[c.index])
			for i, row := range table.Rows {
				part.Rows[i] = append(part.Rows[i], row[c.index])
			}
		}
		parts = append(parts, part)
	}
	return parts
}
