// Package encounters reports on fights between two sides: who wins, who falls, how long it takes,
// and how that changes with the level and with the number of enemies.
package encounters

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// Result is an encounter's figures for programs, from the party's side.
type Result struct {
	Name string  `json:"name"`
	Win  float64 `json:"win"`
	Draw float64 `json:"draw"`
	Loss float64 `json:"loss"`
	// Method is "exact" or "simulated", and Error the standard error of Win.
	Method string  `json:"method"`
	Error  float64 `json:"error"`
	// Fights is how many were simulated, and CutOff how many of those were called a draw for their length.
	Fights int `json:"fights"`
	CutOff int `json:"cut_off"`
	// HPLeft is the share of its hit points that the party ends with on average, less the enemies'.
	HPLeft float64 `json:"hp_left"`
	// Seconds is the mean time of the end. It is null if the fight may never end.
	Seconds *float64 `json:"seconds"`
	Units   []Unit   `json:"units"`
}

// Unit is how an encounter ends for one unit.
type Unit struct {
	Name   string  `json:"name"`
	Side   string  `json:"side"`
	Falls  float64 `json:"falls"`
	MeanHP float64 `json:"mean_hp"`
	MaxHP  float64 `json:"max_hp"`
}

// Fight is one encounter of an arena.
type Fight struct {
	arena     *game.Arena
	encounter game.Encounter
	// SidesShown says that the reader sees who is on each side already, so the table of units leaves that out.
	SidesShown bool
}

// Of returns the fight of one of the arena's encounters.
func Of(arena *game.Arena, e project.Encounter) Fight {
	return Fight{arena: arena, encounter: arena.Encounter(e)}
}

// Open returns the fight of a design's encounter by its name. The engine may be nil.
func Open(d project.Design, name string, engine *combat.Engine) (Fight, error) {
	i, err := project.Find("encounter", d.Encounters, name)
	if err != nil {
		return Fight{}, err
	}
	arena, err := game.NewArena(d, cmp.Or(engine, new(combat.Engine)))
	if err != nil {
		return Fight{}, err
	}
	return Of(arena, d.Encounters[i]), nil
}

func (f Fight) clock() project.Clock { return f.arena.Roster().Rules.Clock }

// Report works the encounter out, with a table of its units.
func (f Fight) Report(ctx context.Context) (report.With[Result], error) {
	s, err := f.encounter.Summary(ctx, combat.Thorough)
	if err != nil {
		return report.With[Result]{}, err
	}
	r := report.Report{Title: f.encounter.Name, Verdict: f.verdict(s), Blocks: []report.Block{f.unitsTable(s)}}
	return report.WithResult(r, f.result(s)), nil
}

func (f Fight) result(s *combat.Summary) Result {
	r := Result{
		Name: f.encounter.Name, Win: s.Win, Draw: s.Draw, Loss: s.Loss, Method: report.Method(s.Sampling), Error: s.Error,
		Fights: s.Fights, CutOff: s.CutOff, HPLeft: s.HPLeft.Value, Seconds: report.OrNull(s.Duration.Value),
	}
	for u, name := range f.encounter.UnitNames() {
		unit := s.Units[u]
		r.Units = append(r.Units, Unit{name, project.SideKeys[f.sideOf(u)], unit.Falls, unit.MeanHP, unit.MaxHP})
	}
	return r
}

func (f Fight) sideOf(unit int) int {
	if unit < f.encounter.Units(project.Party) {
		return project.Party
	}
	return project.Enemies
}

// seenChance is the least chance that is worth a word, or room on an axis.
const seenChance = 5e-4

func (f Fight) verdict(s *combat.Summary) report.Verdict {
	v := report.Verdict{Headline: fmt.Sprintf("The party wins %s of the time", report.SampledChance(s.Win, s.Sampling))}
	switch {
	case s.Draw == 1 && math.IsInf(s.Duration.Value, 1):
		v.Tone, v.Headline = report.Warning, "This fight never ends: it is a draw"
		v.Detail = "Neither side can finish the other. " + report.MethodSentence(s.Sampling)
		return v
	case s.Draw >= seenChance:
		v.Headline += ", and draws " + project.Chance.Format(s.Draw)
	}
	if !math.IsInf(s.Duration.Value, 1) {
		v.Detail = "It lasts " + f.clock().Unit(project.Duration).Format(s.Duration.Value) + " on average. "
	}
	if party := s.Units[:f.encounter.Units(project.Party)]; len(party) > 1 {
		frailest := slices.MaxFunc(party, func(a, b combat.UnitSummary) int { return cmp.Compare(a.Falls, b.Falls) })
		u := slices.IndexFunc(party, func(unit combat.UnitSummary) bool { return unit.Falls == frailest.Falls })
		if frailest.Falls >= seenChance && s.Win >= seenChance {
			v.Detail += fmt.Sprintf("%s falls most often, in %s of fights. ",
				f.encounter.UnitNames()[u], project.Chance.Format(report.Estimated(frailest.Falls, s.Sampling)))
		}
	}
	v.Detail += report.MethodSentence(s.Sampling)
	return v
}

