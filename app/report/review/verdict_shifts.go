package review

import (
	"context"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/curves"
	"ballast/app/report/duels"
	"ballast/app/report/encounters"
	"ballast/app/report/towers"
)

// VerdictsID is the table of what the curves, duels and levels that were changed say now.
const VerdictsID = "verdict-changes"

// VerdictShift is one verdict on a curve, duel or level in both states. It is
// empty in a state that does not have it.
type VerdictShift struct {
	Tool report.Tool `json:"tool"`
	Name string      `json:"name"`
	// Test tells the further verdicts of a level or a duel from its main one, for which it is empty.
	Test   string `json:"test"`
	Before string `json:"before"`
	After  string `json:"after"`
	Break  bool   `json:"break"`

	// was and now are the reports that gave the verdicts.
	was, now report.Report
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
	// run gives an empty result if the question does not arise.
	run func(ctx context.Context, d project.Design, s report.Source) (testResult, error)
	// breaks is given an empty result for a state that has no answer.
	breaks func(was, now testResult) bool
}

// testResult is the answer to a test, with whichever result that test has.
type testResult struct {
	report.Report
	encounter *encounters.Result
	curve     *curves.Result
	duel      *duels.Result
	game      *towers.Simulation
	variety   *towers.Variety
}

// The names of the tests.
const (
	mainTest     = ""
	carelessTest = "careless player"
	varietyTest  = "variety test"
	enemiesTest  = "enemies"
)

// testsOf lists the questions for one curve, duel or level. The variety test takes seconds, so
// it is kept for a level that has changed, and for a review of a few levels as they stand.
func (p *Pair) testsOf(source report.Source) []test {
	const fewLevels = 3
	switch source.Tool {
	case report.Encounters:
		isFirmTarget := func(t project.Target) bool { return t.Encounter == source.Name && !t.IfPossible }
		if slices.ContainsFunc(p.After.Design.Targets, isFirmTarget) {
			return []test{{mainTest, p.fightEncounter, cannotBeFought}} // Its target says whether the odds are right.
		}
		return []test{{mainTest, p.fightEncounter, encounterBreaks}}
	case report.Duels:
		return []test{{mainTest, solveDuel, duelBreaks}, {enemiesTest, fitEnemies, worsens}}
	case report.Towers:
		tests := []test{
			{mainTest, play(defence.CarefulPlayer), worsens},
			{carelessTest, play(defence.CarelessPlayer), becomesTooEasy},
		}
		isWorthIt := p.touches(source) || len(p.Changes) == 0 && len(p.After.Design.Levels) <= fewLevels
		if p.dragging || !isWorthIt {
			return tests
		}
		return append(tests, test{varietyTest, testVariety, varietyBreaks})
	}
	return []test{{mainTest, shapeCurve, curveBreaks}}
}

func shapeCurve(ctx context.Context, d project.Design, s report.Source) (testResult, error) {
	r, err := curves.ForReaders(ctx, d.Curves, project.Index(d.Curves, s.Name))
	return testResult{Report: r.Report, curve: &r.Result}, err
}

// curveBreaks judges the typical player's chance to survive as it would a fight against the boss.
func curveBreaks(was, now testResult) bool {
	if worsens(was, now) {
		return true
	}
	if was.curve == nil || now.curve == nil {
		return false
	}
	before, wasKnown := was.curve.TypicalSurvives()
	after, isKnown := now.curve.TypicalSurvives()
	return wasKnown && isKnown && breakBetween(odds{before, 1 - before}, odds{after, 1 - after}) != ""
}

// playable returns the level of a source, or nil if it lacks the waves or turrets for a game.
func playable(d project.Design, s report.Source) (*defence.Level, error) {
	if len(d.Turrets) == 0 || len(d.Levels[project.Index(d.Levels, s.Name)].Waves) == 0 {
		return nil, nil
	}
	return defence.NewLevel(d, s.Name)
}

func play(player defence.Defender) func(context.Context, project.Design, report.Source) (testResult, error) {
	return func(ctx context.Context, d project.Design, s report.Source) (testResult, error) {
		level, err := playable(d, s)
		if level == nil {
			return testResult{}, err
		}
		r, err := towers.Watch(ctx, level, player, defence.NoWave)
		return testResult{Report: r.Report, game: &r.Result.Simulation}, err
	}
}

func testVariety(ctx context.Context, d project.Design, s report.Source) (testResult, error) {
	level, err := playable(d, s)
	if level == nil || len(d.Turrets) <= 2 { // With so few, every win is one with one or two types.
		return testResult{}, err
	}
	r, err := towers.VarietyTest(ctx, level, int(defence.VarietyGames.Default), nil)
	return testResult{Report: r.Report, variety: &r.Result}, err
}

// worsens reports whether a verdict has become a warning, or has gone from a warning
// to a failure. In something new, only a failure counts.
func worsens(was, now testResult) bool {
	if was.Verdict.Headline == "" {
		return now.Verdict.Tone == report.Bad
	}
	before, after := was.Verdict.Tone, now.Verdict.Tone
	return after.IsTrouble() && !before.IsTrouble() || after == report.Bad && before != report.Bad
}

