package view

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/chart"
	"ballast/app/report"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Banner shows a verdict, with a button for the next step and one for the warnings.
type Banner struct {
	View *fyne.Container

	back             *look.Box
	row              *fyne.Container
	headline, detail *look.Text
	action, more     *look.Button
	warnings         []string
}

// NewBanner returns a banner that is waiting for its first verdict.
func NewBanner(env *page.Env) *Banner {
	b := &Banner{
		back:     look.NewBox(look.CardPaint, look.BorderPaint, look.Corner),
		headline: look.NewText(report.Pending, look.HeadingSize+1, look.TextPaint).Bolded().Wrapped(),
		detail:   look.NewText("", look.BodySize-0.5, look.MutedPaint).Wrapped(),
		action:   look.NewButton(look.Outline, "", nil),
	}
	b.more = look.Link("", func() {
		list := container.NewVScroll(look.Body(strings.Join(b.warnings, "\n\n")).Wrapped())
		d := &page.Dialog{Title: "Worth knowing", Content: list, Width: 560, Height: 150 + 60*float32(min(len(b.warnings), 7))}
		d.Button(look.Primary, "OK", nil)
		env.Open(d)
	})
	b.headline.MostLines = 2
	b.action.Hide()
	b.more.Hide()
	words := look.Column(1, look.Row(6, look.Grow(1, b.headline), look.Sized(0, 20, b.more)), b.detail)
	// Room for two lines of detail, so that the charts do not jump when it wraps.
	b.row = look.Row(look.Gap, look.Grow(1, words), b.action, look.Sized(0.1, 57, look.Spring()))
	b.View = container.NewStack(b.back, look.Pad(look.Inset, 6, b.row))
	return b
}

// SetVerdict shows a verdict and its warnings.
func (b *Banner) SetVerdict(v report.Verdict, warnings []string) {
	b.back.SetPaints(tonePaints(v.Tone))
	b.headline.SetText(v.Headline)
	b.detail.SetOrHide(v.Detail)
	b.warnings = warnings
	b.more.SetText(report.Count(len(warnings), "warning", "warnings"))
	look.ShowIf(b.more, len(warnings) > 0)
	b.fit()
}

// fit makes room for as many lines as the words now take.
func (b *Banner) fit() {
	b.row.Layout.Layout(b.row.Objects, b.row.Size())
	if b.View.MinSize().Height != b.View.Size().Height {
		look.Relayout(b.View)
	}
}

func tonePaints(tone report.Tone) (fill, edge look.Paint) {
	if tone == report.Neutral {
		return look.CardPaint, look.BorderPaint
	}
	return func(p *chart.Palette) color.NRGBA { return p.SoftTone(tone) },
		func(p *chart.Palette) color.NRGBA { return look.Fade(p.Tone(tone), 0.35) }
}

// SetAction offers the next step, or none if text is empty.
func (b *Banner) SetAction(text string, do func()) {
	b.action.SetText(text)
	b.action.OnTapped = do
	look.ShowIf(b.action, text != "")
	b.fit()
}
