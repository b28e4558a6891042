package classes

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/fights"
	"ballast/solver/combat"
	"ballast/solver/metagame"
)

// Focus is what the designer is looking at. The zero value is the first target's pair.
type Focus struct {
	// Class and Opponent are identities. One that is not in play gives way to another.
	Class, Opponent string
	Stat            project.Stat
	Measure         project.Measure
	// Spans, where set, are what the class's sliders cover.
	Spans   project.ByStat[project.Limits]
	Epsilon float64
	// Variable, if set, is the key of one whose chart takes the place of the fight round by round.
	Variable string
	Squads   [2]int
	Part     Part
	// Dragging leaves out the search for a single fix, which can wait for the release.
	Dragging bool
	// Editing is set on the Classes page, and not for slides or exports.
	Editing bool
}

// Part is one tab of the Classes page.
type Part int

// The parts.
const (
	Overview Part = iota
	PairDetail
	PickRateDetail
	ValueDetail
	GainDetail
	StatGrid
	SideEffects // only while a proposal is tried
)

// HasOwnVerdict reports whether the part's verdict is about something other than the targets.
func (p Part) HasOwnVerdict() bool { return p == PickRateDetail || p == ValueDetail }

// Page is what the inputs of the Classes page show beside its report.
type Page struct {
	Standing
	// InPlay gives the identity of each row and column of the heat map.
	InPlay []string
	// Opponent is the name of the class that the focused one is shown against.
	Opponent string
	// Repricing gives every class its fair cost. It is empty but for the part ValueDetail.
	Repricing game.Patch
	// Breakpoints are the values of the class's stats at which hits to kill against it change.
	Breakpoints map[project.Stat][]float64
}

// focused settles which pair is meant.
func (a *Arena) focused(focus Focus) (class, opponent int) {
	class, opponent = a.IndexOf(focus.Class), a.IndexOf(focus.Opponent)
	for _, t := range a.Roster().Targets {
		i, j, paired := a.TargetPair(t)
		if paired && (class < 0 || class == i && (opponent < 0 || opponent == class)) {
			return i, j
		}
	}
	if class = max(class, 0); opponent < 0 || opponent == class {
		opponent = (class + 1) % a.Len()
	}
	return class, opponent
}

// Opponent returns the identity of the class that the focused one is shown against. It needs two classes in play.
func (a *Arena) Opponent(focus Focus) string {
	_, opponent := a.focused(focus)
	return a.Class(opponent).Identity()
}

// Page reports the verdict, and the blocks of one part.
func (a *Arena) Page(ctx context.Context, focus Focus) (report.With[Page], error) {
	if a.Len() < 2 {
		return report.WithResult(emptyPage(), Page{}), nil
	}
	standing, err := a.standing(ctx, !focus.Dragging)
	if err != nil {
		return report.With[Page]{}, err
	}
	class, opponent := a.focused(focus)
	focus.Stat = a.Roster().StatOrFirst(focus.Stat)
	page := Page{Standing: standing, Opponent: a.Name(opponent)}
	for i := range a.Len() {
		page.InPlay = append(page.InPlay, a.Class(i).Identity())
	}
	if a.IndexOf(focus.Class) == class {
		page.Breakpoints = a.breakpoints(ctx, class, opponent, focus)
	}
	r := report.Report{
		Title: "Classes", Verdict: standing.pageVerdict(focus),
		Warnings: slices.Concat(firstShotWarnings(standing.Checks), a.benchedTargets(standing.Checks), a.harmless()),
	}
	switch focus.Part {
	case Overview:
		var unknown []string
		r.Blocks, unknown, err = a.overview(ctx, class, opponent, standing.Checks, focus)
		r.Warnings = append(r.Warnings, unknown...)
	case PairDetail:
		r.Blocks, err = a.pairDetail(ctx, class, opponent, focus)
	case PickRateDetail:
		var picks report.With[Picks]
		picks, err = a.Metagame(ctx)
		r.Verdict, r.Blocks = picks.Verdict, picks.Blocks
		r.Warnings = append(r.Warnings, picks.Warnings...)
	case ValueDetail:
		var value report.With[Values]
		value, err = a.Value(ctx)
		r.Verdict, r.Blocks, page.Repricing = value.Verdict, value.Blocks, value.Result.Repricing
		r.Warnings = append(r.Warnings, value.Warnings...)
	case GainDetail:
		r.Blocks, err = a.gains(ctx, class)
	}
	return report.WithResult(r, page), err
}

func (s Standing) pageVerdict(focus Focus) report.Verdict {
	if s.isEmpty() {
		return report.Verdict{Headline: "No targets yet", Detail: "Say what you want, and Balance finds stats that give it."}
	}
	return s.verdict(focus.Editing)
}

