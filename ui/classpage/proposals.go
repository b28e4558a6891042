package classpage

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/balance"
	"ballast/ui/form"
	"ballast/ui/look"
)

// listedConflicts is how many of the targets and locks that conflict the panel names.
const listedConflicts = 6

// proposals takes the place of the class editor while what a search found is tried on the
// page. The project stays as it is until Apply.
type proposals struct {
	page       *classPage
	view, foot *fyne.Container

	found  classes.Search
	picked int
	// unticked says, for each change of the picked proposal, that the designer has left it out.
	unticked []bool

	which, next    *look.Button
	outcome, title *look.Text
	why, conflict  *look.Text
	steering       *steeringPanel
	changes        *fyne.Container
	rows           []changeRow
	keep           *form.Tick
	apply          *look.Button
}

func newProposals(c *classPage) *proposals {
	d := &proposals{
		page: c, steering: newSteeringPanel(c), changes: look.Column(0),
		outcome: look.NewText("", look.BodySize, look.TextPaint).Bolded().Wrapped(), title: look.Body("").Bolded().Wrapped(),
		why: look.Small("").Wrapped(), conflict: look.Small("").Wrapped(),
	}
	d.which = look.MenuLink("The proposals that the search found.", d.choices)
	d.next = look.Link("Next", func() { d.pick((d.picked + 1) % len(d.found.Proposals)) }).Helped("Try the next proposal.")
	d.view = look.Column(10,
		look.Section(look.Heading("Proposal"), []fyne.CanvasObject{d.which, d.next}, look.Column(4, d.outcome, d.why, d.conflict)),
		d.steering.view, look.Rule(),
		look.Column(2, d.title, look.Small("Shown on every chart. Nothing has changed yet.").Wrapped(), d.changes))

	d.keep = form.NewTick("Keep a snapshot first", "Keep the numbers as they are now, to compare with on the Review page.", nil)
	d.apply = look.NewButton(look.Primary, "Apply", d.applyTicked).Helped("Apply the changes that are ticked.")
	discard := look.NewButton(look.Outline, "Discard", d.close).Helped("Go back to the roster as it is.")
	d.foot = look.Column(4, d.keep, look.Row(6, discard, look.Grow(1, d.apply)))
	return d
}

func (d *proposals) isOpen() bool { return len(d.found.Proposals) > 0 }

// open tries what a search found.
func (d *proposals) open(found classes.Search) {
	if found.Status == balance.Solved && found.Proposals[0].Patch.Len() == 0 {
		d.close()
		d.page.tell(found.Verdict)
		return
	}
	if !d.isOpen() {
		d.keep.SetValue(len(d.page.env.Doc.Project().Review.Snapshots) < project.MaxSnapshots)
	}
	d.found = found
	d.outcome.SetPaint(look.TonePaint(found.Verdict.Tone))
	d.outcome.SetOrHide(valueIf(found.Status != balance.Solved, found.Verdict.Headline))
	d.why.SetOrHide(strings.TrimSpace(found.Verdict.Detail + " " + found.LimitsNote))
	d.conflict.SetOrHide(conflictWords(found.Conflict))
	d.pick(found.First)
	look.Reveal(d.which)
}

func conflictWords(conflict *report.Block) string {
	if conflict == nil {
		return ""
	}
	lines, rows := []string{conflict.Title + ":"}, conflict.Table.Rows
	for _, row := range rows[:min(len(rows), listedConflicts)] {
		lines = append(lines, "• "+row[0].Text+": "+row[1].Text)
	}
	if len(rows) > listedConflicts {
		lines = append(lines, fmt.Sprintf("and %d more", len(rows)-listedConflicts))
	}
	return strings.Join(lines, "\n")
}

func (d *proposals) close() {
	d.page.search.job.Cancel()
	d.found, d.unticked = classes.Search{}, nil
	d.page.refresh()
}

func (d *proposals) choices() (items []*fyne.MenuItem) {
	for i, p := range d.found.Proposals {
		items = append(items, &fyne.MenuItem{Label: p.Title + " (" + p.Summary() + ")", Checked: i == d.picked, Action: func() { d.pick(i) }})
	}
	return items
}

// pick tries proposal i, with all its changes ticked.
func (d *proposals) pick(i int) {
	proposal := d.found.Proposals[i]
	d.picked, d.unticked = i, make([]bool, proposal.Patch.Len())
	d.title.SetText(proposal.Title)
	d.which.SetText(fmt.Sprintf("%d of %d", i+1, len(d.found.Proposals)))
	look.ShowIf(d.next, len(d.found.Proposals) > 1)
	d.rows, d.changes.Objects = nil, nil
	for k, change := range classes.ChangeLines(proposal.Patch) {
		row := newChangeRow(change, func(ticked bool) {
			d.unticked[k] = !ticked
			d.page.refresh()
		})
		d.rows, d.changes.Objects = append(d.rows, row), append(d.changes.Objects, row.view)
	}
	d.changes.Refresh()
	d.page.refresh()
}

// ticked returns the picked proposal as the designer has ticked it, and leftOut the rest of it.
func (d *proposals) ticked() game.Patch {
	return d.found.Proposals[d.picked].Patch.Without(func(k int) bool { return d.unticked[k] })
}

func (d *proposals) leftOut() game.Patch {
	if !d.isOpen() {
		return game.Patch{}
	}
	return d.found.Proposals[d.picked].Patch.Without(func(k int) bool { return !d.unticked[k] })
}

// warnings are those of the picked proposal, for as long as it is whole.
func (d *proposals) warnings() []string {
	return valueIf(!slices.Contains(d.unticked, true), d.found.Proposals[d.picked].Warnings)
}

func (d *proposals) show(p project.Project) {
	look.ShowIf(d.view, d.isOpen())
	look.ShowIf(d.foot, d.isOpen())
	if !d.isOpen() {
		return
	}
	d.steering.show(p)
	for k, row := range d.rows {
		row.show(!d.unticked[k])
	}
	patch := d.ticked()
	d.apply.SetText("Apply")
	if patch.Len() > 0 {
		d.apply.SetText("Apply " + report.Count(patch.Len(), "change", "changes"))
	}
	d.apply.SetEnabled(patch.Len() > 0 || !patch.Concession.IsZero())
}

func (d *proposals) applyTicked() {
	patch := d.ticked()
	applied := d.page.env.Edit("apply the proposal", func(p *project.Project) {
		if d.keep.Checked {
			p.KeepAs("Before balancing")
		}
		patch.Apply(&p.Roster)
	})
	if applied {
		d.close()
		d.page.env.Say("Changed " + report.Count(patch.Len(), "stat", "stats") + ". Undo takes it back.")
	}
}

// changeRow is one change of a proposal, with the tick that keeps it in.
type changeRow struct {
	view         *fyne.Container
	what, values *look.Text
}

func newChangeRow(change classes.ChangeLine, ticked func(bool)) changeRow {
	row := changeRow{what: look.Body(change.What).Shortened(), values: look.Body(change.Values)}
	tick := form.NewTick("", change.Sentence+". Untick it to see the game without it.", ticked)
	tick.SetValue(true)
	growth := look.Small(change.Growth)
	growth.Align = fyne.TextAlignTrailing
	row.view = look.Sized(0, 26, look.Row(2, look.Sized(26, 26, tick), look.Grow(1, row.what), row.values, look.Sized(40, 0, growth)))
	return row
}

func (r changeRow) show(ticked bool) {
	paint := look.MutedPaint
	if ticked {
		paint = look.TextPaint
	}
	r.what.SetPaint(paint)
	r.values.SetPaint(paint)
}
