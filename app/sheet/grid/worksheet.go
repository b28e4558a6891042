package grid

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// worksheet is a sheet of a workbook, with what it takes to change its cells.
type worksheet struct {
	Grid
	part     string
	last     Ref // the last row and the last column that have a cell, blank or not
	formulas []formula
	merges   []merge
	covered  map[Ref]bool // the cells whose value is hidden or given by a merge
	tables   []table
}

// eachElement calls visit at the start of every element. It must read those with
// that name to their end. Raw tokens are quicker, but leave it to this function
// to notice a part that is cut short.
func eachElement(d *xml.Decoder, name string, visit func(xml.StartElement) error) error {
	for depth := 0; ; {
		token, err := d.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			if err = visit(token); token.Name.Local != name {
				depth++
			}
		case xml.EndElement:
			depth--
		}
		switch {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case errors.Is(err, io.EOF):
			return io.ErrUnexpectedEOF
		case err != nil:
			return err
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// content reads to the end of a cell or shared string, and joins its value or runs of text.
// A formula's cells are set only if it states them.
func content(d *xml.Decoder) (text string, f *formula, err error) {
	var joined strings.Builder
	inside, guide := "", false
	for depth := 1; depth > 0; {
		token, err := d.RawToken()
		if err != nil {
			return "", nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth, inside = depth+1, token.Name.Local
			guide = guide || inside == "rPh" // A guide to pronunciation.
			if inside == "f" {
				f = &formula{kind: attribute(token, "t"), group: attribute(token, "si")}
				f.cells, _ = parseRange(attribute(token, "ref"))
			}
		case xml.EndElement:
			depth, inside, guide = depth-1, "", guide && token.Name.Local != "rPh"
		case xml.CharData:
			if inside == "f" {
				f.text += string(token)
			} else if inside == "v" || inside == "t" && !guide {
				joined.Write(token)
			}
		}
	}
	return unescape(joined.String()), f, nil
}

// escaped matches the way in which a workbook stores a character that XML cannot.
var escaped = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(codes string) string {
		var units []uint16 // An emoji takes two.
		for ; codes != ""; codes = codes[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(codes[2:6], 16, 16) // The pattern allows only hex digits.
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

func (w *workbook) readShared(d *xml.Decoder) error {
	return eachElement(d, "si", func(e xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		text, _, err := content(d)
		if w.shared = append(w.shared, text); len(w.shared) > maxCells {
			return errTooManyCells
		}
		return err
	})
}

func (w *workbook) readSheet(s *worksheet) error {
	if err := w.stream(s.part, func(d *xml.Decoder) error { return w.readCells(d, s) }); err != nil {
		return err
	}
	slices.SortStableFunc(s.Cells, readingOrder)
	if err := w.markArrays(s); err != nil {
		return err
	}
	if err := w.spreadMerges(s); err != nil {
		return err
	}
	links, err := w.links(s.part)
	for _, l := range links {
		if l.kind != "table" {
			continue
		}
		t := table{HeaderRows: 1}
		if err := w.stream(l.part, into(&t)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		s.tables = append(s.tables, t)
		if len(t.Filters) > 0 {
			clear(s.HiddenRows)
		}
	}
	return err
}

// nextRow returns the position before the first cell of a row. A row without a number follows the one before.
func nextRow(at Ref, number string) Ref {
	if n, err := strconv.Atoi(number); err == nil && n <= excelize.TotalRows {
		return Ref{n - 1, -1}
	}
	return Ref{at.Row + 1, -1}
}

// nextCell returns the position of a cell. A cell without a name follows the one before.
func nextCell(at Ref, name string) (Ref, error) {
	if name == "" {
		return Ref{at.Row, at.Col + 1}, nil
	}
	return parseRef(name)
}

func (w *workbook) readCells(d *xml.Decoder, s *worksheet) error {
	at := Ref{-1, -1}
	s.HiddenRows = map[int]bool{}
	return eachElement(d, "c", func(e xml.StartElement) (err error) {
		switch e.Name.Local {
		case "row":
			at = nextRow(at, attribute(e, "r"))
			hidden, _ := strconv.ParseBool(attribute(e, "hidden"))
			if level, _ := strconv.Atoi(attribute(e, "outlineLevel")); hidden && level == 0 {
				s.HiddenRows[at.Row] = true
			}
		case "filterColumn":
			clear(s.HiddenRows)
		case "c":
			if at, err = nextCell(at, attribute(e, "r")); err != nil || at.Row < 0 {
				return fmt.Errorf("sheet %q has a cell at no position", s.Name)
			}
			s.last = Ref{max(s.last.Row, at.Row), max(s.last.Col, at.Col)}
			return w.addCell(d, e, at, s)
		case "mergeCell":
			if area, ok := parseRange(attribute(e, "ref")); ok {
				s.merges = append(s.merges, merge{Area: area})
			}
		}
		return nil
	})
}

// markArrays marks all the cells that an array formula fills. The file stores the formula in the first only.
func (w *workbook) markArrays(s *worksheet) error {
	var missing []Cell
	for _, f := range s.formulas {
		if f.cells.From == f.cells.To {
			continue
		}
		for c := range s.within(f.cells) {
			c.Formula = true
		}
		if s.At(f.cells.From).Kind != Uncomputed {
			continue
		}
		if w.cells += f.cells.size(); w.cells > maxCells {
			return errTooManyCells
		}
		for at := range f.cells.refs() {
			if !s.At(at).Formula {
				missing = append(missing, Cell{Ref: at, Kind: Uncomputed, Formula: true})
			}
		}
	}
	if len(missing) > 0 {
		s.Cells = append(s.Cells, missing...)
		slices.SortStableFunc(s.Cells, readingOrder)
	}
	return nil
}

func (w *workbook) addCell(d *xml.Decoder, e xml.StartElement, at Ref, s *worksheet) error {
	text, f, err := content(d)
	if err != nil || text == "" && f == nil {
		return err
	}
	if f != nil {
		if f.kind == "shared" || f.cells.From != at {
			f.cells = Area{at, at}
		}
		s.formulas = append(s.formulas, *f)
	}
	cell := Cell{Ref: at, Text: text, Formula: f != nil}
	switch stored := attribute(e, "t"); {
	case text == "" && (stored != "str" || !w.computed):
		cell.Kind = Uncomputed
	case stored == "s":
		i, err := strconv.Atoi(text)
		if err != nil || i < 0 || i >= len(w.shared) {
			return fmt.Errorf("the text of cell %s is missing", at)
		}
		cell.Text = w.shared[i]
	case stored == "b":
		cell.Text = strings.ToUpper(strconv.FormatBool(text == "1"))
	case stored == "e":
		cell.Kind = Failed
	case stored == "d":
		cell.Kind = Date
	case stored == "" || stored == "n":
		w.readNumber(&cell, attribute(e, "s"))
	}
	w.computed = w.computed || cell.Formula && text != ""
	if w.cells++; w.cells > maxCells {
		return errTooManyCells
	}
	if len(s.Cells) == cap(s.Cells) {
		s.Cells = slices.Grow(s.Cells, len(s.Cells)) // Left to itself, append copies a long sheet five times over.
	}
	s.Cells = append(s.Cells, cell)
	return nil
}

// readNumber reads a cell's stored number in the light of its style.
func (w *workbook) readNumber(cell *Cell, style string) {
	value, err := strconv.ParseFloat(cell.Text, 64)
	if err != nil {
		return
	}
	format := numberFormat{kind: Number}
	if i, _ := strconv.Atoi(style); i >= 0 && i < len(w.formats) { // No style is style 0.
		format = w.formats[i]
	}
	cell.Kind, cell.Unit, cell.Signed = format.kind, format.unit, format.signed
	if format.kind != Date {
		cell.Text = strconv.FormatFloat(value, 'f', -1, 64)
	} else if date, err := excelize.ExcelDateToTime(value, w.date1904); err == nil {
		cell.Text = date.Format("2 January 2006")
	}
}
