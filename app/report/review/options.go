package review

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// The tables that set the options side by side.
const (
	OptionScoresID  = "option-scores"
	optionChangesID = "option-changes"
	optionResultsID = "option-results"
)

// OptionsOf returns the proposals that a valid project sets side by side.
func OptionsOf(p project.Project) (states []State) {
	for _, name := range p.Review.Options {
		if i := project.Index(p.Review.Snapshots, name); i >= 0 {
			states = append(states, StateOf(p.Review.Snapshots[i]))
		} else {
			states = append(states, State{Name: project.Now, Design: p.Design})
		}
	}
	return states
}

// WithAgendaOf gives the pair a project's agenda and options, and returns it.
func (p *Pair) WithAgendaOf(home project.Project) *Pair {
	p.Agenda, p.Options = home.Review.Agenda, OptionsOf(home)
	return p
}

// HasOptions reports whether the deck is a choice among options, and not about the later state.
func (p *Pair) HasOptions() bool { return len(p.Options) > 1 }

// OptionLetter returns A for the first option.
func OptionLetter(i int) string { return string(rune('A' + i)) }

// option is one proposal, compared with the baseline.
type option struct {
	letter string
	situation
	// bySize is its changes, the largest first.
	bySize []Change
}

func (o option) label() string { return o.letter + ": " + o.After.Name }

func (o option) met() int       { return o.roster.after.met() }
func (o option) accidents() int { return len(o.result.Breaks) }

// outcome reads "all 3 targets are met and nothing breaks".
func (o option) outcome() string {
	if targets := o.roster.targetsClause(); targets != "" {
		return targets + " and " + o.result.breaksClause()
	}
	return o.result.breaksClause()
}

// beats reports whether o is better than the other in some way and worse in none.
func (o option) beats(other option) bool {
	gains := []int{o.met() - other.met(), other.accidents() - o.accidents(), other.openIssues() - o.openIssues()}
	return slices.Min(gains) >= 0 && slices.Max(gains) > 0
}

// options compares each proposal with the baseline. They are always for an audience, so they have no notes.
func (d *dossier) options(ctx context.Context) ([]option, error) {
	if d.knownOptions != nil {
		return d.knownOptions, nil
	}
	var options []option
	for i, state := range d.Options {
		baseline := State{d.Before.Name, d.unaligned, d.Before.Date}
		pair := NewDisclosedPair(baseline, state, project.Disclosure{OutOfPlay: d.NotesOutOfPlay}, d.memo)
		pair.Agenda = d.Agenda
		s, err := pair.newDossier(classes.Focus{}).situation(ctx)
		if err != nil {
			return nil, err
		}
		options = append(options, option{OptionLetter(i), s, largestFirst(pair.proposed())})
	}
	d.knownOptions = options
	return options, nil
}

// unbeaten lists the options that no other beats. There is always one.
func unbeaten(options []option) []option {
	return slices.DeleteFunc(slices.Clone(options), func(o option) bool {
		return slices.ContainsFunc(options, func(other option) bool { return other.beats(o) })
	})
}

func anySimulated(options []option) bool {
	return slices.ContainsFunc(options, func(o option) bool { return o.roster.simulated() })
}

func letters(options []option) (all []string) {
	for _, o := range options {
		all = append(all, o.letter)
	}
	return all
}

func optionsFinding(options []option) string {
	best := unbeaten(options)
	switch {
	case len(best) == 1:
		return fmt.Sprintf("Option %s does best: %s", best[0].letter, best[0].outcome())
	case !slices.ContainsFunc(best, func(o option) bool { return o.outcome() != best[0].outcome() }):
		return fmt.Sprintf("Options %s are level: %s", report.List(letters(best)), best[0].outcome())
	}
	return fmt.Sprintf("Options %s are each better in one way and worse in another", report.List(letters(best)))
}

