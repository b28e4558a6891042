package review

import (
	"context"

	"ballast/app/project"
	"ballast/app/report"
)

// DecisionsID is the table of what meetings have decided.
const DecisionsID = "decisions"

// Decisions is the source of the report that lists them.
func Decisions(all []project.Decision) report.Source {
	t := &report.Table{Columns: []report.Column{{Key: "date", Heading: "Date"}, {Key: "text", Heading: "Decision"}}}
	for _, d := range all {
		t.Add(report.Text(d.Date), report.Text(d.Text))
	}
	r := report.Report{
		Title: "Decisions", Verdict: report.Verdict{Headline: report.Count(len(all), "decision", "decisions") + " noted"},
		Blocks: []report.Block{{ID: DecisionsID, Title: "Decisions", Table: t}},
	}
	return report.Source{Tool: Tool, Build: func(context.Context) (report.Report, error) { return r, nil }}
}
