package handout

import (
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// pdfString readies a title or a bookmark for fpdf, whose conversion to UTF-16 misreads
// any letter of four bytes, such as an emoji. Such a letter is given to it as its two
// UTF-16 surrogates, of three bytes each (CESU-8), which it converts correctly.
func pdfString(text string) string {
	var encoded []byte
	for _, letter := range text {
		switch {
		case unicode.IsControl(letter):
			encoded = append(encoded, ' ')
		case utf16.RuneLen(letter) == 1:
			encoded = utf8.AppendRune(encoded, letter)
		default:
			for _, half := range utf16.AppendRune(nil, letter) {
				encoded = append(encoded, 0xE0|byte(half>>12), 0x80|byte(half>>6)&0x3F, 0x80|byte(half)&0x3F)
			}
		}
	}
	return string(encoded)
}
