package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/curves"
	"ballast/app/report/duels"
	"ballast/app/report/encounters"
	"ballast/app/report/towers"
)

// The blocks that bear out each kind of verdict.
var (
	encounterCharts = verdictCharts{usual: []string{encounters.ByEnemiesID}}
	curveCharts     = verdictCharts{usual: []string{curves.SurvivalID, curves.SkillID}, trouble: curves.DamageID}
	duelCharts      = verdictCharts{usual: []string{duels.OutcomeID}}
	enemiesCharts   = verdictCharts{usual: []string{duels.EnemiesID}}
	levelCharts     = verdictCharts{usual: []string{towers.StrengthID}}
	varietyCharts   = verdictCharts{usual: []string{towers.PairsID}}
)

// verdictCharts lists the IDs of blocks, of which the first that a report has is shown. trouble, if set, is shown for a warning.
type verdictCharts struct {
	usual   []string
	trouble string
}

func (c verdictCharts) find(r report.Report) (report.Block, bool) {
	ids := c.usual
	if r.Verdict.Tone.IsTrouble() && c.trouble != "" {
		ids = []string{c.trouble}
	}
	for _, id := range ids {
		if block, found := r.Block(id); found {
			return block, true
		}
	}
	return report.Block{}, false
}

// isBadNews leaves out the careless player, who is meant to lose.
func (v VerdictShift) isBadNews() bool {
	return v.Break || v.Test != carelessTest && v.now.Verdict.Tone.IsTrouble()
}

func (v VerdictShift) hasMoved() bool { return v.Before != v.After }

// finding reads "Stadium: the careful player stops all 20 waves".
func (v VerdictShift) finding() string {
	if strings.Contains(v.After, ": ") { // One colon is enough.
		return v.Name + ". " + strings.TrimSuffix(v.After, ".")
	}
	return v.Name + ": " + inSentence(v.After)
}

// howItWas reads "It was 97.1%" if only a figure has moved, and otherwise gives the earlier verdict. It is empty if there is no news.
func (v VerdictShift) howItWas() string {
	if !v.hasMoved() || v.Before == "" {
		return ""
	}
	was, now := strings.Fields(v.Before), strings.Fields(v.After)
	differing := slices.DeleteFunc(slices.Clone(was), func(word string) bool { return slices.Contains(now, word) })
	if len(was) == len(now) && len(differing) == 1 && strings.HasSuffix(differing[0], "%") && strings.Count(v.After, "%") == 1 {
		return "It was " + differing[0]
	}
	return "Before: " + inSentence(v.Before)
}

// inSentence makes a verdict's headline fit after a comma or a colon.
func inSentence(headline string) string {
	headline = strings.TrimSuffix(headline, ".")
	for _, opening := range []string{"The ", "It ", "No ", "One ", "Some ", "A player ", "A typical ", "This ", "Inconclusive"} { // Others may start with a name.
		if strings.HasPrefix(headline, opening) {
			headline = lowered(headline)
		}
	}
	return headline
}

// standing says how much a verdict matters and why, to follow "Shown because".
func (d *dossier) standing(v VerdictShift) (urgency, string) {
	switch {
	case v.Break:
		return broken, "the changes break it"
	case v.isBadNews():
		return missed, "it needs attention"
	case v.Before == "":
		return moved, "it is new"
	case v.hasMoved():
		return moved, "its result has changed"
	case d.changed():
		return background, "the changes touch it, though its verdict stays"
	}
	return background, "this is how it plays as things stand"
}

// verdictEvidence gives a slide to each verdict of one test: the verdict as its title, over one
// chart of the subject's own report, with the earlier state as a ghost.
func verdictEvidence(id string, tool report.Tool, test string, charts verdictCharts) evidence {
	pickSubjects := func(ctx context.Context, d *dossier) (picks []pick, err error) {
		verdicts, err := d.verdicts(ctx)
		for _, v := range verdicts {
			if v.Tool == tool && v.Test == test {
				urgency, _ := d.standing(v)
				picks = append(picks, pick{name: v.Name, urgency: urgency})
			}
		}
		return picks, err
	}
	show := func(ctx context.Context, d *dossier, name string) (report.Block, error) {
		source, exists := Find(d.sources, tool, name)
		if !exists {
			return nothingToShow(), nil
		}
		shifts, err := d.verdictsOn(ctx, source)
		if i := slices.IndexFunc(shifts, func(v VerdictShift) bool { return v.Test == test }); i >= 0 {
			return d.verdictSlide(ctx, shifts[i], charts)
		}
		if d.dragging {
			return report.Block{Title: name, Chart: &report.Chart{Empty: "This is worked out when the slider is let go."}}, err
		}
		return nothingToShow(), err
	}
	return evidence{id, tool, pickSubjects, show}
}

