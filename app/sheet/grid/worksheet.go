package grid

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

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
func content(d *xml.Decoder) (text string, formula bool, err error) {
	var joined strings.Builder
	for depth, wanted, guide := 1, false, false; depth > 0; {
		token, err := d.RawToken()
		if err != nil {
			return "", false, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			guide = guide || name == "rPh" // A guide to pronunciation.
			depth, wanted, formula = depth+1, name == "v" || name == "t" && !guide, formula || name == "f"
		case xml.EndElement:
			depth, wanted, guide = depth-1, false, guide && token.Name.Local != "rPh"
		case xml.CharData:
			if wanted {
				joined.Write(token)
			}
		}
	}
	return unescape(joined.String()), formula, nil
}

// escaped matches the way in which a workbook stores a character that XML cannot.
var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16) // The pattern allows only hex digits.
		return string(rune(r))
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

func (w *workbook) readCells(d *xml.Decoder, g *Grid) error {
	at := Ref{-1, -1} // A row or cell without a position follows the one before.
	err := eachElement(d, "c", func(e xml.StartElement) (err error) {
		switch position := attribute(e, "r"); e.Name.Local {
		case "row":
			at = Ref{at.Row + 1, -1}
			if n, err := strconv.Atoi(position); err == nil && n <= excelize.TotalRows {
				at.Row = n - 1
			}
		case "c":
			if at.Col++; position != "" {
				at, err = parseRef(position)
			}
			if err != nil || at.Row < 0 {
				return fmt.Errorf("sheet %q has a cell at no position", g.Name)
			}
			return w.addCell(d, e, at, g)
		}
		return nil
	})
	slices.SortStableFunc(g.Cells, readingOrder)
	return err
}

func (w *workbook) addCell(d *xml.Decoder, e xml.StartElement, at Ref, g *Grid) error {
	text, formula, err := content(d)
	if err != nil || text == "" && !formula {
		return err
	}
	cell := Cell{Ref: at, Text: text, Formula: formula}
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
		cell.Text, cell.Kind = w.number(text, attribute(e, "s"))
	}
	w.computed = w.computed || formula && text != ""
	if w.cells++; w.cells > maxCells {
		return errTooManyCells
	}
	if len(g.Cells) == cap(g.Cells) {
		g.Cells = slices.Grow(g.Cells, len(g.Cells)) // Left to itself, append copies a long sheet five times over.
	}
	g.Cells = append(g.Cells, cell)
	return nil
}

// number reads a stored number in the light of its cell's style.
func (w *workbook) number(text, style string) (string, Kind) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text, Text
	}
	kind := Number
	if i, _ := strconv.Atoi(style); i >= 0 && i < len(w.kinds) { // No style is style 0.
		kind = w.kinds[i]
	}
	if kind != Date {
		return strconv.FormatFloat(value, 'f', -1, 64), kind
	}
	if date, err := excelize.ExcelDateToTime(value, w.date1904); err == nil {
		text = date.Format("2 January 2006")
	}
	return text, Date
}