// OptionResults is the result of [Pair.CompareOptions].
type OptionResults struct {
	Baseline string `json:"baseline"`
	// Best has the letters of those that no other option beats on targets met, accidental breaks and open problems together.
	Best []string `json:"best"`
	// Options compares each with the baseline, from A on.
	Options []Comparison `json:"options"`
}

// CompareOptions sets the options side by side. There must be at least two.
func (p *Pair) CompareOptions(ctx context.Context) (report.With[OptionResults], error) {
	options, err := p.newDossier(classes.Focus{}).options(ctx)
	if err != nil {
		return report.With[OptionResults]{}, err
	}
	result := OptionResults{Baseline: p.Before.Name, Best: letters(unbeaten(options))}
	for _, o := range options {
		c := *o.result
		if c.Notes, err = o.patchNotes(ctx, o.roster, c.Verdicts); err != nil {
			return report.With[OptionResults]{}, err
		}
		result.Options = append(result.Options, c)
	}
	words := report.Report{
		Title: "Options", Verdict: report.Verdict{Headline: optionsFinding(options)},
		Blocks: []report.Block{optionScores(options), optionChanges(options), optionResults(options)},
	}
	return report.WithResult(words, result), nil
}

// sideBySide is a table with a row for each thing and a column for the baseline and for each option.
type sideBySide struct {
	report.Table
	rowOf map[string]int
}

func newSideBySide(heading string, options []option) *sideBySide {
	t := &sideBySide{rowOf: map[string]int{}}
	t.Columns = []report.Column{{Key: "name", Heading: heading}, {Key: "baseline", Heading: options[0].Before.Name}}
	for _, o := range options {
		t.Columns = append(t.Columns, report.Column{Key: o.letter, Heading: o.label()})
	}
	return t
}

// set fills in one option's cell. Until they are set, the others in its row have the baseline's value.
func (t *sideBySide) set(name string, option int, before, after report.Cell) {
	if _, exists := t.rowOf[name]; !exists {
		t.rowOf[name] = len(t.Rows)
		t.Add(append([]report.Cell{report.Text(name)}, slices.Repeat([]report.Cell{before}, len(t.Columns)-1)...)...)
	}
	t.Rows[t.rowOf[name]][2+option] = after
}

func warnIf(bad bool, cell report.Cell) report.Cell {
	if bad {
		return cell.Toned(report.Warning)
	}
	return cell
}

func optionScores(options []option) report.Block {
	t := newSideBySide("", options)
	count := func(n int) report.Cell { return report.Text(report.Thousands(int64(n))) }
	share := func(n, total int) report.Cell { return report.Text(fmt.Sprintf("%d of %d", n, total)) }
	for i, o := range options {
		if total := len(o.roster.after.whole); total > 0 {
			t.set("Targets met", i, share(o.roster.before.met(), len(o.roster.before.whole)),
				warnIf(o.roster.after.missed() > 0, share(o.met(), total)))
		}
		t.set("Accidental breaks", i, report.Cell{}, warnIf(o.accidents() > 0, count(o.accidents())))
		t.set("Problems still open", i, report.Cell{}, warnIf(o.openIssues() > 0, count(o.openIssues())))
		if rates := o.picks.shifts; o.picks.tells() {
			t.set("Classes worth picking", i, share(countOf(rates, PickShift.wasPicked), o.roster.before.Len()),
				share(countOf(rates, PickShift.isPicked), o.roster.after.Len()))
		}
		t.set("Changes", i, report.Cell{}, count(len(o.proposed())))
		if largest, isNumber := largestGrowth(o.Changes); isNumber {
			t.set("Largest change", i, report.Cell{}, report.Text(growthText(largest.growth())+" "+largest.what()))
		}
	}
	return report.Block{ID: OptionScoresID, Title: "The options", Table: &t.Table}.MarkedSimulated(anySimulated(options))
}

