package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// mostLines is how many sentences a part of page one has.
const mostLines = 5

// lines is the sentences of one part of page one, the most important first.
type lines []report.Cell

func (l *lines) add(tone report.Tone, text string) {
	if text != "" {
		*l = append(*l, report.Text(sentences(text)).Toned(tone))
	}
}

// part keeps what fits and counts the rest. With no sentence at all it says otherwise.
func (l lines) part(heading, otherwise string) report.SummaryPart {
	if len(l) == 0 {
		l.add(report.Neutral, otherwise)
	}
	if len(l) > mostLines {
		l = append(l[:mostLines-1:mostLines-1], report.Text("And "+report.Thousands(int64(len(l)-mostLines+1))+" more."))
	}
	return report.SummaryPart{Heading: heading, Lines: l}
}

// The headings of page one.
const (
	wantedHeading   = "What was wanted"
	changesHeading  = "What changes"
	effectsHeading  = "What that does"
	risksHeading    = "What it risks"
	decisionHeading = "The decision asked for"
)

// pageOne returns the summary, under its headline and the dates.
func (d *dossier) pageOne(ctx context.Context) (report.Block, error) {
	if d.HasOptions() {
		return d.optionsSummary(ctx)
	}
	s, err := d.situation(ctx)
	if err != nil {
		return report.Block{}, err
	}
	return s.summary(ctx)
}

// situation is all the results that page one tells of.
type situation struct {
	*dossier
	roster   *rosters
	result   *Comparison
	picks    pickRates
	subjects []VerdictShift // the most urgent first
}

func (d *dossier) situation(ctx context.Context) (s situation, err error) {
	s.dossier = d
	if s.result, err = d.comparison(ctx); err != nil {
		return s, err
	}
	if s.roster, err = d.rostersWithMoves(ctx); err != nil {
		return s, err
	}
	s.picks = *d.knownPicks // The comparison is made from them.
	s.subjects, err = d.mainVerdicts(ctx)
	return s, err
}

// lacksTargets reports whether the deck is about classes that nothing says how to judge.
func (s situation) lacksTargets() bool {
	return s.coversClasses() && s.roster.after.Len() > 1 && len(s.roster.after.whole) == 0
}

// openIssues counts what is wrong, other than breaks.
func (s situation) openIssues() int {
	isOpen := func(t TargetShift) bool {
		return t.Status == stillMissed || t.Status == newMissed || t.Status == tooClose
	}
	return countOf(s.roster.targets, isOpen) + countOf(s.subjects, func(v VerdictShift) bool { return v.isBadNews() && !v.Break })
}

func (s situation) summary(ctx context.Context) (report.Block, error) {
	changes, err := s.changeLines(ctx)
	effects := effectsHeading
	if !s.changed() {
		effects = "Where it stands"
	}
	summary := &report.Summary{
		Tone: s.tone(),
		Parts: [...]report.SummaryPart{
			s.wanted(),
			changes.part(changesHeading, ""),
			s.effectLines().part(effects, "No result that Ballast works out has moved."),
			s.riskLines(ctx).part(risksHeading, "None was found: nothing is broken, and nothing misses its target."),
		},
		Decision: s.decision(s.usualDecision()),
	}
	return report.Block{Title: s.headline(), Caption: s.dateline(), Summary: summary}.MarkedSimulated(s.roster.simulated()), err
}

func (s situation) tone() report.Tone {
	switch {
	case len(s.result.Breaks) > 0:
		return report.Bad
	case s.openIssues() > 0:
		return report.Warning
	case s.lacksTargets():
		return report.Neutral
	}
	return report.Good
}

