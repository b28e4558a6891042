// Package duels reports on a design's duels.
package duels

import (
	"ballast/app/project"
	"ballast/app/report"
)

// Sources lists the reports that the design can give.
func Sources(project.Design) []report.Source { return nil }
