package reviewpage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// breaksPanel lists what has broken. A click marks a break as intended, or takes the mark off.
type breaksPanel struct {
	view   *fyne.Container
	list   *form.List
	all    *look.Button
	breaks []review.Breakage
}

func newBreaksPanel(env *page.Env) *breaksPanel {
	const rows = 9
	b := &breaksPanel{list: form.NewList(rows, true)}
	b.list.Help = "Click a break to say why it is intended."
	b.list.OnOpened = func(i int) { askReason(env, b.breaks[i]) }
	b.all = look.Link("Mark all…", func() { askReason(env, b.accidents()...) }).Helped("Give one reason for every break that is not yet marked.")
	hint := look.Small("Click one that you meant, and give the reason. It then counts as intended, here, in decks and in a build’s check.").Wrapped()
	b.view = look.Card(look.Pad(look.Inset, look.Gap,
		look.Section(look.Heading("What has broken"), []fyne.CanvasObject{b.all}, hint, look.Pad(-8, 0, b.list))))
	return b
}

func (b *breaksPanel) show(breaks []review.Breakage) {
	items := make([]form.Item, len(breaks))
	for i, broken := range breaks {
		items[i] = form.Item{Title: broken.Text, Under: "Not marked as intended"}
		if broken.Intended() {
			items[i].Under, items[i].Detail = broken.Reason, "intended"
		}
	}
	b.breaks = breaks
	b.list.SetItems(items)
	look.ShowIf(b.all, len(b.accidents()) > 1)
	b.view.Refresh()
}

func (b *breaksPanel) accidents() []review.Breakage {
	return slices.DeleteFunc(slices.Clone(b.breaks), review.Breakage.Intended)
}

// askReason marks one break, or several with the same reason.
func askReason(env *page.Env, breaks ...review.Breakage) {
	broken := breaks[0]
	reason, what := broken.Reason, broken.Text
	if len(breaks) > 1 {
		what = report.Count(len(breaks), "break", "breaks") + ". The worst is this one. " + what
	}
	box := textBox("The reason", "Why this is what you want. Decks show it.", &reason)
	box.PlaceHolder = "Why this is what you want"
	d := &page.Dialog{Title: "An intended break", Width: 560, Focus: box, Content: look.Column(8,
		look.Body(what).Wrapped(), box, box.Fault.View,
		look.Small("Decks show the reason. If the result later moves by 5 points or more, it counts as a break again.").Wrapped(),
	)}
	box.OnDone = func() {
		env.FinishTyping()
		err := env.Doc.Edit("mark a break as intended", func(p *project.Project) {
			for _, one := range breaks {
				p.Review.Intend(one.Mark(reason))
			}
		})
		box.Fault.Show("The reason", err)
		if err == nil {
			d.Close()
		}
	}
	if broken.Intended() {
		d.Button(look.Outline, "Not intended", func() {
			env.Edit("unmark a break", func(p *project.Project) { p.Review.Unintend(broken.Name) })
		})
	}
	d.Button(look.Outline, "Cancel", nil)
	d.Buttons = append(d.Buttons, look.NewButton(look.Primary, "Mark as intended", box.OnDone))
	env.Open(d)
}
