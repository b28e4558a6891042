package review

import (
	"context"
	"slices"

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
	// run gives an empty report if the question does not arise.
	run func(ctx context.Context, d project.Design, s report.Source) (report.Report, error)
	// breaks is given an empty report for a state that has no answer.
	breaks func(was, now report.Report) bool
}

// testsOf lists the questions for one tool.
func (p *Pair) testsOf(tool report.Tool) []test {
	switch tool {
	case report.Duels:
		return []test{{"", solveDuel, duelBreaks}}
	case report.Towers:
		tests := []test{{"", play(towers.CarefulPlayer), worsens}, {"careless player", play(towers.CarelessPlayer), becomesTooEasy}}
		if p.dragging {
			return tests
		}
		return append(tests, test{"variety test", testVariety, varietyBreaks})
	}
	return []test{{"", build, worsens}}
}

func build(ctx context.Context, _ project.Design, s report.Source) (report.Report, error) {
	return s.Build(ctx)
}

// playable returns the level of a source, or nil if it lacks the waves or turrets for a game.
func playable(d project.Design, s report.Source) (*towers.Level, error) {
	if len(d.Turrets) == 0 || len(d.Levels[project.Index(d.Levels, s.Name)].Waves) == 0 {
		return nil, nil
	}
	return towers.NewLevel(d.Defence, s.Name)
}

func play(player towers.Defender) func(context.Context, project.Design, report.Source) (report.Report, error) {
	return func(ctx context.Context, d project.Design, s report.Source) (report.Report, error) {
		level, err := playable(d, s)
		if level == nil {
			return report.Report{}, err
		}
		const noPlayback = -1
		return level.Watch(ctx, player, noPlayback)
	}
}

func testVariety(ctx context.Context, d project.Design, s report.Source) (report.Report, error) {
	level, err := playable(d, s)
	if level == nil || len(d.Turrets) <= 2 { // With so few, every win is one with one or two types.
		return report.Report{}, err
	}
	return level.Variety(ctx, int(towers.Games.Default), nil)
}

// worsens reports whether a verdict has become a warning, or has gone from a warning
// to a failure. In something new, only a failure counts.
func worsens(was, now report.Report) bool {
	if was.Verdict.Headline == "" {
		return now.Verdict.Tone == report.Bad
	}
	return now.Verdict.Tone >= report.Warning && now.Verdict.Tone > was.Verdict.Tone
}

func solveDuel(ctx context.Context, d project.Design, s report.Source) (report.Report, error) {
	r, err := duels.Report(ctx, d.Duels[project.Index(d.Duels, s.Name)], nil)
	r.Data = r.Result
	return r.Report, err
}

func duelBreaks(was, now report.Report) bool {
	before, hadResult := was.Data.(duels.Result)
	after, hasResult := now.Data.(duels.Result)
	return worsens(was, now) || hadResult && hasResult && breakBetween(duelOdds(before), duelOdds(after)) != ""
}

// duelOdds are those on the game's ticks, which the duel's verdict gives too.
func duelOdds(r duels.Result) odds {
	if r.Ticks != nil {
		return odds{r.Ticks.WinsA, r.Ticks.WinsB}
	}
	return odds{r.Noisy.WinsA, r.Noisy.WinsB}
}

// becomesTooEasy reports whether a player who used to lose the level now wins it.
func becomesTooEasy(was, now report.Report) bool {
	before, played := was.Data.(towers.Simulation)
	after, _ := now.Data.(towers.Simulation)
	return played && !before.Won && after.Won
}

// varietyBreaks reports whether the test no longer passes, or no longer finds any win.
func varietyBreaks(was, now report.Report) bool {
	before, _ := was.Data.(towers.Variety)
	after, tested := now.Data.(towers.Variety)
	return tested && (before.Passed && !after.Passed || before.ControlWon && !after.ControlWon)
}

// verdictShifts puts each test to each curve, duel and level that a change touches.
func (p *Pair) verdictShifts(ctx context.Context) ([]VerdictShift, error) {
	shifts, earlier := []VerdictShift{}, catalogue.Sources(p.Before.Design)
	for _, source := range catalogue.Sources(p.After.Design) {
		if source.Name == "" || !p.touches(source) {
			continue
		}
		for _, t := range p.testsOf(source.Tool) {
			var was report.Report
			if old, ok := Find(earlier, source.Tool, source.Name); ok {
				was = t.answer(ctx, p.Before.Design, old)
			}
			now := t.answer(ctx, p.After.Design, source)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if now.Verdict.Headline == "" {
				continue
			}
			shifts = append(shifts, VerdictShift{
				Tool: source.Tool, Name: source.Name, Test: t.name, Before: was.Verdict.Headline, After: now.Verdict.Headline,
				Break: t.breaks(was, now), failed: now.Verdict.Tone == report.Bad,
			})
		}
	}
	return shifts, nil
}

// answer makes a verdict of a failure, so that it does not hide the rest of the comparison.
func (t test) answer(ctx context.Context, d project.Design, s report.Source) report.Report {
	r, err := t.run(ctx, d, s)
	if err != nil {
		return report.Report{Verdict: report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out: " + err.Error()}}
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
