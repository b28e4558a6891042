// Package curves reports on a design's curves.
package curves

import (
	"ballast/app/project"
	"ballast/app/report"
)

// Sources lists the reports that the design can give.
func Sources(project.Design) []report.Source { return nil }