func (s situation) headline() string {
	targets := s.roster.targetsClause()
	news := slices.IndexFunc(s.subjects, VerdictShift.hasMoved)
	switch {
	case s.changed() && targets != "":
		return fmt.Sprintf("After %s, %s and %s", s.changeCount(), targets, s.result.breaksClause())
	case s.changed() && news >= 0 && (len(s.result.Breaks) == 0 || s.subjects[news].Break):
		return fmt.Sprintf("After %s, %s. %s", s.changeCount(), s.result.breaksClause(), s.subjects[news].finding())
	case s.changed():
		return fmt.Sprintf("After %s, %s", s.changeCount(), s.result.breaksClause())
	case targets != "" && slices.ContainsFunc(s.subjects, VerdictShift.isBadNews):
		return capitalised(targets) + ". " + verdictsClause(s.subjects)
	case targets != "":
		return capitalised(targets)
	case s.roster.after.Len() > 1 && !slices.ContainsFunc(s.subjects, VerdictShift.isBadNews):
		return s.roster.standingFinding()
	case len(s.subjects) > 0:
		return verdictsClause(s.subjects)
	}
	return "There is too little to judge yet"
}

func (p *Pair) hasBaseline() bool { return p.Before.Name != p.After.Name || len(p.Changes) > 0 }

// mostDatelineParts is as many as fit on its one line.
const mostDatelineParts = 4

// dateline reads "2030-01-09 · Baseline: Live, of 2030-01-02 · Under review: Now".
func (p *Pair) dateline() string {
	dated := func(s State) string {
		if s.Date == "" {
			return s.Name
		}
		return s.Name + " (" + s.Date + ")"
	}
	parts := []string{project.Today(), "No baseline"}
	if p.hasBaseline() || p.HasOptions() {
		parts[1] = "Baseline: " + dated(p.Before)
	}
	if !p.HasOptions() && p.After.Name != project.Now {
		parts = append(parts, "Under review: "+dated(p.After))
	}
	for _, v := range p.After.Design.Variables {
		if p.After.Design.Reads(v.Key) && len(parts) < mostDatelineParts {
			parts = append(parts, capitalised(v.Key)+" "+project.Decimal(v.Value)+" unless stated")
		}
	}
	return strings.Join(parts, "  ·  ")
}

func (s situation) wanted() report.SummaryPart {
	var l lines
	l.add(report.Neutral, s.Agenda.Goal)
	for _, text := range wantedOf(s.roster.after.targets, s.roster.after.Roster().Rules.Clock, mostLines-len(l)) {
		l.add(report.Neutral, text)
	}
	has := func(tool report.Tool, test string) bool {
		return slices.ContainsFunc(s.subjects, func(v VerdictShift) bool { return v.Tool == tool && v.Test == test })
	}
	if has(report.Curves, mainTest) {
		l.add(report.Neutral, "Damage that rises with each hit, and that a few lucky hits barely move")
	}
	for _, duel := range s.After.Design.Duels {
		if slices.ContainsFunc(s.subjects, func(v VerdictShift) bool { return v.Name == duel.Name && v.Test == enemiesTest }) {
			var wins []string
			for _, enemy := range duel.Enemies {
				wins = append(wins, enemy.Name+" "+project.Percent.Format(enemy.PlayerWins))
			}
			l.add(report.Neutral, duel.Name+": a player who beats "+report.List(wins)+" of the time")
		}
	}
	if has(report.Towers, mainTest) {
		l.add(report.Neutral, "Levels in which a careful player stops every wave")
	}
	if has(report.Towers, varietyTest) {
		l.add(report.Neutral, "No win with only one or two turret types")
	}
	return l.part(wantedHeading, "No goal or target has been set.")
}

// wantedOf words the targets in at most that many sentences.
func wantedOf(targets []project.Target, clock project.Clock, room int) (wanted []string) {
	describe := func(t project.Target) string { return classes.TargetName(t) + ": " + classes.TargetBand(t, clock) }
	if len(targets) <= room {
		for _, t := range targets {
			wanted = append(wanted, describe(t))
		}
		return wanted
	}
	common := targets[0]
	common.Class = fmt.Sprintf("Each of %d classes", len(targets))
	differs := func(t project.Target) bool {
		t.Class = common.Class
		return t != common
	}
	canSayOnce := common.Group == "" && common.Measure != project.HPLeft && common.Measure != project.Edge
	if canSayOnce && !slices.ContainsFunc(targets, differs) {
		return []string{describe(common)}
	}
	return []string{fmt.Sprintf("%d targets, such as %s", len(targets), describe(targets[0]))}
}

