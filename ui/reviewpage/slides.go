package reviewpage

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// slideChooser moves slides between those that are shown and those left out.
// Each move is an edit of the project.
type slideChooser struct {
	env           *page.Env
	all           []review.Slide
	shown, unused slideList

	add, remove, earlier, later, reset *look.Button
}

type slideList struct {
	*form.List
	slides   []review.Slide
	selected int
}

const slideRows = 10

// ChooseSlides lets the designer pick and order the slides.
func ChooseSlides(selection *Selection) {
	c := &slideChooser{env: selection.env}
	c.add = look.Link("Add", c.addSlide).Helped("Show the selected slide, after the one selected on the right.")
	c.remove = look.Link("Remove", c.removeSlide).Helped("Leave the selected slide out.")
	c.earlier = look.Link("Earlier", func() { c.move(-1) }).Helped("Move the selected slide up.")
	c.later = look.Link("Later", func() { c.move(+1) }).Helped("Move the selected slide down.")
	c.reset = look.Link("Let Ballast choose", func() { c.keep(nil) }).Helped("Go back to the slides that suit whatever is being compared.")
	pane := func(l *slideList, title string, opened func(), links ...fyne.CanvasObject) fyne.CanvasObject {
		l.List = form.NewList(slideRows, true)
		l.OnOpened = func(int) { opened() }
		l.OnSelected = func(i int) {
			l.selected = i
			c.show(c.env.Doc.Project())
		}
		section := look.Section(look.Heading(title), links, look.Pad(-8, 0, l.List))
		return look.Grow(1, look.Card(look.Pad(look.Inset, 10, section)))
	}
	d := &page.Dialog{Title: "Slides", Width: 860, Height: 560, Show: c.show, Aside: look.Row(0, c.reset)}
	listing := task.NewLatest(c.env.Runner, func(all []review.Slide, err error) {
		if err != nil {
			d.Close()
			c.env.Fail("Cannot list the slides", err)
			return
		}
		c.all = all
		c.show(c.env.Doc.Project())
		d.Content.Refresh()
	})
	before, after := selection.DeckSides()
	list := func() {
		shown, home := selection.OnSlides, c.env.Doc.Project()
		listing.Submit(func(ctx context.Context) ([]review.Slide, error) {
			return review.NewDisclosedPair(before.State, after.State, shown, nil).WithAgendaOf(home).Slides(ctx)
		})
	}
	d.Content = look.Column(8,
		look.Grow(1, look.Panes(look.Gap,
			pane(&c.unused, "Left out", c.addSlide, c.add),
			pane(&c.shown, "In the presentation", c.removeSlide, c.earlier, c.later, c.remove),
		)),
		look.Row(12, look.Body("Also show"), DisclosureTicks(&selection.OnSlides, list)),
	)
	d.CancelOrDone(c.env.Doc.Checkpoint())
	d.OnClosed = listing.Cancel
	list()
	c.env.Open(d)
}

func (c *slideChooser) show(p project.Project) {
	chosen := review.Chosen(c.all, p.Review.Slides)
	c.shown.show(chosen, true)
	c.unused.show(slices.DeleteFunc(slices.Clone(c.all), func(s review.Slide) bool { return slices.Contains(chosen, s) }), false)
	c.add.SetEnabled(c.canAdd())
	c.remove.SetEnabled(c.canRemove())
	c.earlier.SetEnabled(c.shown.selected > 0)
	c.later.SetEnabled(c.shown.selected < len(chosen)-1)
	c.reset.SetEnabled(len(p.Review.Slides) > 0)
}

func (l *slideList) show(slides []review.Slide, numbered bool) {
	l.slides, l.selected = slides, max(0, min(l.selected, len(slides)-1))
	items := make([]form.Item, len(slides))
	for i, s := range slides {
		if items[i] = (form.Item{Title: s.Title, Under: s.Section}); numbered {
			items[i].Detail = fmt.Sprint(i + 1)
		}
	}
	l.SetItems(items)
	l.Select(l.selected)
}

func (c *slideChooser) keep(slides []review.Slide) {
	c.env.Edit("change the slides", func(p *project.Project) {
		p.Review.Slides = nil
		for _, s := range slides {
			p.Review.Slides = append(p.Review.Slides, s.Slide)
		}
	})
}

func (c *slideChooser) canAdd() bool    { return len(c.unused.slides) > 0 }
func (c *slideChooser) canRemove() bool { return len(c.shown.slides) > 1 }

func (c *slideChooser) addSlide() {
	if c.canAdd() {
		c.shown.selected = min(c.shown.selected+1, len(c.shown.slides))
		c.keep(slices.Insert(c.shown.slides, c.shown.selected, c.unused.slides[c.unused.selected]))
	}
}

func (c *slideChooser) removeSlide() {
	if c.canRemove() {
		c.keep(slices.Delete(c.shown.slides, c.shown.selected, c.shown.selected+1))
	}
}

func (c *slideChooser) move(by int) {
	slides, i := c.shown.slides, c.shown.selected
	slides[i], slides[i+by], c.shown.selected = slides[i+by], slides[i], i+by
	c.keep(slides)
}
