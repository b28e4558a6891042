package report

// Summary is page one of a deck: all that someone with five minutes needs, in words.
type Summary struct {
	// Tone is that of the headline, which is the block's title.
	Tone Tone
	// Parts are what was wanted, what changes, what that does and what it risks.
	Parts [4]SummaryPart
	// Decision is what the meeting is asked for.
	Decision SummaryPart
}

// SummaryPart is a few sentences under a heading.
type SummaryPart struct {
	Heading string
	Lines   []Cell
}