// changeLines lists the changes or, if there are none, one that would meet every target.
func (s situation) changeLines(ctx context.Context) (l lines, err error) {
	for _, c := range largestFirst(s.proposed()) {
		l.add(report.Neutral, c.line())
	}
	switch {
	case s.changed():
		return l, nil
	case s.hasBaseline():
		l.add(report.Neutral, "Nothing has changed since “"+s.Before.Name+"”")
	default:
		l.add(report.Neutral, "Nothing yet: this is the game as it stands")
	}
	if s.roster.after.missed() > 0 {
		l.add(report.Neutral, s.roster.after.SingleFix(ctx))
	}
	return l, ctx.Err()
}

// byModel ends a sentence that rests on a model of players or of cost, and not on the rules alone.
const byModel = ", by Ballast’s model"

func (s situation) effectLines() (l lines) {
	r := s.roster
	if len(r.after.whole) > 0 && s.coversClasses() {
		tone := report.Neutral
		if r.after.missed() == 0 {
			tone = report.Good
		}
		l.add(tone, r.targetsFinding())
	}
	switch {
	case r.after.Len() < 2 || !s.coversClasses() || r.contest.PartiesOnly:
	case r.hasContestMoved() && r.contest.Measure == project.Edge:
		finding, _ := r.movers()
		l.add(report.Neutral, finding+byModel)
	case len(r.moves) > 0:
		m := r.moves[0]
		l.add(report.Neutral, "The largest move: "+m.finding(m.measure, r.after.Roster().Rules.Clock, m.before, m.after))
	case s.changed():
		l.add(report.Neutral, "No matchup moves")
		l.add(report.Neutral, r.standingFinding())
	default:
		l.add(report.Neutral, r.standingFinding())
	}
	if s.picks.tells() && (!s.changed() || slices.ContainsFunc(s.picks.shifts, PickShift.hasMoved)) {
		l.add(report.Neutral, s.picks.finding()+byModel)
	}
	for _, v := range s.subjects {
		const fewEnough = 3 // for there to be room for how each stood
		switch {
		case v.hasMoved() && len(s.subjects) <= fewEnough:
			l.add(report.Neutral, sentences(v.finding(), v.howItWas()))
		case !v.isBadNews() || v.hasMoved() || len(s.subjects) == 1:
			l.add(report.Neutral, v.finding())
		}
	}
	return l
}

// noticedGrowth is the share of a stat from which a change is sure to be talked about.
const noticedGrowth = 0.3

func (s situation) usualDecision() string {
	these := "the " + s.changeCount()
	if len(s.proposed()) == 1 {
		these = "the change"
	}
	open := report.Count(s.openIssues(), "problem", "problems")
	switch accidents := len(s.result.Breaks); {
	case accidents > 0:
		return fmt.Sprintf("Send %s back, or accept %s as intended", these, report.Count(accidents, "break", "breaks"))
	case s.changed() && s.openIssues() > 0:
		return fmt.Sprintf("Approve %s as a step, with %s still open", these, open)
	case s.changed():
		return "Approve " + these
	case s.openIssues() > 0:
		return fmt.Sprintf("Agree to a round of balancing, or accept %s as things stand", open)
	case s.lacksTargets():
		return "Agree on targets for the classes, or keep the numbers as they stand"
	}
	return "Keep the numbers as they stand"
}

// decision is the designer's own question, if she has put one.
func (p *Pair) decision(usual string) report.SummaryPart {
	var l lines
	l.add(report.Neutral, cmp.Or(strings.TrimSpace(p.Agenda.Ask), usual))
	return l.part(decisionHeading, "")
}
