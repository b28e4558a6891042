package review

import (
	"context"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/duels"
	"ballast/app/report/towers"
)

// VerdictsID is the table of what the curves, duels and levels that were changed say now.
const VerdictsID = "verdict-changes"

// VerdictShift is one verdict on a curve, duel or level in both states. It is
// empty in a state that does not have it.
type VerdictShift struct {
	Tool report.Tool `json:"tool"`
	Name string      `json:"name"`
	// Test tells a level's further verdicts from its main one, for which it is empty.
	Test   string `json:"test"`
	Before string `json:"before"`
	After  string `json:"after"`
	Break  bool   `json:"break"`

	failed bool
}

// Label reads "Stadium", or "Stadium, variety test".
func (v VerdictShift) Label() string {
	if v.Test == "" {
		return v.Name
	}
	return v.Name + ", " + v.Test
}

// test is one question to ask of a curve, duel or level in both states.
type test struct {
	name string
	// run gives an empty finding if the question does not arise.
	run func(ctx context.Context, d project.Design, s report.Source) (finding, error)
	// breaks is given an empty finding for a state that has no answer.
	breaks func(was, now finding) bool
}

// finding is the answer to a test, with whichever result that test has.
type finding struct {
	verdict report.Verdict
	duel    *duels.Result
	game    *towers.Simulation
	variety *towers.Variety
}

// testsOf lists the questions for one tool.
func (p *Pair) testsOf(tool report.Tool) []test {
	switch tool {
	case report.Duels:
		return []test{{"", solveDuel, duelBreaks}}
	case report.Towers:
		tests := []test{{"", play(defence.CarefulPlayer), worsens}, {"careless player", play(defence.CarelessPlayer), becomesTooEasy}}
		if p.dragging {
			return tests
		}
		return append(tests, test{"variety test", testVariety, varietyBreaks})
	}
	return []test{{"", build, worsens}}
}

func build(ctx context.Context, _ project.Design, s report.Source) (finding, error) {
	r, err := s.Build(ctx)
	return finding{verdict: r.Verdict}, err
}

// playable returns the level of a source, or nil if it lacks the waves or turrets for a game.
func playable(d project.Design, s report.Source) (*defence.Level, error) {
	if len(d.Turrets) == 0 || len(d.Levels[project.Index(d.Levels, s.Name)].Waves) == 0 {
		return nil, nil
	}
	return defence.NewLevel(d, s.Name)
}

func play(player defence.Defender) func(context.Context, project.Design, report.Source) (finding, error) {
	return func(ctx context.Context, d project.Design, s report.Source) (finding, error) {
		level, err := playable(d, s)
		if level == nil {
			return finding{}, err
		}
		r, err := towers.Watch(ctx, level, player, defence.NoWave)
		return finding{verdict: r.Verdict, game: &r.Result.Simulation}, err
	}
}

func testVariety(ctx context.Context, d project.Design, s report.Source) (finding, error) {
	level, err := playable(d, s)
	if level == nil || len(d.Turrets) <= 2 { // With so few, every win is one with one or two types.
		return finding{}, err
	}
	r, err := towers.VarietyTest(ctx, level, int(defence.VarietyGames.Default), nil)
	return finding{verdict: r.Verdict, variety: &r.Result}, err
}

// worsens reports whether a verdict has become a warning, or has gone from a warning
// to a failure. In something new, only a failure counts.
func worsens(was, now finding) bool {
	if was.verdict.Headline == "" {
		return now.verdict.Tone == report.Bad
	}
	return now.verdict.Tone >= report.Warning && now.verdict.Tone > was.verdict.Tone
}

func solveDuel(ctx context.Context, d project.Design, s report.Source) (finding, error) {
	r, err := duels.Report(ctx, d.Duels[project.Index(d.Duels, s.Name)], nil)
	return finding{verdict: r.Verdict, duel: &r.Result}, err
}

func duelBreaks(was, now finding) bool {
	return worsens(was, now) || was.duel != nil && now.duel != nil && breakBetween(duelOdds(*was.duel), duelOdds(*now.duel)) != ""
}

// duelOdds are those on the game's ticks, which the duel's verdict gives too.
func duelOdds(r duels.Result) odds {
	if r.Ticks != nil {
		return odds{r.Ticks.WinsA, r.Ticks.WinsB}
	}
	return odds{r.Noisy.WinsA, r.Noisy.WinsB}
}

// becomesTooEasy reports whether a player who used to lose the level now wins it.
func becomesTooEasy(was, now finding) bool {
	return was.game != nil && !was.game.Won && now.game != nil && now.game.Won
}

// varietyBreaks reports whether the test no longer passes, or no longer finds any win.
func varietyBreaks(was, now finding) bool {
	before, after := was.variety, now.variety
	return before != nil && after != nil && (before.Passed && !after.Passed || before.ControlWon && !after.ControlWon)
}

// verdictShifts puts each test to each curve, duel and level that a change touches.
func (p *Pair) verdictShifts(ctx context.Context) ([]VerdictShift, error) {
	shifts, earlier := []VerdictShift{}, catalogue.Sources(p.Before.Design)
	for _, source := range catalogue.Sources(p.After.Design) {
		if source.Name == "" || !p.touches(source) {
			continue
		}
		for _, t := range p.testsOf(source.Tool) {
			var was finding
			if old, ok := Find(earlier, source.Tool, source.Name); ok {
				was = t.answer(ctx, p.Before.Design, old)
			}
			now := t.answer(ctx, p.After.Design, source)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if now.verdict.Headline == "" {
				continue
			}
			shifts = append(shifts, VerdictShift{
				Tool: source.Tool, Name: source.Name, Test: t.name, Before: was.verdict.Headline, After: now.verdict.Headline,
				Break: t.breaks(was, now), failed: now.verdict.Tone == report.Bad,
			})
		}
	}
	return shifts, nil
}

// answer makes a verdict of a failure, so that it does not hide the rest of the comparison.
func (t test) answer(ctx context.Context, d project.Design, s report.Source) finding {
	r, err := t.run(ctx, d, s)
	if err != nil {
		return finding{verdict: report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out: " + err.Error()}}
	}
	return r
}

// touches reports whether the change may alter what the source reports.
func (c Change) touches(s report.Source) bool {
	switch c.kind {
	case curveKind, duelKind, levelKind:
		return c.kind.tool == s.Tool && c.Name == s.Name
	case waveKind:
		return s.Tool == report.Towers && c.isToWaveOf(s.Name)
	}
	return c.kind.tool == s.Tool
}

// touches reports whether any change may alter what the source reports.
func (p *Pair) touches(s report.Source) bool {
	return slices.ContainsFunc(p.Changes, func(c Change) bool { return c.touches(s) })
}

func verdictsTable(shifts []VerdictShift) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "name", Heading: "What"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"},
	}}
	for _, s := range shifts {
		after := report.Text(s.After)
		if s.Break {
			after.Tone = report.Warning
		}
		t.Add(report.Text(s.Label()), report.Text(s.Before), after)
	}
	return report.Block{ID: VerdictsID, Title: "Curves, duels and levels", Caption: "The verdict on each one that the changes touch", Table: t}
}
