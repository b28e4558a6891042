package sheets

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/imports"
	"ballast/app/sheet"
	"ballast/app/store"
	"ballast/assets"
)

// reading is all that the preview shows. It is made off the window's thread.
type reading struct {
	*sheet.Import
	request sheet.Request
	report  report.Report
	// picks is set for a matchup chart that can be read, whether or not the project has its classes.
	picks *report.Report
}

func read(ctx context.Context, source *sheet.Source, request sheet.Request, into project.Design) reading {
	r := reading{Import: source.Import(request, into), request: request}
	r.report = imports.Preview(r.Import)
	if request.Kind != sheet.MatchupKind {
		return r
	}
	if chart := source.Matchups(request.Reading); chart.Err() == nil {
		if picks, err := classes.PickRates(ctx, chart.Names, chart.Win); err == nil { // A chart too large for them may still give targets.
			r.picks = &picks
		}
	}
	return r
}

// readAfresh reads as the project remembers, or else guesses, but for the file and sheet that kept says.
func readAfresh(ctx context.Context, source *sheet.Source, kind string, kept sheet.Options, p project.Project) reading {
	m, _ := source.Recall(p.Sheets, kind, kept)
	m.Encoding, m.Separator, m.Sheet = cmp.Or(kept.Encoding, m.Encoding), cmp.Or(kept.Separator, m.Separator), cmp.Or(kept.Sheet, m.Sheet)
	r := read(ctx, source, sheet.Request{Mapping: m}, p.Design)
	if m.Kind == sheet.ClassKind && hasFirstExample(p.Design) && r.Known < r.Lacking && len(r.Table.Rows) > r.Known {
		// Nobody wants the example's ships among classes of their own.
		return read(ctx, source, sheet.Request{Mapping: m, Mode: sheet.Replace}, p.Design)
	}
	return r
}

func firstExample() project.Design {
	p, _, _ := store.OpenExample(assets.FirstExample) // A test opens every example.
	return p.Design
}

func hasFirstExample(d project.Design) bool {
	return slices.Equal(project.Names(d.Classes), project.Names(firstExample().Classes))
}

// apply takes the reading into p, and remembers how it was made. path is empty for a pasted block.
func (r reading) apply(p *project.Project, source *sheet.Source, path string) {
	wasExample := hasFirstExample(p.Design)
	p.Design = r.Design.Clone()
	if example := firstExample(); wasExample && r.Kind.Key == sheet.ClassKind && r.request.Mode == sheet.Replace && p.Name == example.Name {
		p.Name, p.Notes = "", ""
	}
	m := r.request.Mapping
	if last, _ := p.Sheets.Mapping(m.Kind); path == "" && last.File != "" {
		return // A few pasted cells do not take the place of the sheet that is to be updated.
	}
	if m.File = path; p.Name == "" && path != "" {
		p.Name = source.Title()
	}
	p.Sheets.Remember(m)
}
