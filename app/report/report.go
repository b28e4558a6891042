// Package report is the one form that every result takes. The packages below it
// call the solvers and fill in a [Report]; the window, the terminal and the
// exports show it and compute nothing.
package report

import (
	"slices"
)

// Report is the answer of one tool to one design.
type Report struct {
	Title    string
	Verdict  Verdict
	Warnings []string
	Blocks   []Block
}

// Verdict is the answer in words that a designer could read aloud.
type Verdict struct {
	Tone     Tone
	Headline string
	Detail   string // with the next step, if there is one
}

// Tone says whether something is good news. Words always say it too.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	Good
	Warning
	Bad
)

// IsTrouble reports whether the tone is that of a warning or of a failure.
func (t Tone) IsTrouble() bool { return t == Warning || t == Bad }

// Block is one table, one chart or one summary.
type Block struct {
	// ID is stable: `export --what` and saved slides refer to it.
	ID      string
	Title   string // what it shows
	Caption string // how to read it
	Table   *Table
	Chart   *Chart
	Summary *Summary
}

// Block returns the block with that ID.
func (r Report) Block(id string) (Block, bool) {
	i := slices.IndexFunc(r.Blocks, func(b Block) bool { return b.ID == id })
	if i < 0 {
		return Block{}, false
	}
	return r.Blocks[i], true
}
