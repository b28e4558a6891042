package slideshow

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"ballast/app/chart"
	"ballast/app/paging"
	"ballast/app/report"
	"ballast/ui/look"
)

// stage is all that is on the screen.
type stage struct {
	show              *Show
	view, panes, main *fyne.Container
	// side has the sliders, and verdict is the banner under a plain chart or table.
	side, verdict *fyne.Container
	body          *body

	title, caption, headline, detail, state, number *look.Text
	verdictBack, stateBack                          *look.Box
	drop                                            *look.Button
	block                                           report.Block
}

func newStage(s *Show) *stage {
	z := &zoom{factor: 1}
	g := &stage{
		show:  s,
		title: z.text(18, look.TextPaint).Bolded().Wrapped(), caption: z.text(11, look.MutedPaint).Wrapped(),
		headline: z.text(14, look.TextPaint).Bolded().Wrapped(), detail: z.text(11, look.TextPaint).Wrapped(),
		state: z.text(12, look.TextPaint).Bolded().Shortened(), number: z.text(9, look.MutedPaint),
		verdictBack: look.NewBox(look.FieldPaint, nil, look.Corner), stateBack: look.NewBox(nil, nil, look.Corner),
		drop: look.NewButton(look.Flat, "D  Drop the experiment", s.drop),
	}
	g.title.Text, g.state.Align = "Working it out…", fyne.TextAlignCenter
	g.body = newBody(s.env, z, g.showHeading)
	g.body.onCell = s.pickCell
	foot := look.Row(6,
		look.IconButton(theme.NavigateBackIcon(), "The slide before.", func() { s.step(-1) }), g.number,
		look.IconButton(theme.NavigateNextIcon(), "The next slide.", func() { s.step(+1) }), look.Spring(),
		look.NewButton(look.Flat, "B  Before or after", s.flip),
		g.drop,
		look.NewButton(look.Flat, "N  Note a decision", s.note),
		look.NewButton(look.Flat, "Esc  Leave", s.End),
	)
	side := look.Column(14, container.NewStack(g.stateBack, look.Pad(10, 8, g.state)), s.dials.build(z))
	g.side = z.sized(168, 0, look.Pad(0, 6, side))
	g.verdict = container.NewStack(g.verdictBack, look.Pad(20, 8, look.Column(0, g.headline, g.detail)))
	g.verdict.Hide()
	g.main = look.Column(8, look.Column(0, g.title, g.caption), look.Grow(1, g.body))
	g.panes = look.Panes(24, look.Grow(1, g.main), g.side)
	g.view = container.New(z, look.NewBox(look.CardPaint, nil, 0), look.Column(8, look.Grow(1, g.panes), g.verdict, foot))
	s.dials.view.Hide()
	return g
}

// layOut makes room for texts that now take more lines or fewer.
func (g *stage) layOut() {
	for _, c := range []*fyne.Container{g.view, g.panes, g.main} {
		c.Layout.Layout(c.Objects, c.Size())
	}
}

// showState says which state is on the slide: in words, and dark on light or light on dark.
func (g *stage) showState() {
	s := g.show
	state, back, ink := "After: "+s.after.Name, look.Paint(func(p *chart.Palette) color.NRGBA { return p.AccentSoft }), look.AccentPaint
	switch {
	case len(s.slides) == 0:
		return
	case s.flipped:
		state, back, ink = "Before: "+s.before.Name, look.TextPaint, look.CardPaint
	case s.experimenting():
		state, back, ink = "Experiment", look.AccentPaint, look.CardPaint
	case s.comparing():
		state = s.before.Name + " → " + s.after.Name
	}
	look.ShowIf(g.side, s.hasSliders() || s.flipped || s.experimenting())
	g.state.SetText(state)
	g.state.SetPaint(ink)
	g.stateBack.SetPaints(back, nil)
	g.drop.SetEnabled(s.experimenting())
	g.number.SetText(fmt.Sprint(s.current+1, " / ", len(s.slides)))
}

func (g *stage) showVerdict(v report.Verdict) {
	g.verdictBack.SetPaints(func(p *chart.Palette) color.NRGBA { return p.SoftTone(v.Tone) }, nil)
	look.ShowIf(g.verdict, v.Headline != "")
	g.headline.SetText(v.Headline)
	g.detail.SetText(v.Detail)
	g.layOut()
}

func (g *stage) showBlock(block report.Block) {
	g.block = block
	g.caption.SetText(block.Caption)
	g.body.show(block)
	g.layOut()
}

func (g *stage) showHeading(part, parts int) {
	g.title.SetText(g.block.Title + paging.Part(part, parts))
}
