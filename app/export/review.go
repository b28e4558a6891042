package export

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/review"
	"ballast/app/store"
)

// Meeting is what a review adds to an export. The zero value adds nothing.
type Meeting struct {
	// Baseline, if set, is compared with the design, and is a ghost on each chart.
	Baseline *review.State
	// After names the design in that comparison. It is "Now" if empty.
	After     string
	Decisions []project.Decision
	// Agenda and Options are as in [review.Pair].
	Agenda  project.Agenda
	Options []review.State
	// OnlySlides keeps to the presentation: Slides or, if there are none, the argument.
	// A deck does so anyway, unless the request narrows it or asks for Everything.
	OnlySlides, Everything bool
	Slides                 []project.Slide
	// Shown is what the designer has ticked into a hand-out. Decisions count as notes.
	Shown project.Disclosure
}

// IsHandOut reports whether files of this format are for other people to read. The
// others are the designer's working copies, which an import must find whole.
func (f Format) IsHandOut() bool { return f.Charts || f.Notes }

// IsDeck reports whether files of this format are read from the first page on, as an argument is.
func (f Format) IsDeck() bool { return f.Many && f.Charts && f.Tables }

// IsUsualDeck reports whether the request is for a deck, and leaves its content to Ballast.
func (r Request) IsUsualDeck() bool {
	format, err := formatOf(r.Path)
	return err == nil && format.IsDeck() && !r.Everything && r.Tool == "" && r.Name == "" && r.What == ""
}

// disclosed takes what is private out of the request and the design of a hand-out.
func (r Request) disclosed(d project.Design, format Format) (Request, project.Design) {
	if !format.IsHandOut() && !r.OnlySlides {
		return r, d
	}
	if r.Baseline != nil {
		r.Baseline = &review.State{Name: r.Baseline.Name, Design: r.disclose(r.Baseline.Design), Date: r.Baseline.Date}
	}
	if !r.Shown.Notes && !strings.EqualFold(r.What, review.DecisionsID) {
		r.Decisions = nil
	}
	return r, r.disclose(d)
}

// disclose keeps a curve that the request names, even if only classes out of play use it.
func (r Request) disclose(d project.Design) project.Design {
	disclosed := d.Disclosed(r.Shown)
	for _, c := range d.Curves {
		if strings.EqualFold(c.Name, r.Name) && project.Index(disclosed.Curves, c.Name) < 0 {
			disclosed.Curves = append(disclosed.Curves, c)
		}
	}
	return disclosed
}

func (m Meeting) pair(d project.Design) *review.Pair {
	after := review.State{Name: cmp.Or(m.After, project.Now), Design: d}
	pair := review.NewPair(*cmp.Or(m.Baseline, &after), after, nil)
	pair.NotesOutOfPlay, pair.Agenda, pair.Options = m.Shown.OutOfPlay, m.Agenda, m.Options
	return pair
}

// Sources lists the reports that an export of d can draw on.
func (m Meeting) Sources(d project.Design) []report.Source {
	sources := catalogue.Sources(d)
	if m.Baseline != nil {
		sources = m.pair(d).Sources()
	}
	if len(m.Decisions) > 0 {
		sources = append(sources, review.Decisions(m.Decisions))
	}
	return sources
}

// slideSources has a source for each run of slides from the same report.
func (r Request) slideSources(ctx context.Context, d project.Design) ([]report.Source, error) {
	pair := r.pair(d)
	slides, err := pair.Deck(ctx, r.Slides)
	var sources []report.Source
	for len(slides) > 0 {
		first, run := slides[0], 1
		for run < len(slides) && r.inSameReport(first, slides[run]) {
			run++
		}
		source := findings(slides[:run])
		if first.Finding == nil {
			source, _ = review.Find(pair.Sources(), report.Tool(first.Tool), first.Name) // The slide came from it.
			source = keeping(source, slides[:run])
		}
		sources, slides = append(sources, source), slides[run:]
	}
	if len(r.Decisions) > 0 {
		sources = append(sources, review.Decisions(r.Decisions))
	}
	return sources, err
}

// inSameReport keeps all findings together, unless those of one name are to be picked out.
func (r Request) inSameReport(a, b review.Slide) bool {
	if (a.Finding == nil) != (b.Finding == nil) {
		return false
	}
	return a.Finding != nil && r.Name == "" || a.Tool == b.Tool && a.Name == b.Name
}

// findings is a report with no verdict, since each of its blocks has its own for a title.
func findings(slides []review.Slide) report.Source {
	r := report.Report{Title: review.ArgumentTitle}
	for _, s := range slides {
		if s.Finding != nil {
			r.Blocks = append(r.Blocks, s.Finding.Block)
		}
	}
	return report.Source{
		Tool: report.Tool(slides[0].Tool), Name: slides[0].Name,
		Build: func(context.Context) (report.Report, error) { return r, nil },
	}
}

func keeping(source report.Source, slides []review.Slide) report.Source {
	build := source.Build
	source.Build = func(ctx context.Context) (report.Report, error) {
		r, err := build(ctx)
		var blocks []report.Block
		for _, s := range slides {
			if block, ok := r.Block(s.Block); ok {
				blocks = append(blocks, block)
			}
		}
		r.Blocks = blocks
		return r, err
	}
	return source
}

var errNoBaseline = errors.New("patch notes need a baseline to compare with")

// writeNotes writes the patch notes from the baseline to d.
func (r Request) writeNotes(ctx context.Context, guard store.Guard, d project.Design) error {
	comparison, err := r.pair(d).Compare(ctx)
	if err != nil {
		return err
	}
	notes := comparison.Result.Notes.Markdown(d.Name, comparison.Result.Before)
	return guard.Write(ctx, store.Content{Path: r.Path, Data: []byte(notes)})
}
