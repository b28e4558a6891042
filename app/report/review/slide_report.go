package review

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
)

// Slide builds the report that holds one slide, for either state's design, with
// as little else as it can.
func (p *Pair) Slide(ctx context.Context, d project.Design, slide project.Slide, focus classes.Focus) (report.Report, error) {
	tool := report.Tool(slide.Tool)
	part, isOnPage := pageParts[slide.Block]
	switch {
	case tool == Tool:
		moving := *p
		moving.dragging = focus.Dragging
		comparison, err := moving.Compare(ctx)
		return comparison.Report, err
	case tool != report.Classes || !isOnPage:
		return p.report(ctx, d, tool, slide.Name, focus)
	}
	arena, err := classes.NewArena(d, p.memo)
	if err != nil {
		return report.Report{}, err
	}
	if slide.Block == targetsOfClasses && arena.Len() > 1 {
		targets, err := arena.Targets(ctx)
		return targets.Report, err
	}
	focus.Part = part
	r, err := arena.Page(ctx, focus)
	r.Blocks = append(r.Blocks, classes.Stats(d).Blocks...)
	if err == nil && !part.HasOwnVerdict() && len(r.Result.Checks) == 0 {
		var matchups report.With[classes.Chances]
		matchups, err = arena.Matchups(ctx)
		r.Verdict = matchups.Verdict // The page's own is about adding targets.
	}
	return r.Report, err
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
		PickRatesID: classes.PickRatesID, metagameID: classes.MetagameID,
	}[id]
	sources := catalogue.Sources(p.Before.Design)
	if !isOfClasses && len(sources) > 0 {
		touched := func(s report.Source) bool { return p.touches(s) && (id != VerdictsID || s.Tool != report.Classes) }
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
	classes.HeatMapID:   classes.Overview,
	classes.SweepID:     classes.Overview,
	classes.SeriesID:    classes.Overview,
	classes.ValueID:     classes.ValueDetail,
	classes.FairCostsID: classes.ValueDetail,
	classes.StatsID:     classes.StatGrid,
	targetsOfClasses:    classes.StatGrid,
	classes.PickRatesID: classes.PickRateDetail,
	classes.MetagameID:  classes.PickRateDetail,
	classes.RingsID:     classes.PickRateDetail,
}