func optionChanges(options []option) report.Block {
	t := newSideBySide("What", options)
	for rank := 0; slices.ContainsFunc(options, func(o option) bool { return rank < len(o.bySize) }); rank++ {
		for i, o := range options { // Rank by rank, so that a table that is cut short has each option's largest.
			if rank >= len(o.bySize) {
				continue
			}
			c := o.bySize[rank]
			after := c.After.String()
			if growth := c.growth(); !math.IsNaN(growth) {
				after += " (" + growthText(growth) + ")"
			} else if after == "" {
				after = "none"
			}
			t.set(c.Name+": "+c.label, i, report.Text(c.Before.String()), report.Text(after))
		}
	}
	for _, row := range t.Rows {
		for column := 2; column < len(row); column++ {
			if row[column] == row[1] {
				row[column] = report.Text("–")
			}
		}
	}
	return report.Block{ID: optionChangesID, Title: "What each changes", Caption: "A dash is no change", Table: &t.Table}
}

func optionResults(options []option) report.Block {
	t := newSideBySide("Result", options)
	for i, o := range options {
		for _, target := range slices.Concat(o.roster.liveTargets(), o.roster.liveWishes()) {
			format, before := target.now.Unit().Format, report.Cell{}
			if was := o.roster.resultBefore(target); !math.IsNaN(was) {
				before = report.Text(format(was))
			}
			name := classes.TargetName(target.target) + ", wanted " + target.wanted()
			t.set(name, i, before, warnIf(!target.isMet(), report.Text(format(target.now.Actual))))
		}
		for _, v := range o.subjects {
			t.set(v.Label(), i, report.Text(v.Before), warnIf(v.isBadNews(), report.Text(v.After)))
		}
	}
	var notable []move
	for _, o := range options {
		for _, m := range slices.Concat(o.brokenMoves(), o.roster.moves) {
			isListed := func(other move) bool { return other.isBetween(m.matchup) }
			if _, isTargeted := o.roster.targetOf(m.matchup); !isTargeted && !slices.ContainsFunc(notable, isListed) {
				notable = append(notable, m)
			}
		}
	}
	for _, m := range notable {
		breaksIt := func(b Breakage) bool { return !b.Intended() && b.fight.isBetween(m.matchup) }
		for i, o := range options {
			isBroken := slices.ContainsFunc(o.result.AllBreaks, breaksIt)
			before, after := o.roster.resultsOf(m)
			t.set(classes.TargetName(project.Target{Class: m.class, Against: m.against, Measure: m.measure, At: m.at}),
				i, before, warnIf(isBroken, after))
		}
	}
	// What any option misses or breaks comes first, so that a table that is cut short has it.
	isSound := func(row []report.Cell) bool {
		return !slices.ContainsFunc(row, func(cell report.Cell) bool { return cell.Tone.IsTrouble() })
	}
	troubled := slices.DeleteFunc(slices.Clone(t.Rows), isSound)
	t.Rows = slices.Concat(troubled, slices.DeleteFunc(t.Rows, func(row []report.Cell) bool { return !isSound(row) }))
	return report.Block{ID: optionResultsID, Title: "What each does", Table: &t.Table}.MarkedSimulated(anySimulated(options))
}

// brokenMoves lists the win chances that the option breaks by accident, which need not be among those that move most.
func (o option) brokenMoves() (broken []move) {
	for _, b := range o.result.AllBreaks {
		if !b.Intended() && !b.ofTarget && b.fight.class != "" && o.roster.contest.Measure == project.Win {
			broken = append(broken, move{matchup: b.fight, measure: project.Win})
		}
	}
	return broken
}

// resultsOf looks up another option's move in this one. The cells are empty if this one is balanced for something else.
func (r *rosters) resultsOf(m move) (before, after report.Cell) {
	i := slices.IndexFunc(r.results, func(one results) bool { return one.at == m.at })
	if i < 0 || m.measure != r.contest.Measure {
		return before, after
	}
	cell := func(v float64) report.Cell {
		if math.IsNaN(v) {
			return report.Cell{}
		}
		return report.Text(r.format(v))
	}
	return cell(r.results[i].before.Of(m.class, m.against)), cell(r.results[i].after.Of(m.class, m.against))
}
