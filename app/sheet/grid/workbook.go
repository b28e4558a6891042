package grid

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// workbook holds the parts of an xlsx file that its sheets refer to.
//
// Sheets are streamed here and not loaded by excelize, which gives formats and
// formulas only from a model with a place for every cell up to the farthest.
type workbook struct {
	parts    map[string]*zip.File
	shared   []string
	kinds    []Kind // of a number in each cell style
	date1904 bool
	cells    int
	// computed is set once a formula with a result is met. Until then, an empty
	// result means that the program which saved the file computes nothing.
	computed bool
}

func damaged(err error) error {
	if known := (*Error)(nil); errors.As(err, &known) {
		return known
	}
	return &Error{Fault: Damaged, Text: fmt.Sprintf("the workbook is damaged (%v); open it in a spreadsheet program and save it again", err)}
}

func (b *Book) openWorkbook() error {
	archive, err := zip.NewReader(bytes.NewReader(b.data), int64(len(b.data)))
	if err != nil {
		return damaged(err)
	}
	w := workbook{parts: map[string]*zip.File{}}
	var unpacked uint64 // archive/zip refuses a part that outgrows its stated size.
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return &Error{Fault: TooLarge, Text: fmt.Sprintf("the workbook unpacks to more than %d MB; save the table in a file of its own", maxUnpacked>>20)}
		}
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if w.parts["xl/workbook.xml"] == nil {
		return &Error{Fault: OtherFormat, Text: "this is not an .xlsx workbook (it may be .ods, .xlsb, .numbers or .zip); save it as .xlsx or .csv"}
	}
	b.Format = Workbook
	if b.Grids, err = w.grids(); err != nil {
		return damaged(err)
	}
	return nil
}

// read hands a part to a function. Each part is given out once, so that the
// work cannot outgrow the unpacked size.
func (w *workbook) read(name string, use func(*xml.Decoder) error) error {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	delete(w.parts, strings.ToLower(name))
	content, err := part.Open()
	if err != nil {
		return err
	}
	return errors.Join(use(xml.NewDecoder(content)), content.Close())
}

func into[T any](value *T) func(*xml.Decoder) error {
	return func(d *xml.Decoder) error { return d.Decode(value) }
}

func (w *workbook) grids() ([]Grid, error) {
	var index struct {
		Settings struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.read("xl/workbook.xml", into(&index)); err != nil {
		return nil, err
	}
	w.date1904 = index.Settings.Date1904
	sheetParts, err := w.followLinks()
	if err != nil {
		return nil, err
	}
	var grids []Grid
	for _, sheet := range index.Sheets {
		part, isWorksheet := sheetParts[sheet.Link]
		if !isWorksheet {
			continue
		}
		g := Grid{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible"}
		if err := w.read(part, func(d *xml.Decoder) error { return w.readCells(d, &g) }); err != nil {
			return nil, err
		}
		grids = append(grids, g)
	}
	if len(grids) == 0 {
		return nil, errors.New("it has no sheets")
	}
	return grids, nil
}

// followLinks reads the shared strings and styles, and returns the part for each sheet's link.
func (w *workbook) followLinks() (map[string]string, error) {
	var index struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := w.read("xl/_rels/workbook.xml.rels", into(&index)); err != nil {
		return nil, err
	}
	sheetParts := map[string]string{}
	for _, link := range index.Links {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		var err error
		switch path.Base(link.Type) {
		case "worksheet":
			sheetParts[link.ID] = part
		case "sharedStrings":
			err = w.read(part, w.readShared)
		case "styles":
			err = w.read(part, w.readStyles)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return sheetParts, nil
}

func (w *workbook) readStyles(d *xml.Decoder) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []format `xml:"numFmts>numFmt"`
		Cells   []format `xml:"cellXfs>xf"`
	}
	if err := d.Decode(&styles); err != nil {
		return err
	}
	custom := map[int]Kind{}
	for _, f := range styles.Formats {
		custom[f.ID] = customKind(f.Code)
	}
	for _, style := range styles.Cells {
		kind, isCustom := custom[style.ID]
		if !isCustom {
			kind = builtInKind(style.ID)
		}
		w.kinds = append(w.kinds, kind)
	}
	return nil
}

// builtInKind follows the table of number formats in ECMA-376, 18.8.30.
func builtInKind(id int) Kind {
	switch {
	case id == 9 || id == 10:
		return Percentage
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 45 && id <= 47, id >= 50 && id <= 58:
		return Date
	}
	return Number
}

// formatLiterals matches the parts of a number format that are shown as they are, or not at all.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

func customKind(code string) Kind {
	switch code = strings.ToLower(formatLiterals.ReplaceAllString(code, "")); {
	case strings.Contains(code, "%"):
		return Percentage
	case strings.ContainsAny(code, "dmyhs") && !strings.Contains(code, "standard"):
		return Date
	}
	return Number
}