func (p *Pair) fightEncounter(ctx context.Context, d project.Design, s report.Source) (testResult, error) {
	fight, err := encounters.Open(d, s.Name, p.memo)
	if err != nil {
		return testResult{}, err
	}
	r, err := fight.Report(ctx)
	return testResult{Report: r.Report, encounter: &r.Result}, err
}

func cannotBeFought(was, now testResult) bool { return now.encounter == nil && worsens(was, now) }

func encounterBreaks(was, now testResult) bool {
	before, after := was.encounter, now.encounter
	if before == nil || after == nil {
		return worsens(was, now)
	}
	winIsNoise := isSamplingNoise(before.Win, before.Error, after.Win, after.Error)
	lossIsNoise := isSamplingNoise(before.Loss, before.Error, after.Loss, after.Error)
	if winIsNoise && lossIsNoise {
		return false
	}
	return worsens(was, now) || breakBetween(odds{before.Win, before.Loss}, odds{after.Win, after.Loss}) != ""
}

func solveDuel(ctx context.Context, d project.Design, s report.Source) (testResult, error) {
	r, err := duels.Report(ctx, d.Duels[project.Index(d.Duels, s.Name)], nil)
	return testResult{Report: r.Report, duel: &r.Result}, err
}

func fitEnemies(ctx context.Context, d project.Design, s report.Source) (testResult, error) {
	r, _ := duels.EnemiesReport(ctx, d.Duels[project.Index(d.Duels, s.Name)]) // The main test tells of a duel that cannot be solved.
	return testResult{Report: r}, nil
}

func duelBreaks(was, now testResult) bool {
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
func becomesTooEasy(was, now testResult) bool {
	return was.game != nil && !was.game.Won && now.game != nil && now.game.Won
}

// varietyBreaks reports whether the test no longer passes, or no longer finds any win.
func varietyBreaks(was, now testResult) bool {
	before, after := was.variety, now.variety
	return before != nil && after != nil && (before.Passed && !after.Passed || before.ControlWon && !after.ControlWon)
}

// verdictShifts puts each test to one curve, duel or level. One that no change touches is tested only once.
func (p *Pair) verdictShifts(ctx context.Context, source report.Source) (shifts []VerdictShift, err error) {
	old, existed := Find(catalogue.Sources(p.Before.Design), source.Tool, source.Name)
	for _, t := range p.testsOf(source) {
		var was testResult
		now := t.answer(ctx, p.After.Design, source)
		if !p.touches(source) {
			was = now
		} else if existed {
			was = t.answer(ctx, p.Before.Design, old)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if now.Verdict.Headline == "" {
			continue
		}
		shifts = append(shifts, VerdictShift{
			Tool: source.Tool, Name: source.Name, Test: t.name, Before: was.Verdict.Headline, After: now.Verdict.Headline,
			Break: t.breaks(was, now), was: was.Report, now: now.Report,
		})
	}
	return shifts, nil
}

// answer makes a verdict of a failure, so that it does not hide the rest of the comparison.
func (t test) answer(ctx context.Context, d project.Design, s report.Source) testResult {
	r, err := t.run(ctx, d, s)
	if err != nil {
		return testResult{Report: report.Report{Verdict: report.Verdict{Tone: report.Bad, Headline: "This cannot be worked out: " + err.Error()}}}
	}
	return r
}

// touches reports whether the change may alter what the source reports.
func (c Change) touches(s report.Source) bool {
	switch c.kind {
	case classKind, bonusKind, rulesKind, tableKind:
		return s.Tool == report.Classes || s.Tool == report.Encounters && !c.backstage
	case encounterKind, curveKind, duelKind, levelKind:
		return c.kind.tool == s.Tool && c.Name == s.Name
	case waveKind:
		return s.Tool == report.Towers && c.isToWaveOf(s.Name)
	}
	return c.kind.tool == s.Tool
}

// touches reports whether any change may alter what the source reports.
func (p *Pair) touches(s report.Source) bool {
	if s.Tool == report.Encounters {
		return slices.ContainsFunc(p.Changes, func(c Change) bool { return p.touchesEncounter(c, s) })
	}
	return slices.ContainsFunc(p.Changes, func(c Change) bool { return c.touches(s) })
}

// touchesEncounter leaves out changes to classes that do not fight in it, and takes in those to their curves.
func (p *Pair) touchesEncounter(c Change, s report.Source) bool {
	d := &p.After.Design
	i := project.Index(d.Encounters, s.Name)
	if i < 0 || c.kind != classKind && c.kind != curveKind {
		return c.touches(s)
	}
	return slices.ContainsFunc(d.Encounters[i].Troops(), func(t project.Troop) bool {
		if c.kind == curveKind {
			return d.Classes[project.Index(d.Classes, t.Class)].Curve == c.Name
		}
		return t.Class == c.Name && c.touches(s)
	})
}

func verdictsTitle(shifts []VerdictShift) string {
	switch encounters := countOf(shifts, func(s VerdictShift) bool { return s.Tool == report.Encounters }); encounters {
	case 0:
		return "Curves, duels and levels"
	case len(shifts):
		return "Encounters"
	}
	return "Encounters, curves, duels and levels"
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
	return report.Block{ID: VerdictsID, Title: verdictsTitle(shifts), Caption: "The verdict on each one that the changes touch", Table: t}
}
