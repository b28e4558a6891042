package grid

import "strings"

// guarded lists the first characters that make a spreadsheet take a csv cell
// for a formula, and the apostrophe that stops it.
const guarded = "=+-@'"

// GuardText makes text safe as a csv cell: text that a spreadsheet would run
// as a formula gets a leading apostrophe. Reading a csv file takes it off again.
// Numbers need no guard.
func GuardText(text string) string {
	if text != "" && strings.IndexByte(guarded, text[0]) >= 0 {
		return "'" + text
	}
	return text
}

// unguardText undoes GuardText and leaves every other apostrophe alone.
func unguardText(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte(guarded, cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}
