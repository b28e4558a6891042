// Package proposal is the way from a search to the project, which Balance and Fix it share:
// a button that searches, and a list of changes that the page tries until they are applied.
package proposal

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Owner is the page that tries a proposal.
type Owner struct {
	// Snapshot names the snapshot that is kept before the changes are made.
	Snapshot string
	// Refresh shows the page again, as other changes are now ticked.
	Refresh func()
	// Apply makes the changes that are ticked.
	Apply func(*project.Project)
	// Close ends the trial, once the changes have been applied or discarded.
	Close func(applied bool)
}

// Panel lists a proposal's changes, each with a tick that keeps it in. The project stays as it is until Apply.
type Panel struct {
	// View is the list, and Foot has the buttons. Both are hidden while there is no proposal.
	View, Foot *fyne.Container

	env     *page.Env
	owner   Owner
	open    bool
	title   *look.Text
	changes *fyne.Container
	ticked  []bool // by change
	keep    *form.Tick
	// keepsSnapshot says that Apply is to take a snapshot first.
	keepsSnapshot bool
	apply         *look.Button
}

// NewPanel returns a panel with no proposal.
func NewPanel(env *page.Env, owner Owner) *Panel {
	p := &Panel{env: env, owner: owner, title: look.Body("").Bolded().Wrapped(), changes: look.Column(0)}
	p.View = look.Column(2, p.title, look.Small("Shown on the right. Nothing has changed yet.").Wrapped(), p.changes)
	p.keep = form.NewTick("Keep a snapshot first", "Keep the numbers as they are now, to compare with on the Review page.",
		func(on bool) { p.keepsSnapshot = on })
	p.apply = look.NewButton(look.Primary, "Apply", p.applyTicked).Helped("Apply the changes that are ticked.")
	discard := look.NewButton(look.Outline, "Discard", func() { owner.Close(false) }).Helped("Go back to the numbers as they are.")
	asOption := look.Link("Keep as option", p.keepAsOption).Helped("Keep this proposal, without applying it, to set beside others on the Review page.")
	p.Foot = look.Column(4, look.Row(0, look.Grow(1, p.keep), asOption), look.Row(6, discard, look.Grow(1, p.apply)))
	return p
}

// Offer lists a proposal, with all its changes ticked.
func (p *Panel) Offer(title string, changes []report.ChangeLine) {
	if !p.open {
		p.keepsSnapshot = len(p.env.Doc.Project().Review.Snapshots) < project.MaxSnapshots
		p.keep.SetValue(p.keepsSnapshot)
	}
	p.open, p.ticked, p.changes.Objects = true, nil, nil
	p.title.SetOrHide(title)
	owner := ""
	for _, change := range changes {
		if change.Owner != owner {
			owner = change.Owner
			p.changes.Objects = append(p.changes.Objects, look.Pad(0, 3, look.Body(owner).Bolded().Shortened()))
		}
		p.addRow(change)
	}
	p.changes.Refresh()
}

func (p *Panel) addRow(change report.ChangeLine) {
	what, values, growth := look.Body(change.What).Wrapped(), look.Body(change.Values), look.Small(change.Growth)
	growth.Align = fyne.TextAlignTrailing
	index := len(p.ticked)
	p.ticked = append(p.ticked, true)
	tick := form.NewTick("", change.Sentence+". Untick it to see the game without it.", func(ticked bool) {
		p.ticked[index] = ticked
		paint := look.MutedPaint
		if ticked {
			paint = look.TextPaint
		}
		what.SetPaint(paint)
		values.SetPaint(paint)
		p.owner.Refresh()
	})
	tick.SetValue(true)
	row := look.Row(4, look.Sized(24, 26, tick), look.Grow(1, look.Pad(0, 2, what)), values, look.Sized(36, 0, growth))
	p.changes.Objects = append(p.changes.Objects, row)
}

// Withdraw leaves the panel with no proposal.
func (p *Panel) Withdraw() { p.open, p.ticked = false, nil }

// IsOpen reports whether there is a proposal.
func (p *Panel) IsOpen() bool { return p.open }

// IsTicked reports whether the change with an index is kept in.
func (p *Panel) IsTicked(change int) bool { return p.ticked[change] }

// IsLeftOut is the opposite of [Panel.IsTicked].
func (p *Panel) IsLeftOut(change int) bool { return !p.IsTicked(change) }

// LeftOut counts the changes that are not ticked.
func (p *Panel) LeftOut() (count int) {
	for k := range p.ticked {
		if p.IsLeftOut(k) {
			count++
		}
	}
	return count
}

// Show brings the panel up to date. hasMore says that Apply has something to do besides the listed changes.
func (p *Panel) Show(hasMore bool) {
	look.ShowIf(p.View, p.open)
	look.ShowIf(p.Foot, p.open)
	text, ticked := "Apply", len(p.ticked)-p.LeftOut()
	if ticked > 0 {
		text += " " + report.Count(ticked, "change", "changes")
	}
	p.apply.SetText(text)
	p.apply.SetEnabled(ticked > 0 || hasMore)
}

// keepAsOption makes the proposal, as it is ticked, the next of the options A, B and C. The game stays as it is.
func (p *Panel) keepAsOption() {
	place := len(p.env.Doc.Project().Review.Options)
	if place == project.MaxOptions {
		p.env.Ask("There are three options already", "Set one to None on the Review page’s Options tab, and then keep this one.", page.Answer{Text: "OK"})
		return
	}
	kept := p.env.Edit("keep an option", func(edited *project.Project) {
		if edited.Review.Pinned == "" { // Otherwise an option that is turned down would become the baseline.
			edited.KeepAs(p.owner.Snapshot)
			baseline, _ := edited.Review.DefaultBaseline(edited.Design)
			edited.Review.Pinned = baseline.Name
		}
		tried := edited.Clone()
		p.owner.Apply(&tried)
		name := edited.Review.FreeName(fmt.Sprintf("%.*s", project.MaxName, cmp.Or(p.title.Text, "Proposal")))
		edited.Review.Snapshots = append(edited.Review.Snapshots, project.NewSnapshot(name, "", project.Today(), tried.Design))
		edited.Review.SetOption(place, name)
	})
	if kept {
		p.env.Say("Kept as option " + review.OptionLetter(place) + ". The Review page’s Options tab sets two or three side by side.")
	}
}

func (p *Panel) applyTicked() {
	ticked := len(p.ticked) - p.LeftOut()
	applied := p.env.Edit("apply the proposal", func(edited *project.Project) {
		if p.keepsSnapshot {
			edited.KeepAs(p.owner.Snapshot)
		}
		p.owner.Apply(edited)
	})
	if !applied {
		return
	}
	news := "Changed " + report.Count(ticked, "stat", "stats")
	if ticked == 0 {
		news = "Applied: " + p.title.Text
	}
	p.owner.Close(true)
	p.env.Say(news + ". Undo takes it back.")
}
