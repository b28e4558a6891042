package sheet

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/app/store"
)

// Options are the designer's choices, as a project remembers them.
type Options = project.Reading

// Extensions lists those of the files that are sheets. Old .xls files are among
// them so that they get their own message.
var Extensions = []string{".xlsx", ".xlsm", ".xls", ".csv", ".tsv", ".txt", ".json"}

// IsSheet reports whether a file's name is that of a spreadsheet, even one that cannot be read.
func IsSheet(path string) bool {
	return slices.Contains(append([]string{".ods", ".xlsb", ".numbers", ".tab"}, Extensions...), strings.ToLower(filepath.Ext(path)))
}

// Source is the content of a sheet. Any goroutine may use it.
type Source struct {
	// Name is what messages call it.
	Name string
	data []byte

	mu                  sync.Mutex
	encoding, separator string // with which book or err was got
	book                *grid.Book
	err                 error
}

// NewSource returns a source for a file's bytes, which must not change afterwards.
func NewSource(name string, data []byte) *Source { return &Source{Name: name, data: data} }

// Pasted returns a source for a block copied from a spreadsheet.
func Pasted(text string) *Source { return NewSource("pasted block", []byte(text)) }

// Load reads a file, though no more of it than it takes to tell that it is too large.
func Load(path string) (*Source, error) {
	data, err := store.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return NewSource(filepath.Base(path), data), nil
}

func (s *Source) open(o Options) (*grid.Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.book == nil && s.err == nil || s.encoding != o.Encoding || s.separator != o.Separator {
		s.encoding, s.separator = o.Encoding, o.Separator
		s.book, s.err = grid.Open(s.data, o.Encoding, o.Separator)
		if err := s.checkExtension(); err != nil {
			s.book, s.err = nil, err
		}
	}
	return s.book, s.err
}

// checkExtension blames the file, not its encoding or its table, if it is not what its name says.
func (s *Source) checkExtension() error {
	var known *grid.Error
	isBinary := errors.As(s.err, &known) && known.Fault == grid.WrongEncoding
	isText := s.book != nil && s.book.Format == grid.Delimited
	switch extension := strings.ToLower(filepath.Ext(s.Name)); {
	case extension == ".xls" && isBinary:
		return grid.ErrOldWorkbook
	case (extension == ".xlsx" || extension == ".xlsm") && (isBinary || isText):
		return &grid.Error{Text: "the workbook is damaged, or is another kind of file under that name; open it in a spreadsheet program and save it again"}
	case extension == ".json" && isText:
		return &grid.Error{Place: "line 1", Text: "this is not a JSON list, which starts with [ or {"}
	}
	return nil
}

// Equal reports whether two sources have the same bytes.
func (s *Source) Equal(other *Source) bool { return bytes.Equal(s.data, other.data) }

// Title is a name for a project that is made from the sheet.
func (s *Source) Title() string {
	return tidyLine(strings.ToValidUTF8(strings.TrimSuffix(s.Name, filepath.Ext(s.Name)), ""))
}
