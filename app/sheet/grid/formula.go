package grid

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// formula is the formula of a cell, or of a block of cells.
type formula struct {
	// cells hold its results. Only an array formula or a data table has more than one.
	cells Area
	kind  string // as stored: "shared", "array", "dataTable", or for most ""
	// group is the same for all the cells that a shared formula was filled into. Only the first stores the text.
	group string
	text  string
}

// Patterns for the pieces of a formula.
const (
	cellPattern   = `\$?[A-Za-z]{1,3}\$?\d+`
	rangePattern  = cellPattern + `(?::` + cellPattern + `)?|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?\d+:\$?\d+`
	wordPattern   = `[\pL\pN\pM_.\\?$]+`
	sheetPattern  = `(?:'(?:[^']|'')*'|(?:\[\d+\])?` + wordPattern + `|\[\d+\])!`
	columnPattern = `\[(?:'.|[^\[\]'])*\]` // [Hit points] or [#This Row]
)

var (
	// formulaToken matches a text, a reference with its sheet, a function's name with its bracket, or one sign.
	formulaToken = longestMatch(`(?s)"(?:[^"]|"")*"|(?:` + sheetPattern + `)?(?:` + rangePattern + `|` +
		wordPattern + `(?:\(|\[(?:'.|[^\[\]']|` + columnPattern + `)*\])?)|.`)
	sheetPrefix = regexp.MustCompile(`^` + sheetPattern)
	wholeRange  = regexp.MustCompile(`^(?:` + rangePattern + `)$`)
	coordinate  = regexp.MustCompile(`\$?(?:[A-Za-z]+|\d+)`)
	tableColumn = regexp.MustCompile(columnPattern)
)

func longestMatch(pattern string) *regexp.Regexp {
	compiled := regexp.MustCompile(pattern)
	compiled.Longest()
	return compiled
}

// cutSheet splits "'My units'!B2" into "'My units'!" and "B2".
func cutSheet(token string) (prefix, rest string) {
	prefix = sheetPrefix.FindString(token)
	return prefix, token[len(prefix):]
}

// filled returns a formula as it reads when it is filled from one cell into another.
func filled(text string, from, to Ref) string {
	move := func(part string) string {
		if part[0] == '$' {
			return part
		}
		if row, err := strconv.Atoi(part); err == nil {
			return strconv.Itoa(row + to.Row - from.Row)
		}
		col, _ := excelize.ColumnNameToNumber(part) // It was checked as part of its range.
		return Letter((col - 1 + to.Col - from.Col + excelize.MaxColumns) % excelize.MaxColumns)
	}
	return formulaToken.ReplaceAllStringFunc(text, func(token string) string {
		prefix, rest := cutSheet(token)
		if _, isRange := parseRange(rest); !isRange {
			return token
		}
		return prefix + coordinate.ReplaceAllStringFunc(rest, move)
	})
}

// parseRange reads a range as a workbook writes it: "B2", "$B$2:C4", "B:C" or "2:4".
func parseRange(text string) (Area, bool) {
	if !wholeRange.MatchString(text) {
		return Area{}, false
	}
	from, to, _ := strings.Cut(strings.ReplaceAll(text, "$", ""), ":")
	if from[0] <= '9' {
		from, to = "A"+from, Letter(excelize.MaxColumns-1)+to
	}
	area, err := ParseArea(from + ":" + cmp.Or(to, from))
	return area, err == nil
}

// spelledOut returns the sheet's formulas, with a text of its own for each cell of a shared one.
func (s *worksheet) spelledOut() []formula {
	formulas, firsts := slices.Clone(s.formulas), map[string]formula{}
	for _, f := range formulas {
		if f.kind == "shared" && f.text != "" {
			firsts[f.group] = f
		}
	}
	for i, f := range formulas {
		if first := firsts[f.group]; f.kind == "shared" && f.text == "" {
			formulas[i].text = filled(first.text, first.cells.From, f.cells.From)
		}
	}
	return formulas
}

// address is a cell of a workbook.
type address struct {
	sheet int
	Ref
}

// block is a range of cells in a workbook.
type block struct {
	sheet int
	Area
}

