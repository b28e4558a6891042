package grid

import (
	"bytes"
	"fmt"
	"strings"
)

// Limits on what is opened.
const (
	maxBytes    = 32 << 20  // of a file
	maxUnpacked = 128 << 20 // of all that a workbook unpacks to
	maxCells    = 2_000_000 // that are not blank, in all sheets together
)

// Format is a kind of file.
type Format int

// The formats. They are told apart by content, whatever the file is called.
const (
	Delimited Format = iota // csv, tsv, "Unicode text" or a pasted block
	Workbook                // xlsx
	JSON
)

// Fault is what keeps a file from being opened.
type Fault int

// The faults.
const (
	Damaged Fault = iota
	TooLarge
	Protected
	OtherFormat
	WrongEncoding
)

// Error says why a file cannot be opened or rewritten, and what to do.
type Error struct {
	Fault Fault
	Place string // "line 3", or empty
	Text  string
}

func (e *Error) Error() string { return strings.TrimPrefix(e.Place+": "+e.Text, ": ") }

// ErrOldWorkbook is the error for an .xls file.
var ErrOldWorkbook = &Error{Fault: OtherFormat, Text: "this is an old Excel workbook (.xls); open it and save it as .xlsx or .csv"}

var (
	errTooLarge     = &Error{Fault: TooLarge, Text: fmt.Sprintf("the file is larger than %d MB; save the table in a file of its own", maxBytes>>20)}
	errTooManyCells = &Error{Fault: TooLarge, Text: fmt.Sprintf("the file has more than %d cells; save the table in a file of its own", maxCells)}

	errUnpacksTooLarge = &Error{Fault: TooLarge, Text: fmt.Sprintf(
		"the workbook unpacks to more than %d MB; save the table in a file of its own", maxUnpacked>>20)}
	errNotWorkbook = &Error{Fault: OtherFormat,
		Text: "this is not an .xlsx workbook (it may be .ods, .xlsb, .numbers or .zip); save it as .xlsx or .csv"}
)

// Book is an opened file. It is never changed.
type Book struct {
	Format Format
	Grids  []Grid
	// Separator is the one given or found, in a Delimited file.
	Separator string

	data  []byte
	text  decoded
	spans [][][]span // of a text file's cells, by grid, row and column
	lists []jsonList // of JSON, by grid
	// plainJSON is the text with spaces in the place of comments and trailing commas.
	plainJSON string

	workbook *workbook
}

// Edit gives one cell a new content.
type Edit struct {
	Ref
	Text string
	// Numeric says that Text is a number or, in JSON, true or false. In a
	// workbook and in JSON it then has a decimal point.
	Numeric bool
}

// Open reads a file. Encoding and separator matter only to text, and may be
// empty: the encoding is then UTF-8 or what a byte order mark says, and the
// separator is guessed. Every error is an [*Error].
func Open(data []byte, encoding, separator string) (*Book, error) {
	b := &Book{data: data}
	var err error
	switch {
	case len(data) > maxBytes:
		err = errTooLarge
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		err = b.openWorkbook()
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		err = refuseCompoundFile(data)
	default:
		err = b.openText(encoding, separator)
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Book) openText(encoding, separator string) (err error) {
	if b.text, err = decode(b.data, encoding); err != nil {
		return err
	}
	if jsonStart.MatchString(b.text.string) {
		return b.openJSON()
	}
	return b.openDelimited(separator)
}

// refuseCompoundFile tells apart the two things that Excel saves in its old container.
func refuseCompoundFile(data []byte) error {
	if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k")) {
		return &Error{Fault: Protected, Text: "the workbook is protected by a password; save a copy without one"}
	}
	return ErrOldWorkbook
}

// Place names a cell of a grid for a designer.
func (b *Book) Place(grid int, r Ref) string {
	switch {
	case b.Format != JSON:
		return r.String()
	case b.Grids[grid].At(Ref{0, r.Col}).Blank() && r.Row == 0:
		return "a new key"
	case b.Grids[grid].At(Ref{0, r.Col}).Blank():
		return fmt.Sprintf("item %d", r.Row)
	case r.Row == 0:
		return fmt.Sprintf("key %q", b.Grids[grid].At(r).Text)
	}
	return fmt.Sprintf("%q of item %d", b.Grids[grid].At(Ref{0, r.Col}).Text, r.Row)
}

// Writable reports whether the file has a place for that cell. A text table and a JSON
// list take new rows at their end, and a JSON item a key that it lacks, if it has the object for it.
func (b *Book) Writable(grid int, r Ref) bool {
	return b.Format != JSON || b.isJSONWritable(grid, r)
}

// Obstacles says, for each of the edits that a workbook has no cell of its own for, what is in the way:
// "D2:D3 is merged". Merged cells can be changed only all together, and alike.
func (b *Book) Obstacles(grid int, edits []Edit) map[Ref]string {
	if b.Format != Workbook {
		return nil
	}
	byCell, obstacles := map[Ref]Edit{}, map[Ref]string{}
	for _, e := range edits {
		byCell[e.Ref] = e
	}
	for _, e := range edits {
		if obstacle := b.workbook.sheets[grid].obstacle(e.Ref, byCell); obstacle != "" {
			obstacles[e.Ref] = obstacle
		}
	}
	return obstacles
}

// Rewrite returns a copy of the file in which those cells of a grid are changed,
// and nothing else. Each must be [Book.Writable], be free of [Book.Obstacles], and be edited only once.
//
// A formula that uses a changed cell gets its new result or, if that cannot be
// worked out here, has none until a spreadsheet program opens the copy.
func (b *Book) Rewrite(grid int, edits []Edit) ([]byte, error) {
	obstacles := b.Obstacles(grid, edits)
	for _, e := range edits {
		if !b.Writable(grid, e.Ref) {
			return nil, &Error{Place: b.Place(grid, e.Ref), Text: "the file has no such cell"}
		}
		if obstacle := obstacles[e.Ref]; obstacle != "" {
			return nil, &Error{Place: b.Place(grid, e.Ref), Text: "this cell cannot be changed alone, as " + obstacle}
		}
	}
	switch {
	case len(edits) == 0:
		return bytes.Clone(b.data), nil
	case b.Format == Workbook:
		data, err := b.workbook.rewritten(grid, edits)
		if err != nil {
			return nil, damaged(err)
		}
		return data, nil
	case b.Format == JSON:
		return b.text.splice(b.data, b.jsonPatches(grid, edits))
	}
	return b.text.splice(b.data, b.delimitedPatches(edits))
}

// HasUTF8Mark reports whether the file starts with UTF-8's byte order mark.
func (b *Book) HasUTF8Mark() bool { return bytes.HasPrefix(b.data, []byte("\uFEFF")) }

// Width counts the cells, blank or not, that a row of a Delimited file spells out.
func (b *Book) Width(row int) int {
	if b.Format != Delimited || row >= len(b.spans[0]) {
		return 0
	}
	return len(b.spans[0][row])
}
