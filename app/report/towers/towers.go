// Package towers words and draws tower defence: the quick sums, the turrets and
// creeps, and a level as simulated, checked, planned and tested for variety.
// Package defence works them out.
package towers

import (
	"ballast/app/game/defence"
	"ballast/app/report"
)

func levelReport(l *defence.Level, verdict report.Verdict, blocks ...report.Block) report.Report {
	return report.Report{Title: l.Source.Name, Verdict: verdict, Warnings: levelWarnings(l), Blocks: blocks}
}

func coins(n int) string { return report.Count(n, "coin", "coins") }

func column(key, heading string) report.Column { return report.Column{Key: key, Heading: heading} }
