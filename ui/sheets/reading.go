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
	r.report = imports.Preview(r.Import).Report
	if request.Kind != sheet.MatchupKind {
		return r
	}
	if chart := source.Matchups(request.Reading); chart.Err() == nil {
		if picks, err := classes.PickRates(ctx, chart.Names, chart.Win); err == nil { // A chart too large for them may still give targets.
			r.picks = &picks.Report
		}
	}
	return r
}

// readAfresh reads as the project remembers, or else guesses, but for the file and sheet that base says.
// Waves go to the level of base, unless the same file gave them to another.
func readAfresh(ctx context.Context, source *sheet.Source, base sheet.Request, p project.Project) reading {
	m, _ := source.Recall(p.Sheets, base.Kind, base.Reading)
	m.Encoding, m.Separator, m.Sheet = cmp.Or(base.Encoding, m.Encoding), cmp.Or(base.Separator, m.Separator), cmp.Or(base.Sheet, m.Sheet)
	m.Range = cmp.Or(base.Range, m.Range)
	if m.Kind == sheet.WaveKind && project.Index(p.Levels, m.Level) < 0 {
		m.Level = base.Level
	}
	request := sheet.Request{Mapping: m, Remembered: base.Remembered}
	r := read(ctx, source, request, p.Design)
	if m.Kind == sheet.ClassKind && hasFirstExample(p.Design) && r.Known < r.Lacking && len(r.Table.Rows) > r.Known {
		request.Mode = sheet.Replace // Nobody wants the example's ships among classes of their own.
		return read(ctx, source, request, p.Design)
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
	if last, _ := p.Sheets.Mapping(r.Kind.Key); path == "" && last.File != "" {
		return // A few pasted cells do not take the place of the sheet that is to be updated.
	}
	if p.Name == "" && path != "" {
		p.Name = source.Title()
	}
	r.Remember(&p.Sheets, path)
}
