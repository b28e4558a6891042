package export

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"ballast/app/project"
	"ballast/app/report"
)

// writeWorkbook gives each table a sheet, with its head in the first row so that
// it sorts, filters and imports as it is.
func writeWorkbook(w io.Writer, c content) (err error) {
	book := workbook{File: excelize.NewFile(), styles: map[cellStyle]int{}}
	defer func() { err = errors.Join(err, book.Close()) }()
	for _, r := range c.Reports {
		for _, block := range r.Blocks {
			if block.Table == nil {
				continue
			}
			if err := book.addSheet(block); err != nil {
				return err
			}
		}
	}
	if err := book.SetDocProps(&excelize.DocProperties{Title: c.Title, Creator: "Ballast"}); err != nil {
		return err
	}
	return book.Write(w)
}

type workbook struct {
	*excelize.File
	sheets []string // in lower case, as Excel compares them
	styles map[cellStyle]int
}

type cellStyle struct {
	format          string
	tone            report.Tone
	head, flushLeft bool
}

func (b *workbook) addSheet(block report.Block) error {
	name := b.sheetName(block.Title)
	var err error
	if len(b.sheets) == 1 {
		err = b.SetSheetName(b.GetSheetName(0), name)
	} else {
		_, err = b.NewSheet(name)
	}
	if err != nil {
		return err
	}
	if err := b.fitForPrint(name); err != nil {
		return err
	}
	stream, err := b.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for c := range block.Table.Columns {
		if err := stream.SetColWidth(c+1, c+1, columnWidth(block.Table, c)); err != nil {
			return err
		}
	}
	frozen := &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}
	return cmp.Or(stream.SetPanes(frozen), b.writeRows(stream, block.Table), stream.Flush())
}

// fitForPrint keeps a sheet's columns on one page, under its name.
func (b *workbook) fitForPrint(sheet string) error {
	return cmp.Or(
		b.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		b.SetPageLayout(sheet, &excelize.PageLayoutOptions{FitToWidth: new(1), FitToHeight: new(0)}),
		b.SetHeaderFooter(sheet, &excelize.HeaderFooterOptions{OddHeader: "&L&B&A"}),
	)
}

// sheetName fits a title to Excel's rules: 31 letters, few marks, and no two alike.
func (b *workbook) sheetName(title string) string {
	name := plainName(strings.NewReplacer("[", "(", "]", ")", "'", "’").Replace(title))
	for columnsOf(name) > 28 || len([]rune(name)) > 14 && strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF }) {
		letters := []rune(name)
		name = strings.TrimSpace(string(letters[:len(letters)-1]))
	}
	free := project.FreeName(strings.ToLower(name), b.sheets)
	b.sheets = append(b.sheets, free)
	return name + strings.TrimPrefix(free, strings.ToLower(name))
}

func columnWidth(t *report.Table, column int) float64 {
	widest := columnsOf(t.Columns[column].Heading)
	for _, row := range t.Rows[:min(len(t.Rows), 500)] {
		widest = max(widest, columnsOf(row[column].String()))
	}
	return float64(min(widest, 60))*1.1 + 3
}

func (b *workbook) writeRows(stream *excelize.StreamWriter, t *report.Table) error {
	head, numeric := make([]report.Cell, len(t.Columns)), make([]bool, len(t.Columns))
	for c, column := range t.Columns {
		head[c], numeric[c] = report.Text(column.Heading), t.IsNumeric(c)
	}
	for r, row := range slices.Concat([][]report.Cell{head}, t.Rows) {
		cells := make([]any, len(row))
		for c, cell := range row {
			var value any
			if isFinite(cell) {
				value = cell.Value()
			} else if text := cell.String(); text != "" {
				value = text // Stored as a string, so "=1+1" is never a formula.
			}
			style, err := b.style(cellStyle{numberFormat(cell), cell.Tone, r == 0, !numeric[c]})
			if err != nil {
				return err
			}
			cells[c] = excelize.Cell{StyleID: style, Value: value}
		}
		first, _ := excelize.CoordinatesToCellName(1, r+1) // SetRow refuses a row past Excel's last.
		if err := stream.SetRow(first, cells, excelize.RowOpts{Height: 19}); err != nil {
			return err
		}
	}
	return nil
}

// numberFormat makes a spreadsheet show the cell much as the window does.
func numberFormat(cell report.Cell) string {
	if !cell.IsNumber {
		if cell.Text != "" {
			return "@"
		}
		return ""
	}
	decimals := func(text string) string {
		if _, after, found := strings.Cut(strings.TrimSuffix(text, "%"), "."); found {
			return "0." + strings.Repeat("0", len(after)) + "%"
		}
		return "0%"
	}
	switch cell.Unit {
	case project.Percent:
		return decimals(cell.String())
	case project.Chance:
		if strings.ContainsAny(cell.String(), "<>") {
			return `[>0.5]">99.9%";"<0.1%"`
		}
		return "0.0%"
	case project.Share:
		return "0.0%"
	case project.Points:
		return "+0.0%;-0.0%;0.0%"
	case project.Growth:
		return "+0%;-0%;0%"
	case project.Figure, project.Duration, project.TurnCount:
		return "0.00"
	}
	return ""
}

var toneColours = map[report.Tone]string{report.Neutral: "1C2330", report.Good: "0A7A52", report.Warning: "AE5105", report.Bad: "BE2A2A"}

func (b *workbook) style(key cellStyle) (int, error) {
	if id, ok := b.styles[key]; ok {
		return id, nil
	}
	style := &excelize.Style{
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Color: toneColours[key.tone]},
		Alignment: &excelize.Alignment{Horizontal: "right", Vertical: "center", Indent: 1},
		Border:    []excelize.Border{{Type: "bottom", Color: "DDE1E7", Style: 1}},
	}
	if key.flushLeft {
		style.Alignment.Horizontal = "left"
	}
	if key.format != "" {
		style.CustomNumFmt = &key.format
	}
	if key.head {
		style.Font.Bold, style.Font.Color = true, "FFFFFF"
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"2563C9"}}
	}
	id, err := b.NewStyle(style)
	b.styles[key] = id
	return id, err
}
