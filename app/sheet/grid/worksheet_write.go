package grid

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sheetWriter patches the XML of one worksheet.
type sheetWriter struct {
	*worksheet
	edited  map[Ref]value
	results map[Ref]value // of formulas

	xml *xmlPart
	// unshared holds the formulas that were stored in a cell which is now overwritten.
	unshared map[Ref]string
	// pending are the edited cells that are still to be written, in reading order.
	pending []Ref
	// styles has the style of the last cell that was met in each column. A row that is added at the end takes these.
	styles map[int]string
}

func (w *sheetWriter) write(p *xmlPart) {
	w.xml = p
	w.pending = slices.SortedFunc(maps.Keys(w.edited), Ref.compare)
	w.unshare()
	data := p.root.child("sheetData")
	if data == nil {
		return // Such a sheet has no table to update.
	}
	if bounds := p.root.child("dimension"); bounds != nil && slices.ContainsFunc(w.pending,
		func(r Ref) bool { return !(Area{To: w.last}).holds(r) }) {
		p.replace(bounds, "") // It may be left out, and some programs read no further than it says.
	}
	at, styles := Ref{-1, -1}, map[int]string{}
	for _, row := range data.find("row") {
		at = nextRow(at, row.attribute("r"))
		p.insert(row.outer.start, w.newRows(data, at.Row))
		for _, cell := range row.find("c") {
			at, _ = nextCell(at, cell.attribute("r")) // The sheet has been read once.
			p.insert(cell.outer.start, w.newCells(row, at))
			w.writeCell(cell, at)
			if w.At(at).Kind != Date { // That is a range which the spreadsheet has spoilt.
				styles[at.Col] = cell.attribute("s")
			}
		}
		p.appendTo(row, w.newCells(row, Ref{at.Row + 1, 0}))
	}
	w.styles = styles
	if len(w.pending) > 0 {
		p.appendTo(data, w.newRows(data, w.pending[len(w.pending)-1].Row+1))
	}
}

// unshare gives a formula of its own to each cell that shared one with an overwritten cell.
func (w *sheetWriter) unshare() {
	broken := map[string]bool{}
	for _, f := range w.formulas {
		if _, overwritten := w.edited[f.cells.From]; overwritten && f.kind == "shared" {
			broken[f.group] = true
		}
	}
	if len(broken) == 0 {
		return
	}
	w.unshared = map[Ref]string{}
	for _, f := range w.spelledOut() {
		if f.kind == "shared" && broken[f.group] {
			w.unshared[f.cells.From] = f.text
		}
	}
}

// newRows writes the pending cells above a row, whose own rows the file lacks.
func (w *sheetWriter) newRows(data *element, above int) string {
	var rows strings.Builder
	for len(w.pending) > 0 && w.pending[0].Row < above {
		next := w.pending[0].Row + 1
		rows.WriteString(data.tag("row", w.newCells(data, Ref{next, 0}), withAttribute(nil, "r", strconv.Itoa(next))...))
	}
	return rows.String()
}

// newCells writes the pending cells before a position, which the file lacks.
func (w *sheetWriter) newCells(row *element, before Ref) string {
	var cells strings.Builder
	for ; len(w.pending) > 0 && w.pending[0].compare(before) < 0; w.pending = w.pending[1:] {
		at := w.pending[0]
		attributes := withAttribute(withAttribute(nil, "r", at.String()), "s", cmp.Or(w.styles[at.Col], w.inheritedStyle(row, at.Col)))
		cells.WriteString(constantCell(row, attributes, w.edited[at]))
	}
	return cells.String()
}

// inheritedStyle is the style that a spreadsheet gives to a cell when it is first typed in.
func (w *sheetWriter) inheritedStyle(row *element, col int) string {
	if custom, _ := strconv.ParseBool(row.attribute("customFormat")); custom {
		return row.attribute("s")
	}
	if columns := w.xml.root.child("cols"); columns != nil {
		for _, column := range columns.children {
			first, _ := strconv.Atoi(column.attribute("min"))
			last, _ := strconv.Atoi(column.attribute("max"))
			if first <= col+1 && col+1 <= last {
				return column.attribute("style")
			}
		}
	}
	return ""
}

func (w *sheetWriter) writeCell(cell *element, at Ref) {
	if v, isEdited := w.edited[at]; isEdited {
		// These two attributes point to further facts about the old formula and value.
		attributes := withAttribute(withAttribute(cell.Attr, "cm", ""), "vm", "")
		w.xml.replace(cell, constantCell(cell, attributes, v))
		w.pending = slices.DeleteFunc(w.pending, func(r Ref) bool { return r == at })
		return
	}
	formula := ""
	if f := cell.child("f"); f != nil {
		formula = w.xml.source(f.outer)
		if text, isUnshared := w.unshared[at]; isUnshared {
			formula = cell.tag("f", escapeXML(text))
		}
		if _, hasResult := w.results[at]; !hasResult && formula != w.xml.source(f.outer) {
			w.xml.replace(f, formula)
		}
	}
	if result, hasResult := w.results[at]; hasResult {
		kind, content := result.spelled(cell)
		w.xml.replace(cell, cell.tag("c", formula+content, withAttribute(cell.Attr, "t", kind)...))
	}
}

// constantCell writes a cell with no formula, in the namespace of another element.
func constantCell(beside *element, attributes []xml.Attr, v value) string {
	kind, content := v.spelled(beside)
	switch {
	case v.text == "":
		kind, content = "", ""
	case v.stored == asText:
		keepSpaces := xml.Attr{Name: xml.Name{Space: "xml", Local: "space"}, Value: "preserve"}
		kind, content = "inlineStr", beside.tag("is", beside.tag("t", escape(v.text), keepSpaces))
	}
	return beside.tag("c", content, withAttribute(attributes, "t", kind)...)
}

// spelled returns the type and the content of a cell that stores v.
func (v value) spelled(beside *element) (kind, content string) {
	switch {
	case v.stored == asNumber:
		return "", beside.tag("v", v.text)
	case v.stored == asText:
		return "str", beside.tag("v", escape(v.text))
	case v.stored == asBoolean && v.text == "TRUE":
		return "b", beside.tag("v", "1")
	case v.stored == asBoolean:
		return "b", beside.tag("v", "0")
	}
	return "", ""
}

// unstorable matches a character that XML cannot hold, and the start of what would be taken for the code of one.
var unstorable = regexp.MustCompile(`[\x00-\x08\x0B\x0C\x0E-\x1F]|_x[0-9A-Fa-f]{4}`)

// escape writes text as XML, so that unescape gives it back.
func escape(text string) string {
	return escapeXML(unstorable.ReplaceAllStringFunc(text, func(match string) string {
		return fmt.Sprintf("_x%04X_", match[0]) + match[1:]
	}))
}
