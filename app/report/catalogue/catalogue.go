// Package catalogue lists every report that a design can give, across the tools.
package catalogue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/curves"
	"ballast/app/report/duels"
	"ballast/app/report/encounters"
	"ballast/app/report/towers"
)

// Sources lists the design's reports, in the order of the window's pages.
func Sources(d project.Design) []report.Source {
	return slices.Concat(classes.Sources(d), encounters.Sources(d), curves.Sources(d), duels.Sources(d), towers.Sources(d))
}

// Narrow keeps the sources of one tool and one name. Either may be empty, for any.
func Narrow(sources []report.Source, tool report.Tool, name string) ([]report.Source, error) {
	var kept []report.Source
	var names []string
	for _, s := range sources {
		if tool != "" && s.Tool != tool {
			continue
		}
		if name == "" || strings.EqualFold(s.Name, name) {
			kept = append(kept, s)
		} else if s.Name != "" {
			names = append(names, s.Name)
		}
	}
	switch {
	case len(kept) > 0:
		return kept, nil
	case len(names) > 0:
		return nil, fmt.Errorf("no encounter, curve, duel or level is called %q; the nearest is %q", name, project.Nearest(name, names))
	case name != "":
		return nil, fmt.Errorf("no encounter, curve, duel or level is called %q", name)
	}
	return nil, errors.New("the project has nothing to show")
}

// Build computes each source's report.
func Build(ctx context.Context, sources []report.Source, progress func(done float64)) ([]report.Report, error) {
	reports := make([]report.Report, len(sources))
	for i, s := range sources {
		var err error
		if reports[i], err = s.Build(ctx); err != nil {
			return nil, err
		}
		progress(float64(i+1) / float64(len(sources)))
	}
	return reports, nil
}