func (d *dossier) verdictSlide(ctx context.Context, v VerdictShift, charts verdictCharts) (report.Block, error) {
	chart, found := charts.find(v.now.Ghosted(v.was))
	detail := v.now.Verdict.Detail
	if !found {
		// The test's own report lacks the chart. If the subject's cannot be made either, the verdict says why.
		was, now := d.subjectReports(ctx, v)
		if chart, found = charts.find(now.Ghosted(was)); found {
			detail = now.Verdict.Detail
		}
	}
	if !found {
		chart, detail = report.Block{Chart: &report.Chart{Empty: cmp.Or(detail, v.After)}}, ""
	}
	_, why := d.standing(v)
	var wanted string
	if v.Tool == report.Encounters {
		r, err := d.rosters(ctx)
		if err != nil {
			return report.Block{}, err
		}
		why, wanted = r.encounterStanding(v.Name, why)
		chart.Chart = r.withEncounterAims(v.Name, *chart.Chart)
	}
	chart.Title, chart.Caption = v.finding(), sentences("Shown because "+why, wanted, v.howItWas(), detail, chart.Caption)
	return chart, ctx.Err()
}

// subjectReports returns the reports of a verdict's subject, each empty if it cannot be made.
// Each point of an encounter's charts is a fight, so it gets only the chart that its slide shows.
func (d *dossier) subjectReports(ctx context.Context, v VerdictShift) (was, now report.Report) {
	if v.Tool != report.Encounters {
		was, now, _ = d.Both(ctx, v.Tool, v.Name, classes.Focus{})
		return was, now
	}
	byEnemies := func(design project.Design) (r report.Report) {
		if fight, err := encounters.Open(design, v.Name, d.memo); err == nil {
			r, _ = fight.ByEnemies(ctx)
		}
		return r
	}
	return byEnemies(d.Before.Design), byEnemies(d.After.Design)
}

// encounterStanding words the targets of an encounter. If one is missed, that takes the place of why it is shown.
func (r *rosters) encounterStanding(name, usualWhy string) (why, wanted string) {
	why = usualWhy
	for _, c := range r.after.whole {
		if c.Target.Encounter != name {
			continue
		}
		if c.Fails() {
			why = "it misses its target"
		}
		status, _ := classes.Status(c)
		wanted = sentences(wanted, fmt.Sprintf("%s wanted: %s; %s",
			project.Measures[c.Target.Measure].Label, classes.TargetBand(c.Target, c.Clock), status))
	}
	return why, wanted
}

// withEncounterAims rules a chart of an encounter's win chance at the ends of its targets.
func (r *rosters) withEncounterAims(name string, c report.Chart) *report.Chart {
	for _, check := range r.after.whole {
		if t := check.Target; t.Encounter == name && t.Measure == project.Win && t.At.IsEmpty() {
			c.Guides = slices.Concat(c.Guides, aimGuides(t, check.Clock))
		}
	}
	return &c
}

// mainVerdicts leaves out the careless player unless there is news of him.
func (d *dossier) mainVerdicts(ctx context.Context) ([]VerdictShift, error) {
	verdicts, err := d.verdicts(ctx)
	verdicts = slices.DeleteFunc(verdicts, func(v VerdictShift) bool { return v.Test == carelessTest && !v.hasMoved() })
	slices.SortStableFunc(verdicts, func(a, b VerdictShift) int {
		first, _ := d.standing(a)
		second, _ := d.standing(b)
		return cmp.Compare(second, first)
	})
	return verdicts, err
}

