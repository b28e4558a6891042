package review

import (
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
)

// Find returns the source of one tool and name.
func Find(sources []report.Source, tool report.Tool, name string) (report.Source, bool) {
	i := slices.IndexFunc(sources, func(s report.Source) bool { return s.Tool == tool && s.Name == name })
	if i < 0 {
		return report.Source{}, false
	}
	return sources[i], true
}

// Sources lists the comparison, less its empty blocks, and then each report of
// the later state with the earlier one as its ghost.
func (p *Pair) Sources() []report.Source {
	all := []report.Source{{Tool: Tool, Build: func(ctx context.Context) (report.Report, error) {
		r, err := p.Compare(ctx)
		if err != nil {
			return report.Report{}, err
		}
		r.Blocks = slices.DeleteFunc(r.Blocks, func(b report.Block) bool { return !Tells(b) })
		return r.Report, nil
	}}}
	for _, s := range catalogue.Sources(p.After.Design) {
		all = append(all, report.Source{Tool: s.Tool, Name: s.Name, Build: func(ctx context.Context) (report.Report, error) {
			before, after, err := p.Both(ctx, s.Tool, s.Name, p.Focus())
			return after.Ghosted(before), err
		}})
	}
	return all
}

// Tells reports whether a block of the comparison has anything to say.
func Tells(b report.Block) bool {
	switch b.ID {
	case ChangesID:
		return true
	case TargetsID:
		return slices.ContainsFunc(b.Table.Rows, hasMoved)
	case PickRatesID:
		return slices.ContainsFunc(b.Chart.Bars, func(bars report.Bars) bool { return bars.Ghost })
	}
	return b.Table != nil && len(b.Table.Rows) > 0 || b.Chart != nil && b.Chart.Empty == ""
}

// Both builds one report in both states. It is empty in a state that does not
// have it, and before is empty too if it cannot be worked out.
func (p *Pair) Both(ctx context.Context, tool report.Tool, name string, focus classes.Focus) (before, after report.Report, err error) {
	if after, err = p.report(ctx, p.After.Design, tool, name, focus); err != nil || len(p.Changes) == 0 {
		return after, after, err
	}
	before, _ = p.report(ctx, p.Before.Design, tool, name, p.SameView(focus, after)) // Then there is no ghost.
	return before, after, ctx.Err()
}

// SameView returns the focus that shows the earlier state as after shows the
// later: the same pair of classes, over the same span.
func (p *Pair) SameView(focus classes.Focus, after report.Report) classes.Focus {
	sweep, showsPair := after.Block(classes.SweepID)
	if showsPair {
		arena, err := classes.NewArena(p.After.Design, p.memo)
		if err == nil && arena.Len() > 1 {
			focus.Opponent = arena.Opponent(focus)
		}
	}
	if showsPair && sweep.Chart.Empty == "" {
		focus.Stat = p.After.Design.StatOrFirst(focus.Stat)
		step := p.After.Design.Field(focus.Stat).Span.Step
		points := sweep.Chart.Lines[0].Points // They cover the whole span, where the axis may show only a part.
		focus.Spans.Set(focus.Stat, project.Limits{Min: points[0].X, Max: points[len(points)-1].X, Step: step})
	}
	focus.Dragging = true // Nobody wants a fix for the past.
	return focus
}

// report builds one report of either state's design. It is empty if the design does not have it.
func (p *Pair) report(ctx context.Context, d project.Design, tool report.Tool, name string, focus classes.Focus) (report.Report, error) {
	source, ok := Find(catalogue.Sources(d), tool, name)
	switch {
	case !ok:
		return report.Report{}, nil
	case tool != report.Classes:
		return source.Build(ctx)
	}
	arena, err := classes.NewArena(d, p.memo)
	if err != nil {
		return report.Report{}, err
	}
	return arena.Everything(ctx, focus)
}