// resolve finds the cells that a token in the formula of a cell stands for: a range, or a part of a table.
func (w *workbook) resolve(token string, in address) (block, bool) {
	sheet, rest := w.sheetOf(token, in.sheet)
	if area, isRange := parseRange(rest); isRange {
		return block{sheet, area}, sheet >= 0
	}
	name, _, _ := strings.Cut(rest, "[")
	for i, s := range w.sheets {
		for _, t := range s.tables {
			if strings.EqualFold(t.Name, name) {
				area, ok := t.part(rest, in.Row)
				return block{i, area}, ok
			}
		}
	}
	return block{}, false
}

// sheetOf returns the sheet that a token names, or else the given one, and the rest of the token. An unknown sheet is -1.
func (w *workbook) sheetOf(token string, otherwise int) (sheet int, rest string) {
	prefix, rest := cutSheet(token)
	if prefix == "" {
		return otherwise, rest
	}
	name := strings.TrimSuffix(prefix, "!")
	if name[0] == '\'' {
		name = strings.ReplaceAll(name[1:len(name)-1], "''", "'")
	}
	return w.sheetNamed(name), rest
}

func (w *workbook) sheetNamed(name string) int {
	return slices.IndexFunc(w.sheets, func(s *worksheet) bool { return strings.EqualFold(s.Name, name) })
}

// definedName is a name that stands for a range or a formula, on one sheet or, if sheet is empty, on all.
type definedName struct{ sheet, name string }

// expand splits a formula into tokens, with each name that stands for a fixed range replaced by that range.
func (w *workbook) expand(text string, sheet int) []string {
	tokens := formulaToken.FindAllString(text, -1)
	for i, token := range tokens {
		scope, name := w.sheetOf(token, sheet)
		if scope < 0 {
			continue
		}
		name = strings.ToLower(name)
		meaning := cmp.Or(w.names[definedName{w.sheets[scope].Name, name}], w.names[definedName{"", name}])
		_, cells := cutSheet(meaning)
		moves := slices.ContainsFunc(coordinate.FindAllString(cells, -1), func(c string) bool { return c[0] != '$' })
		if _, err := strconv.ParseFloat(meaning, 64); err == nil || wholeRange.MatchString(cells) && !moves {
			tokens[i] = meaning
		}
	}
	return tokens
}

// table is a range that Excel has formatted as a table. Formulas refer to its columns by name.
type table struct {
	Name       string `xml:"displayName,attr"`
	Range      string `xml:"ref,attr"`
	HeaderRows int    `xml:"headerRowCount,attr"`
	TotalRows  int    `xml:"totalsRowCount,attr"`
	Columns    []struct {
		Name string `xml:"name,attr"`
	} `xml:"tableColumns>tableColumn"`
	Filters []struct{} `xml:"autoFilter>filterColumn"`
}

// part finds the cells of a reference such as Units[HP] or Units[[#This Row],[HP]:[Damage]].
func (t table) part(reference string, thisRow int) (Area, bool) {
	area, ok := parseRange(t.Range)
	top, bottom := area.From.Row, area.To.Row
	firstData, lastData := top+t.HeaderRows, bottom-t.TotalRows
	rowsOf := map[string][]int{
		"#all": {top, bottom}, "#data": {firstData, lastData}, "#headers": {top}, "#totals": {bottom}, "#this row": {thisRow},
	}
	var rows, columns []int
	for _, item := range tableColumn.FindAllString(reference, -1) {
		item = strings.ToLower(item[1 : len(item)-1])
		known := len(rows) + len(columns)
		rows = append(rows, rowsOf[item]...)
		for i, column := range t.Columns {
			if strings.ToLower(unescape(column.Name)) == item {
				columns = append(columns, area.From.Col+i)
			}
		}
		ok = ok && (item == "" || len(rows)+len(columns) > known)
	}
	if rows == nil {
		rows = rowsOf["#data"]
	}
	if columns == nil {
		columns = []int{area.From.Col, area.To.Col}
	}
	return Area{Ref{slices.Min(rows), slices.Min(columns)}, Ref{slices.Max(rows), slices.Max(columns)}}, ok
}
