package report

import "context"

// Tool is one of Ballast's tools.
type Tool string

// The tools, by their keys in files and on the command line.
const (
	Classes    Tool = "classes"
	Encounters Tool = "encounters"
	Curves     Tool = "curve"
	Duels      Tool = "duel"
	Towers     Tool = "towers"
)

// Source is a report that a design can give, not yet computed.
type Source struct {
	Tool Tool
	// Name is that of the encounter, curve, duel or level. It is empty for the classes.
	Name  string
	Build func(context.Context) (Report, error)
}