// Sketch is the part of [Fight.Everything] that is quick enough to follow a slider. It keeps the place
// of each other chart, unless the last report has that chart for the same encounter.
func (f Fight) Sketch(ctx context.Context, last report.Report) (report.Report, error) {
	r, err := f.overview(ctx)
	for _, id := range []string{ByEnemiesID, ByVariableID} {
		_, made := r.Block(id)
		if _, shown := last.Block(id); !made && (!shown || last.Title != r.Title) {
			r.Blocks = append(r.Blocks, report.PendingChart(id))
		}
	}
	return r, err
}

// overview reports what one working-out of the encounter gives.
func (f Fight) overview(ctx context.Context) (report.Report, error) {
	if !f.encounter.CanBeFought() {
		return f.unfought(), nil
	}
	s, err := f.encounter.Detail(ctx)
	if err != nil {
		return report.Report{}, err
	}
	blocks := []report.Block{f.unitsTable(s), f.courseChart(s)}
	return report.Report{Title: f.encounter.Name, Verdict: f.verdict(s), Blocks: blocks}, nil
}

// Everything adds to the overview the result by the number of enemies, and by the variables with some keys.
func (f Fight) Everything(ctx context.Context, variables []string) (report.Report, error) {
	r, err := f.overview(ctx)
	if err != nil || !f.encounter.CanBeFought() {
		return r, err
	}
	now, _ := f.encounter.Detail(ctx) // The overview has met any failure of it.
	if now == nil {
		return r, ctx.Err()
	}
	r.Blocks = append(r.Blocks, f.byEnemies(ctx, now))
	for i, key := range variables {
		if index := project.Index(f.arena.Roster().Variables, key); index >= 0 {
			block := f.byVariable(ctx, index, now)
			if i > 0 {
				block.ID += "-" + key
			}
			r.Blocks = append(r.Blocks, block)
		}
	}
	return r, ctx.Err()
}

// ByEnemies is [Fight.Report] with the result by the number of enemies in place of the table. It is all that a slide needs.
func (f Fight) ByEnemies(ctx context.Context) (report.Report, error) {
	if !f.encounter.CanBeFought() {
		return f.unfought(), nil
	}
	s, err := f.encounter.Summary(ctx, combat.Thorough)
	if err != nil {
		return report.Report{}, err
	}
	return report.Report{Title: f.encounter.Name, Verdict: f.verdict(s), Blocks: []report.Block{f.byEnemies(ctx, s)}}, ctx.Err()
}

func (f Fight) unfought() report.Report {
	r := report.Report{
		Title:   f.encounter.Name,
		Verdict: report.Verdict{Tone: report.Warning, Headline: "One side has nobody on it", Detail: "Add a class to each side."},
		Blocks:  []report.Block{{ID: UnitsID, Title: unitsTitle, Table: &report.Table{}}},
	}
	for _, id := range []string{CourseID, ByEnemiesID, ByVariableID} {
		r.Blocks = append(r.Blocks, report.Block{ID: id, Chart: &report.Chart{Empty: "Nothing to show until both sides have a unit."}})
	}
	return r
}

// ChartedVariables lists the keys of the variables that fights depend on.
func ChartedVariables(r *project.Roster) []string {
	return slices.DeleteFunc(project.Names(r.Variables), func(key string) bool { return !r.Reads(key) })
}

// Sources lists a report for each encounter.
func Sources(d project.Design) (sources []report.Source) {
	for _, e := range d.Encounters {
		build := func(ctx context.Context) (report.Report, error) {
			f, err := Open(d, e.Name, nil)
			if err != nil {
				return report.Report{}, err
			}
			r, err := f.Everything(ctx, ChartedVariables(&d.Roster))
			return r.WithOwnedTables(), err
		}
		sources = append(sources, report.Source{Tool: report.Encounters, Name: e.Name, Build: build})
	}
	return sources
}

// Story tells the encounter as it might go. The same seed gives the same fight.
func (f Fight) Story(ctx context.Context, seed uint64) (report.Block, error) {
	story, err := f.encounter.Story(ctx, seed)
	return report.Story(story, f.clock(), f.encounter.UnitNames(), [2]string{"the party wins", "the enemies win"}), err
}
