// Package export writes reports out: as text for a terminal, and as files.
package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
	"ballast/app/store"
	"ballast/solver"
)

// Request says what to export.
type Request struct {
	// Path is the file to write. Its extension gives the format, and a final slash asks for a folder of pictures.
	Path string
	// Tool and Name, if set, narrow the export to one tool, or one encounter, curve, duel or level.
	Tool report.Tool
	Name string
	// What, if set, is the ID of the one chart or table to export. Otherwise a
	// format that holds many gets all, and the others get the first that fits.
	What string
	// Sheets and Consent say which files may be replaced, as in [store.Guard].
	Sheets  project.Sheets
	Consent store.Consent
	Meeting
}

// Write exports from d, and returns the files that it wrote. It leaves no partial file,
// and replaces none once ctx is cancelled.
func Write(ctx context.Context, d project.Design, request Request, progress solver.Progress) ([]string, error) {
	format, err := formatOf(request.Path)
	if err != nil {
		return nil, err
	}
	request.OnlySlides = request.OnlySlides || request.IsUsualDeck()
	request, d = request.disclosed(d, format)
	sources, err := request.sources(ctx, d, format)
	if err != nil {
		return nil, err
	}
	guard := Guard(request.Sheets, request.Consent)
	all := content{Title: cmp.Or(d.Name, "Balance"), Subtitle: d.Notes}
	switch onlyStats := request.wantsOnlyStats(sources, format); {
	case format.Notes:
		return []string{request.Path}, request.writeNotes(ctx, guard, d)
	case onlyStats && format.Extension == ".json":
		// The stats keep their locks and limits, which a table has no place for.
		var out bytes.Buffer
		if err := jsondata.Write(&out, classes.Stats(d).Result); err != nil {
			return nil, err
		}
		return []string{request.Path}, guard.Write(ctx, store.Content{Path: request.Path, Data: out.Bytes()})
	case onlyStats:
		all.Reports = []report.Report{classes.Stats(d).Report}
	case format.Many && request.What == "":
		all.Reports, err = catalogue.Build(ctx, sources, progress.Report)
	default:
		all.Reports, err = findBlock(ctx, sources, format, request.What)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if format.Extension == Folder {
		paths, err := writeFolder(ctx, guard, request.Path, all.Reports, progress)
		isWholeSet := request.Tool == "" && request.Name == "" && request.What == ""
		if err == nil && isWholeSet {
			withdrawPictures(guard, request.Path, paths)
		}
		return paths, err
	}
	return []string{request.Path}, format.writeFile(ctx, guard, request.Path, all)
}

// wantsOnlyStats reports whether the file is to hold the classes' stats and
// nothing else. No fight need then be worked out, however large the roster.
func (r Request) wantsOnlyStats(sources []report.Source, format Format) bool {
	if !format.Tables || r.OnlySlides && format.Extension != ".json" {
		return false
	}
	if r.What == "" {
		return !format.Many && sources[0].Tool == report.Classes
	}
	isOfClasses := func(s report.Source) bool { return s.Tool == report.Classes }
	return strings.EqualFold(r.What, classes.StatsID) && slices.ContainsFunc(sources, isOfClasses)
}

// sources lists the reports that the request asks for.
func (r Request) sources(ctx context.Context, d project.Design, format Format) ([]report.Source, error) {
	sources := r.Sources(d)
	switch {
	case format.Notes && r.Baseline == nil:
		return nil, errNoBaseline
	case format.Notes:
		return sources[:1], nil
	case r.OnlySlides:
		var err error
		if sources, err = r.slideSources(ctx, d); err != nil {
			return nil, err
		}
	case r.Baseline != nil && format.Many && !format.Charts:
		sources = append(sources[1:], sources[0]) // A workbook starts with the stats, which an import looks for.
	}
	return catalogue.Narrow(sources, r.Tool, r.Name)
}

// WriteBlock writes one chart or table to path, in the format of its extension.
func WriteBlock(ctx context.Context, guard store.Guard, path string, block report.Block) error {
	format, err := formatOf(path)
	if err != nil {
		return err
	}
	if !format.Holds(block) {
		return fmt.Errorf("a %s file cannot hold %q", format.Extension, block.Title)
	}
	one := content{Title: block.Title, Reports: []report.Report{{Blocks: []report.Block{block}}}}
	return format.writeFile(ctx, guard, path, one)
}

// findBlock returns a report that holds only the block with that ID, or the
// first that suits the format. It computes no report after that one.
func findBlock(ctx context.Context, sources []report.Source, format Format, id string) ([]report.Report, error) {
	var offered []string
	seen := map[string]bool{}
	for _, source := range sources {
		r, err := source.Build(ctx)
		if err != nil {
			return nil, err
		}
		for _, block := range r.Blocks {
			if !format.Holds(block) || seen[block.ID] {
				continue
			}
			if id == "" || strings.EqualFold(block.ID, id) {
				r.Blocks = []report.Block{block}
				return []report.Report{r}, nil
			}
			offered, seen[block.ID] = append(offered, block.ID), true
		}
	}
	if len(offered) == 0 {
		return nil, fmt.Errorf("the project has nothing that a %s file can hold", format.Extension)
	}
	return nil, fmt.Errorf("there is no %q to put in a %s file; there are %s", id, format.Extension, strings.Join(offered, ", "))
}
