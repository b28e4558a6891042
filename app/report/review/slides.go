package review

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
	"ballast/app/report/curves"
	"ballast/app/report/duels"
	"ballast/app/report/towers"
	"ballast/solver/duel"
)

// Slide is one chart or table that can be presented.
type Slide struct {
	project.Slide
	Title string
	// Section is the title of the report that it is from.
	Section string
	// Suggested marks what is shown until the designer makes a choice of her own.
	Suggested bool
}

// Slides lists all that can be presented. If nothing differs, the comparison's
// slides are there to be chosen but are not suggested.
func (p *Pair) Slides(ctx context.Context) ([]Slide, error) {
	comparison, err := p.Compare(ctx)
	if err != nil {
		return nil, err
	}
	var slides, closing []Slide
	for _, b := range comparison.Blocks {
		s := Slide{project.Slide{Tool: string(Tool), Block: b.ID}, b.Title, "Comparison", len(p.Changes) > 0 && Tells(b) && b.ID != MetagameID}
		if b.ID == NotesID {
			closing = append(closing, s)
		} else {
			slides = append(slides, s)
		}
	}
	sources := p.Sources()[1:]
	touched := slices.ContainsFunc(sources, p.Touches)
	for _, source := range sources {
		r, err := p.Report(ctx, p.After.Design, source.Tool, source.Name, p.Focus())
		if err != nil {
			return nil, err
		}
		for _, b := range r.Blocks {
			wanted := slices.Contains(suggested, b.ID) && (p.Touches(source) || !touched) ||
				slices.Contains(suggestedAlone, b.ID) && !touched || len(r.Blocks) == 1
			slides = append(slides, Slide{project.Slide{Tool: string(source.Tool), Name: source.Name, Block: b.ID}, b.Title, r.Title, wanted})
		}
	}
	return append(slides, closing...), nil
}

var (
	// suggested is what makes it into a short meeting, for each report that a change touches.
	suggested = []string{
		classes.HeatMapID, classes.SweepID, classes.SeriesID, curves.DamageID, curves.SkillID,
		duels.AccuracyID, duels.OutcomeID, duels.FiringIDs[duel.A], duels.FiringIDs[duel.B], towers.MapID, towers.ValueID, towers.StrengthID,
	}
	// suggestedAlone is added if there is no comparison, which would tell the same.
	suggestedAlone = []string{targetsOfClasses, classes.PickRatesID}
)

// Chosen returns the designer's slides that exist, in her order, or else the suggested ones.
func Chosen(all []Slide, picked []project.Slide) (chosen []Slide) {
	for _, wanted := range picked {
		if i := slices.IndexFunc(all, func(s Slide) bool { return s.Slide == wanted }); i >= 0 {
			chosen = append(chosen, all[i])
		}
	}
	if len(chosen) > 0 {
		return chosen
	}
	return slices.DeleteFunc(slices.Clone(all), func(s Slide) bool { return !s.Suggested })
}

// Slide builds the report that holds one slide, for either state's design, with
// as little else as it can.
func (p *Pair) Slide(ctx context.Context, d project.Design, slide project.Slide, focus classes.Focus) (report.Report, error) {
	tool := report.Tool(slide.Tool)
	part, isOnPage := pageParts[slide.Block]
	switch {
	case tool == Tool:
		return p.Compare(ctx)
	case tool != report.Classes || !isOnPage:
		return p.Report(ctx, d, tool, slide.Name, focus)
	}
	arena, err := classes.NewArena(d, p.memo)
	if err != nil {
		return report.Report{}, err
	}
	focus.Part = part
	r, err := arena.Page(ctx, focus)
	if err == nil && part != classes.PickRateDetail && len(r.Data.(classes.Page).Checks) == 0 {
		var matchups report.Report
		matchups, err = arena.Matchups(ctx)
		r.Verdict = matchups.Verdict // The page's own is about adding targets.
	}
	return r, err
}

// Earlier returns what stands for a slide in the earlier state alone, and the
// report that holds it, which is empty if there is none. That is the same slide,
// unless it is one of the comparison's.
func (p *Pair) Earlier(ctx context.Context, slide project.Slide, focus classes.Focus) (project.Slide, report.Report) {
	if slide.Tool == string(Tool) {
		slide = p.counterpart(slide.Block)
	}
	r, _ := p.Slide(ctx, p.Before.Design, slide, focus) // A past that cannot be worked out must not hide the present.
	if slide.Block == "" && len(r.Blocks) > 0 {
		slide.Block = r.Blocks[0].ID
	}
	return slide, r
}

// counterpart leaves the block empty for the first of its report.
func (p *Pair) counterpart(id string) project.Slide {
	block, isOfClasses := map[string]string{
		ChangeMapID: classes.HeatMapID, ShiftsID: classes.HeatMapID, TargetsID: targetsOfClasses,
		PickRatesID: classes.PickRatesID, MetagameID: classes.MetagameID,
	}[id]
	sources := catalogue.Sources(p.Before.Design)
	if !isOfClasses && len(sources) > 0 {
		touched := func(s report.Source) bool { return p.Touches(s) && (id != VerdictsID || s.Tool != report.Classes) }
		if s := sources[max(0, slices.IndexFunc(sources, touched))]; s.Tool != report.Classes {
			return project.Slide{Tool: string(s.Tool), Name: s.Name}
		}
	}
	return project.Slide{Tool: string(report.Classes), Block: cmp.Or(block, classes.StatsID)}
}

// targetsOfClasses is the ID of the roster's own table of targets.
const targetsOfClasses = "targets"

// pageParts says which part of the Classes page has a block.
var pageParts = map[string]classes.Part{
	classes.HeatMapID: classes.Overview, classes.SweepID: classes.Overview, classes.SeriesID: classes.Overview,
	classes.PickRatesID: classes.PickRateDetail, classes.MetagameID: classes.PickRateDetail, classes.RingsID: classes.PickRateDetail,
}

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
