package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
)

// dossier is the results that a deck is made from. Each is worked out when a slide first
// asks for it, and only once. It is for one goroutine.
type dossier struct {
	*Pair
	// focus is what a presenter's sliders are on.
	focus   classes.Focus
	sources []report.Source

	knownRosters    *rosters
	knownComparison *Comparison
	knownPicks      *pickRates
	knownVerdicts   map[subjectKey][]VerdictShift
	knownOptions    []option
}

type subjectKey struct {
	tool report.Tool
	name string
}

func (p *Pair) newDossier(focus classes.Focus) *dossier {
	moving := *p
	moving.dragging = focus.Dragging
	return &dossier{
		Pair:          &moving,
		focus:         focus,
		sources:       catalogue.Sources(p.After.Design),
		knownVerdicts: map[subjectKey][]VerdictShift{},
	}
}

// changed tells a deck about a proposal from one about the game as it stands.
func (d *dossier) changed() bool { return len(d.Changes) > 0 }

// coversClasses reports whether the deck is about the classes: the changes touch them, or there are no changes.
func (d *dossier) coversClasses() bool {
	isCovered := func(s report.Source) bool { return s.Tool == report.Classes && (!d.changed() || d.touches(s)) }
	return slices.ContainsFunc(d.sources, isCovered)
}

func (d *dossier) rosters(ctx context.Context) (_ *rosters, err error) {
	if d.knownRosters == nil {
		d.knownRosters, err = d.Pair.rosters(ctx)
	}
	return d.knownRosters, err
}

// rostersWithMoves is [dossier.rosters] with the contest's results and its largest moves.
func (d *dossier) rostersWithMoves(ctx context.Context) (*rosters, error) {
	r, err := d.rosters(ctx)
	if err == nil && r.results == nil {
		err = r.workOutContest(ctx, d.changed())
	}
	return r, err
}

func (d *dossier) pickRates(ctx context.Context) (pickRates, error) {
	if d.knownPicks != nil {
		return *d.knownPicks, nil
	}
	r, err := d.rosters(ctx)
	if err != nil {
		return pickRates{}, err
	}
	picks, err := r.pickRates(ctx)
	if err == nil {
		d.knownPicks = &picks
	}
	return picks, err
}

func (d *dossier) comparison(ctx context.Context) (*Comparison, error) {
	if d.knownComparison != nil {
		return d.knownComparison, nil
	}
	r, err := d.rosters(ctx)
	if err != nil {
		return nil, err
	}
	picks, err := d.pickRates(ctx)
	if err != nil {
		return nil, err
	}
	c := Comparison{
		Before: d.Before.Name, After: d.After.Name, Same: !d.changed(), Changes: append([]Change{}, d.Changes...),
		Targets: r.targets, Wishes: r.wishes, Matchups: r.shifts, PickRates: picks.shifts, Verdicts: []VerdictShift{},
	}
	for _, source := range d.sources {
		if !d.touches(source) {
			continue
		}
		shifts, err := d.verdictsOn(ctx, source)
		if err != nil {
			return nil, err
		}
		c.Verdicts = append(c.Verdicts, shifts...)
	}
	c.listBreaks(r, d.Agenda.Intended)
	d.knownComparison = &c
	return &c, nil
}

// verdictsOn returns the verdicts on one curve, duel or level.
func (d *dossier) verdictsOn(ctx context.Context, source report.Source) ([]VerdictShift, error) {
	key := subjectKey{source.Tool, source.Name}
	if known, ok := d.knownVerdicts[key]; ok || source.Name == "" {
		return known, nil
	}
	shifts, err := d.verdictShifts(ctx, source)
	if err == nil {
		d.knownVerdicts[key] = shifts
	}
	return shifts, err
}

// verdicts lists those that a meeting should hear: all that the changes touch and all that
// are bad news or, if nothing has changed, all.
func (d *dossier) verdicts(ctx context.Context) (all []VerdictShift, err error) {
	for _, source := range d.sources {
		shifts, err := d.verdictsOn(ctx, source)
		if err != nil {
			return nil, err
		}
		for _, v := range shifts {
			if !d.changed() || d.touches(source) || v.isBadNews() {
				all = append(all, v)
			}
		}
	}
	return all, nil
}

// mostRows is how many rows of a table fit on one page with room to spare.
const mostRows = 16

// fitted cuts a table to one page, and says in the caption how much is left out.
func fitted(block report.Block) report.Block { return cutTo(block, mostRows) }

// cutTo is [fitted] for any number of lines.
func cutTo(block report.Block, mostLines int) report.Block {
	const mostLetters = 140
	rows := block.Table.Rows
	table := report.Table{Columns: block.Table.Columns}
	lines := 0
	for _, row := range rows {
		row, longest := slices.Clone(row), 0
		for i := range row {
			row[i].Text = shortened(row[i].Text, mostLetters)
			longest = max(longest, len([]rune(row[i].Text)))
		}
		if lines += 1 + longest/60; lines > mostLines {
			break
		}
		table.Add(row...)
	}
	if len(table.Rows) < len(rows) {
		block.Caption = sentences(block.Caption, fmt.Sprintf("These are the first %d of %s", len(table.Rows), report.Thousands(int64(len(rows)))))
	}
	block.Table = &table
	return block
}

func shortened(text string, mostLetters int) string {
	if letters := []rune(text); len(letters) > mostLetters {
		return string(letters[:mostLetters-1]) + "…"
	}
	return text
}

// sentences joins those that are not empty, each with one full stop.
func sentences(all ...string) string {
	var kept []string
	for _, s := range all {
		if s = strings.TrimSpace(s); s == "" {
			continue
		}
		if !strings.ContainsAny(s[len(s)-1:], ".?!") {
			s += "."
		}
		kept = append(kept, s)
	}
	return strings.Join(kept, " ")
}

// since reads ", up from 12%" or ", down from 12%". It is empty if the two read alike.
func since(was, now float64, format func(float64) string) string {
	switch {
	case format(was) == format(now):
		return ""
	case now > was:
		return ", up from " + format(was)
	case now < was:
		return ", down from " + format(was)
	}
	return "" // One of them is not known.
}
