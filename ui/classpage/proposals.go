package classpage

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/balance"
	"ballast/ui/look"
	"ballast/ui/proposal"
)

// listedConflicts is how many of the targets and locks that conflict the panel names.
const listedConflicts = 6

// proposals takes the place of the class editor while what a search found is tried on the
// page. The project stays as it is until Apply.
type proposals struct {
	page *classPage
	view *fyne.Container

	found  classes.Search
	picked int

	which, next            *look.Button
	outcome, why, conflict *look.Text
	steering               *steeringPanel
	panel                  *proposal.Panel
}

func newProposals(c *classPage) *proposals {
	d := &proposals{
		page: c, steering: newSteeringPanel(c),
		outcome: look.NewText("", look.BodySize, look.TextPaint).Bolded().Wrapped(),
		why:     look.Small("").Wrapped(), conflict: look.Small("").Wrapped(),
	}
	d.panel = proposal.NewPanel(c.env, proposal.Owner{
		Snapshot: "Before balancing", Refresh: c.refresh,
		Apply: func(p *project.Project) { d.ticked().Apply(&p.Roster) }, Close: func(bool) { d.close() },
	})
	d.which = look.MenuLink("The proposals that the search found.", d.choices)
	d.next = look.Link("Next", func() { d.pick((d.picked + 1) % len(d.found.Proposals)) }).Helped("Try the next proposal.")
	d.view = look.Column(10,
		look.Section(look.Heading("Proposal"), []fyne.CanvasObject{d.which, d.next}, look.Column(4, d.outcome, d.why, d.conflict)),
		d.panel.View, look.Rule(), d.steering.view)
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
	d.found = found
	d.outcome.SetPaint(look.TonePaint(found.Verdict.Tone))
	d.outcome.SetOrHide(valueIf(found.Status != balance.Solved, found.Verdict.Headline))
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
	d.page.search.Job.Cancel()
	d.found = classes.Search{}
	d.panel.Withdraw()
	d.page.refresh()
}

func (d *proposals) choices() (items []*fyne.MenuItem) {
	for i, p := range d.found.Proposals {
		items = append(items, &fyne.MenuItem{
			Label:   p.Title + " (" + p.Summary() + ")",
			Checked: i == d.picked,
			Action:  func() { d.pick(i) },
		})
	}
	return items
}

// pick tries proposal i, with all its changes ticked.
func (d *proposals) pick(i int) {
	d.picked = i
	isAlternative := d.found.Status == balance.Solved && i > 0 // That none is smaller is said of the first alone.
	d.why.SetOrHide(strings.TrimSpace(valueIf(!isAlternative, d.found.Verdict.Detail) + " " + d.found.LimitsNote))
	d.panel.Offer(d.found.Proposals[i].Title, classes.ChangeLines(d.found.Proposals[i].Patch))
	d.which.SetText(fmt.Sprintf("%d of %d", i+1, len(d.found.Proposals)))
	look.ShowIf(d.next, len(d.found.Proposals) > 1)
	d.page.refresh()
}

// ticked returns the picked proposal as the designer has ticked it, and leftOut the rest of it.
func (d *proposals) ticked() game.Patch {
	return d.found.Proposals[d.picked].Patch.Without(d.panel.IsLeftOut)
}

func (d *proposals) leftOut() game.Patch {
	if !d.isOpen() {
		return game.Patch{}
	}
	return d.found.Proposals[d.picked].Patch.Without(d.panel.IsTicked)
}

// warnings are those of the picked proposal, for as long as it is whole.
func (d *proposals) warnings() []string {
	return valueIf(d.panel.LeftOut() == 0, d.found.Proposals[d.picked].Warnings)
}

func (d *proposals) show(p project.Project) {
	look.ShowIf(d.view, d.isOpen())
	d.panel.Show(d.isOpen() && !d.ticked().Concession.IsZero())
	if d.isOpen() {
		d.steering.show(p)
	}
}
