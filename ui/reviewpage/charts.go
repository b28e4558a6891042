package reviewpage

import (
	"cmp"
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/review"
	"ballast/app/task"
	"ballast/solver/combat"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// chartsPanel shows any chart of any tool, with the earlier state as its ghost.
type chartsPanel struct {
	view *fyne.Container
	memo *combat.Engine

	subjectList, chartList *form.DropDown
	card                   *view.Chart
	latest                 *task.Latest[gallery]

	before, after review.State
	shown         gallery
	// subject and chart are the designer's choice, once she has made one.
	subject review.Subject
	chart   string
}

// gallery is the charts of one subject among all that there are.
type gallery struct {
	subjects []review.Subject
	subject  int
	charts   []report.Block
}

func newChartsPanel(env *page.Env, memo *combat.Engine) *chartsPanel {
	c := &chartsPanel{memo: memo, card: view.NewChart(env)}
	c.subjectList = form.NewDropDown("The class, curve, duel or level to look at.", func(i int) {
		c.subject = c.shown.subjects[i]
		c.show(c.before, c.after)
	})
	c.chartList = form.NewDropDown("The chart to look at. What is dotted is how it was before.", func(i int) {
		c.chart = c.shown.charts[i].ID
		c.showGallery(c.shown, nil)
	})
	c.latest = task.NewLatest(env.Runner, c.showGallery)
	c.view = look.Column(8, look.Row(8, look.Grow(2, c.subjectList), look.Grow(3, c.chartList)), look.Grow(1, c.card))
	return c
}

func (c *chartsPanel) show(before, after review.State) {
	c.before, c.after = before, after
	wanted := c.subject
	c.latest.Submit(func(ctx context.Context) (gallery, error) {
		pair := review.NewPair(before, after, c.memo)
		g := gallery{subjects: pair.Subjects()}
		if len(g.subjects) == 0 {
			return g, nil
		}
		if g.subject = slices.IndexFunc(g.subjects, wanted.Is); g.subject < 0 {
			g.subject = max(0, slices.IndexFunc(g.subjects, func(s review.Subject) bool { return s.Changed }))
		}
		s := g.subjects[g.subject]
		was, now, err := pair.Both(ctx, s.Tool, s.Source, s.Focus)
		g.charts = slices.DeleteFunc(now.Ghosted(was).Blocks, func(b report.Block) bool { return b.Chart == nil })
		return g, err
	})
}

func (c *chartsPanel) showGallery(g gallery, err error) {
	c.shown = g
	var subjects, charts []string
	for _, s := range g.subjects {
		subjects = append(subjects, project.FreeName(s.Label(), subjects))
	}
	for _, b := range g.charts {
		charts = append(charts, project.FreeName(b.Title, charts))
	}
	i := max(0, slices.IndexFunc(g.charts, func(b report.Block) bool { return b.ID == cmp.Or(c.chart, classes.SweepID) }))
	c.subjectList.SetChoices(subjects, g.subject)
	c.chartList.SetChoices(charts, i)
	switch {
	case err != nil:
		c.card.SetBlock(report.Block{Chart: &report.Chart{Empty: page.Sentence(err.Error())}})
	case len(g.charts) == 0:
		c.card.SetBlock(report.Block{Chart: &report.Chart{Empty: "There is nothing to chart yet."}})
	default:
		c.card.SetBlock(g.charts[i])
	}
}
