package grid

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// workbook is an opened xlsx file.
//
// Sheets are streamed here and not loaded by excelize, which gives formats and
// formulas only from a model with a place for every cell up to the farthest.
type workbook struct {
	*archive
	part             string // that lists the sheets
	sheets           []*worksheet
	names            map[definedName]string
	calculationChain link
	shared           []string
	formats          []numberFormat // of each cell style
	date1904         bool
	roundsAsShown    bool // Excel's "precision as displayed"
	cells            int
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
	archive, err := openArchive(b.data)
	if err != nil {
		return damaged(err)
	}
	links, err := archive.links("")
	if err != nil {
		return damaged(err)
	}
	w := &workbook{archive: archive, part: "xl/workbook.xml", names: map[definedName]string{}}
	for _, l := range links {
		if l.kind == "officeDocument" {
			w.part = l.part
		}
	}
	if w.parts[partKey(w.part)] == nil || path.Ext(w.part) == ".bin" {
		return errNotWorkbook
	}
	if err := w.read(); err != nil {
		return damaged(err)
	}
	b.Format, b.workbook = Workbook, w
	for _, s := range w.sheets {
		b.Grids = append(b.Grids, s.Grid)
	}
	return nil
}

// workbookIndex is the part that lists the sheets.
type workbookIndex struct {
	XMLName  xml.Name
	Settings struct {
		Date1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		FullPrecision bool `xml:"fullPrecision,attr"`
	} `xml:"calcPr"`
	Sheets []struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		Link  string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
	Names []struct {
		Name    string `xml:"name,attr"`
		Sheet   *uint  `xml:"localSheetId,attr"`
		Meaning string `xml:",chardata"`
	} `xml:"definedNames>definedName"`
}

func (w *workbook) read() error {
	var index workbookIndex
	index.Calculation.FullPrecision = true
	if err := w.stream(w.part, into(&index)); err != nil {
		return err
	}
	if index.XMLName.Local != "workbook" {
		return errNotWorkbook
	}
	if err := w.checkSize(); err != nil {
		return err
	}
	w.date1904, w.roundsAsShown = index.Settings.Date1904, !index.Calculation.FullPrecision
	for _, n := range index.Names {
		name := definedName{name: strings.ToLower(n.Name)}
		if n.Sheet != nil && *n.Sheet < uint(len(index.Sheets)) {
			name.sheet = index.Sheets[*n.Sheet].Name
		}
		w.names[name] = n.Meaning
	}
	sheetParts, err := w.followLinks()
	if err != nil {
		return err
	}
	for _, sheet := range index.Sheets {
		part, isWorksheet := sheetParts[sheet.Link]
		if !isWorksheet {
			continue
		}
		s := &worksheet{Grid: Grid{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible"}, part: part}
		if err := w.readSheet(s); err != nil {
			return err
		}
		w.sheets = append(w.sheets, s)
	}
	if len(w.sheets) == 0 {
		return errors.New("it has no sheets")
	}
	return nil
}

// followLinks reads the shared strings and styles, and returns the part for each sheet's link.
func (w *workbook) followLinks() (map[string]string, error) {
	links, err := w.links(w.part)
	if err != nil {
		return nil, err
	}
	sheetParts := map[string]string{}
	for _, l := range links {
		var err error
		switch l.kind {
		case "worksheet":
			sheetParts[l.id] = l.part
		case "calcChain":
			w.calculationChain = l
		case "sharedStrings":
			err = w.stream(l.part, w.readShared)
		case "styles":
			err = w.stream(l.part, w.readStyles)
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
	custom := map[int]numberFormat{}
	for _, f := range styles.Formats {
		custom[f.ID] = customFormat(f.Code)
	}
	for _, style := range styles.Cells {
		format, isCustom := custom[style.ID]
		if !isCustom {
			format = builtInFormat(style.ID)
		}
		w.formats = append(w.formats, format)
	}
	return nil
}