func emptyPage() report.Report {
	r := report.Report{Title: "Classes", Verdict: tooFew}
	for _, id := range []string{HeatMapID, SweepID, SeriesID, fights.ByVariableID, HitsID, SecondsID, WinnerHPID, PickRatesID, ValueID, GainsID} {
		r.Blocks = append(r.Blocks, report.Block{ID: id, Chart: &report.Chart{Empty: "Nothing to show until two classes are in play."}})
	}
	for _, id := range []string{SquadsID, MetagameID, RingsID, FairCostsID, GainsTableID} {
		r.Blocks = append(r.Blocks, report.Block{ID: id, Table: &report.Table{}})
	}
	return r
}

func (a *Arena) overview(ctx context.Context, class, opponent int, checks []game.Check, focus Focus) (blocks []report.Block, warnings []string, err error) {
	values, err := a.Grid(ctx, focus.Measure)
	if err != nil {
		return nil, nil, err
	}
	sweep, err := a.sweep(ctx, class, a.opponents(class, opponent), focus)
	if err != nil {
		return nil, nil, err
	}
	zoomIn(sweep.Chart, focus.Measure)
	blocks = []report.Block{a.heatMap(ctx, focus.Measure, values, checks, &report.GridPlace{Row: class, Column: opponent}), sweep}
	if variable := project.Index(a.Roster().Variables, focus.Variable); variable >= 0 {
		blocks = append(blocks, fights.Of(a.Arena, class, opponent).MeasureByVariable(ctx, variable, focus.Measure))
	} else {
		blocks = append(blocks, a.seriesChart(ctx, class, opponent, cmp.Or(focus.Epsilon, DefaultEpsilon)))
	}
	return blocks, a.TooLargeWarnings(values), ctx.Err()
}

func (a *Arena) pairDetail(ctx context.Context, class, opponent int, focus Focus) ([]report.Block, error) {
	blocks, err := a.distributions(ctx, class, opponent)
	if err != nil {
		return nil, err
	}
	squads, err := a.squads(ctx, class, opponent, focus.Squads)
	return append(blocks, squads), err
}

// Sources lists the one report on the roster, if there is a roster.
func Sources(d project.Design) []report.Source {
	if len(d.Classes) == 0 {
		return nil
	}
	return []report.Source{{Tool: report.Classes, Build: func(ctx context.Context) (report.Report, error) {
		a, err := NewArena(d, &combat.Engine{})
		if err != nil {
			return report.Report{}, err
		}
		return a.Everything(ctx, Focus{Measure: d.UsualMeasure()})
	}}}
}

// Everything reports all that is exported about the roster, with the focused pair as the example.
func (a *Arena) Everything(ctx context.Context, focus Focus) (report.Report, error) {
	stats, rules := statsTable(a.Roster()), ruleTables(a.Roster())
	if a.Len() < 2 {
		return report.Report{Title: "Classes", Verdict: tooFew, Blocks: append([]report.Block{stats}, rules...)}, nil
	}
	focus.Part = Overview
	r, err := a.Page(ctx, focus)
	if err != nil {
		return report.Report{}, err
	}
	matrix, err := a.Matrix(ctx)
	if err != nil {
		return report.Report{}, err
	}
	r.Blocks[0].Chart.Heat.Picked = nil
	tables := append([]report.Block{stats}, a.matrixTables(matrix)...)
	if checks := r.Result.Checks; len(checks) > 0 {
		tables = append(tables, targetsTable(checks, nil))
	} else {
		r.Verdict = a.lopsided(matrix.Win)
	}
	class, opponent := a.focused(focus)
	detail, err := a.pairDetail(ctx, class, opponent, focus)
	if err != nil {
		return report.Report{}, err
	}
	r.Blocks = slices.Concat(r.Blocks[:1], tables, rules, r.Blocks[1:], detail)
	if a.Roster().HasOwnRules() {
		shot, err := fights.Of(a.Arena, class, opponent).Blocks(ctx)
		if err != nil {
			return report.Report{}, err
		}
		r.Blocks = append(r.Blocks, shot...)
	}
	if a.Roster().HasCosts() {
		value, err := a.Value(ctx)
		if err != nil {
			return report.Report{}, err
		}
		r.Blocks = append(r.Blocks, value.Blocks...)
	}
	if a.Len() <= metagame.MaxClasses {
		picks, err := a.Metagame(ctx)
		if err != nil {
			return report.Report{}, err
		}
		r.Blocks = append(r.Blocks, picks.Blocks...)
	}
	return r.Report, nil
}
