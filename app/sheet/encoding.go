package sheet

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"ballast/app/sheet/grid"
)

// localEncodings are those in which Excel on Windows saves the languages of the vocabulary.
var localEncodings = []string{"windows-1252", "windows-1251", "shift_jis", "gbk", "big5", "euc-kr"}

// guessEncoding returns the one encoding in which a text that is not UTF-8 has the most known headings, or else "".
func guessEncoding(data []byte, separator string) string {
	const startSize = 4096
	if end := bytes.LastIndexByte(data[:min(len(data), startSize)], '\n'); end > 0 && len(data) > startSize {
		data = data[:end]
	}
	best, most := "", 0
	for _, encoding := range localEncodings {
		book, err := grid.Open(data, encoding, separator)
		if err != nil {
			continue
		}
		known := 0
		for _, g := range book.Grids {
			for _, cell := range g.Cells {
				known += oneIf(isForeignHeading(cell.Text))
			}
		}
		if known > most {
			best, most = encoding, known
		} else if known == most {
			best = ""
		}
	}
	return best
}

// isForeignHeading reports whether a text is known by its letters beyond ASCII, which every encoding reads alike.
func isForeignHeading(text string) bool {
	if utf8.RuneCountInString(text) == len(text) {
		return false
	}
	isWhole := func(s suggestion) bool { return s.rank < inPart*looser }
	return slices.ContainsFunc(slices.Concat(ClassSchema.vocabulary().lookup(text), waveSchema.vocabulary().lookup(text)), isWhole)
}