// verdictsClause reads "2 of 7 duels need attention". It needs a verdict.
func verdictsClause(verdicts []VerdictShift) string {
	subjects, troubled, tools := map[subjectKey]bool{}, map[subjectKey]bool{}, []report.Tool{}
	for _, v := range verdicts {
		key := subjectKey{v.Tool, v.Name}
		subjects[key] = true
		if v.isBadNews() {
			troubled[key] = true
		}
		if !slices.Contains(tools, v.Tool) {
			tools = append(tools, v.Tool)
		}
	}
	if len(subjects) == 1 {
		return verdicts[0].finding()
	}
	var nouns []string
	for _, tool := range tools {
		isOfTool := func(k *kind) bool { return k.isSubject() && k.tool == tool }
		nouns = append(nouns, kinds[slices.IndexFunc(kinds, isOfTool)].noun+"s")
	}
	switch len(troubled) {
	case 0:
		return fmt.Sprintf("None of %d %s needs attention", len(subjects), report.List(nouns))
	case 1:
		return fmt.Sprintf("1 of %d %s needs attention", len(subjects), report.List(nouns))
	}
	return fmt.Sprintf("%d of %d %s need attention", len(troubled), len(subjects), report.List(nouns))
}

// isSubject reports whether each row of the kind has a report, and so verdicts, of its own.
func (k *kind) isSubject() bool {
	return k == encounterKind || k == curveKind || k == duelKind || k == levelKind
}

func pickVerdicts(ctx context.Context, d *dossier) ([]pick, error) {
	const fewest = mostLines + 1 // Fewer are all on page one.
	verdicts, err := d.mainVerdicts(ctx)
	return pickIf(len(verdicts) >= fewest, overview), err
}

func showVerdicts(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	verdicts, err := d.mainVerdicts(ctx)
	if err != nil || len(verdicts) == 0 {
		return nothingToShow(), err
	}
	block := verdictsTable(verdicts)
	for i, v := range verdicts {
		if v.isBadNews() {
			block.Table.Rows[i][2].Tone = report.Warning
		}
	}
	if !d.changed() {
		block.Table = withoutBefore(block.Table)
	}
	block.Title, block.Caption = verdictsClause(verdicts), "Shown because it has them all in one place. Those that need attention come first."
	return fitted(block), nil
}

func pickTurrets(_ context.Context, d *dossier) ([]pick, error) {
	was, now := d.Before.Design.Turrets, d.After.Design.Turrets
	worthHasMoved := slices.ContainsFunc(now, func(t project.Turret) bool {
		i := project.Index(was, t.Name)
		return i < 0 || worthOf(was[i]) != worthOf(t)
	})
	return pickIf(len(now) > 1 && (worthHasMoved || !d.changed() && len(d.After.Design.Levels) == 0), background), nil
}

// worthOf is the damage a second that 100 coins buy.
func worthOf(t project.Turret) float64 {
	_, perCoin := defence.Firepower(t)
	return 100 * perCoin
}

func showTurrets(_ context.Context, d *dossier, _ string) (report.Block, error) {
	was, now := d.Before.Design.Turrets, d.After.Design.Turrets
	if len(now) == 0 {
		return nothingToShow(), nil
	}
	chart := func(design project.Design) report.Report {
		return report.Report{Blocks: []report.Block{towers.ValueChart(design.Defence)}}
	}
	block := chart(d.After.Design).Ghosted(chart(d.Before.Design)).Blocks[0]
	block.Chart.Y.Label = "Damage a second for 100 coins" // A slide has the room that the page lacks.
	best := slices.MaxFunc(now, func(a, b project.Turret) int { return cmp.Compare(worthOf(a), worthOf(b)) })
	format := func(worth float64) string { return project.Decimal(math.Round(10*worth) / 10) }
	block.Title = fmt.Sprintf("Against one creep, %s buys most: %s damage a second for 100 coins", best.Name, format(worthOf(best)))
	largest := 0.0
	forBoth(was, now, func(before, after *project.Turret) {
		from, to := worthOf(*before), worthOf(*after)
		if size := math.Abs(to-from) / max(from, to); size > largest {
			largest = size
			block.Title = fmt.Sprintf("100 coins of %s buy %s damage a second%s", after.Name, format(to), since(from, to, format))
		}
	})
	block.Caption = sentences("Shown because players build what pays best", block.Caption)
	return block, nil
}
