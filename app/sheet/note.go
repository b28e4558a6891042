package sheet

import (
	"fmt"
	"slices"
	"strings"

	"ballast/app/sheet/grid"
)

// Cause is the kind of thing that a note is about.
type Cause int

// The causes.
const (
	BadFile       Cause = iota // it cannot be opened, or is too large
	BadOption                  // it names something that the sheet lacks
	NoTable                    // or no rows in it
	OtherTable                 // there is another, which was not read
	NoColumn                   // one that is needed
	GuessedColumn              // its meaning is in doubt
	UnusedColumn               // it was not read
	SkippedRow                 // a section, a total or a repeated heading
	ShiftedRow                 // it has more cells than there are headings
	Renamed                    // a name is missing or repeated
	Filled                     // a blank, or a word such as "None"
	Paired                     // "700/800"
	Trimmed                    // part of the cell was left out
	Averaged                   // dice or a range where one number is needed
	DecimalDoubt               // "1.200"
	ScaleDoubt                 // 0.9 or 0.9%?
	DateCell                   // probably once a range
	FormulaCell                // it has no result, or would be overwritten
	Unreadable                 // it is no number
	OutOfRange                 // it is not legal
	Slip                       // it is legal but unlikely
	Unmatched                  // it is in the sheet or in the project, but not in both
	NoCell                     // a change has nowhere to go
	KeptEdit                   // one side alone has changed it, and is left so
	InConflict                 // see [Conflict]
	Follows                    // a formula that is read as a stat moves with a changed cell
	Asked                      // see [Question]
	Kept                       // a column has become a stat of the designer's own
	RuleSetUp                  // a formula was added, as the values call for it
)

// Remedy is what settles a note. Most are a member of [Options].
type Remedy int

// The remedies.
const (
	NoRemedy  Remedy = iota // none is needed, or the text says what to do
	EditSheet               // correct the cell, or untick its row
	SetEncoding
	SetSheet
	SetRange
	SetColumn // a project.ColumnChoice's Key
	SetDecimal
	SetScale
	SetSecond
	SetFill
	SetRows           // Only and Skip
	OverwriteFormulas // a member of [UpdateOptions]
	AddMissing        // so too
	DiscardEdits      // a member of [Request]
	UseTemplate       // so too; the note's Key names the template
)

// Advice words the remedy with no mention of a flag or a control.
func (r Remedy) Advice() string {
	return [...]string{
		NoRemedy:          "",
		EditSheet:         "correct the sheet, or leave the row out",
		SetEncoding:       "choose the encoding",
		SetSheet:          "choose the sheet",
		SetRange:          "choose the range",
		SetColumn:         "choose the column's meaning",
		SetDecimal:        "choose the decimal mark",
		SetScale:          "choose the scale",
		SetSecond:         "choose the first or the second value",
		SetFill:           "choose the value",
		SetRows:           "choose the rows",
		OverwriteFormulas: "allow formulas to be overwritten",
		AddMissing:        "add rows and columns",
		UseTemplate:       "take its rules",
		DiscardEdits:      "take the sheet's values everywhere",
	}[r]
}

// Note is one thing that was guessed, or that stands in the way.
type Note struct {
	// IsError is set if the result must not be used. Otherwise the note is a warning.
	IsError bool
	Cause   Cause
	// Cells are all those that the note is about, if any. Place names the first
	// few, or a line of the file: "D9", "S2, S3, S4 and 72 more (75 cells)".
	Cells []grid.Ref
	Place string
	// Key is the meaning of the column concerned, if there is one.
	Key    string
	Text   string
	Remedy Remedy
	// LeavesOut is set for a warning about a row that cannot be read, and is not taken.
	LeavesOut bool
	// Question is set if the note is one.
	Question *Question
}

// String gives the place and the cause, but not the remedy.
func (n Note) String() string { return strings.TrimPrefix(n.Place+": "+n.Text, ": ") }

// Advised is String followed by the remedy's advice.
func (n Note) Advised() string {
	switch {
	case n.Remedy == NoRemedy || n.Question != nil:
		return n.String()
	case n.IsError || n.Remedy == UseTemplate:
		return n.String() + "; " + n.Remedy.Advice()
	}
	return n.String() + "; to change this, " + n.Remedy.Advice()
}

// Notes is a list of notes, errors first.
type Notes []Note

// Errors returns the notes that stand in the way.
func (ns Notes) Errors() Notes { return ns.where(true) }

// Warnings returns the notes that do not.
func (ns Notes) Warnings() Notes { return ns.where(false) }

func (ns Notes) where(isError bool) Notes {
	return slices.DeleteFunc(slices.Clone(ns), func(n Note) bool { return n.IsError != isError })
}

// Error holds the notes that keep a reading from being used.
type Error struct {
	File  string
	Notes Notes
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Notes))
	for i, n := range e.Notes {
		lines[i] = e.File + ": " + n.Advised()
	}
	return strings.Join(lines, "\n")
}

func warning(cause Cause, key string, remedy Remedy, format string, args ...any) Note {
	return Note{Cause: cause, Key: key, Remedy: remedy, Text: fmt.Sprintf(format, args...)}
}

func failure(cause Cause, key string, remedy Remedy, format string, args ...any) Note {
	n := warning(cause, key, remedy, format, args...)
	n.IsError = true
	return n
}

// quote shows a cell's text in a note, cut short if it is long.
func quote(text string) string {
	text = strings.TrimSpace(text)
	if short := fmt.Sprintf("%.60s", text); short != text {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

// quoteAll lists texts in a note, or the first few of many.
func quoteAll(texts []string) string {
	const most = 12
	var quoted []string
	for _, text := range texts[:min(len(texts), most)] {
		quoted = append(quoted, quote(text))
	}
	if len(texts) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(texts)-most)
	}
	return strings.Join(quoted, ", ")
}
