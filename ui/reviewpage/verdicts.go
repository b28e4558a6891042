package reviewpage

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/ui/look"
)

// verdictsPanel gives the verdicts on curves, duels and levels in full, which a table would cut short.
type verdictsPanel struct{ view, lines *fyne.Container }

func newVerdictsPanel() *verdictsPanel {
	lines := look.Column(look.Gap)
	return &verdictsPanel{look.Card(look.Pad(look.Inset, look.Gap, container.NewVScroll(lines))), lines}
}

func (v *verdictsPanel) show(shifts []review.VerdictShift) {
	line := func(label string, text *look.Text) fyne.CanvasObject {
		return look.Row(8, look.Sized(50, 0, look.Small(label)), look.Grow(1, text.Wrapped()))
	}
	v.lines.Objects = nil
	for _, s := range shifts {
		after := look.Body(s.After)
		if after.Bold = s.After != s.Before; s.Break {
			after.Paint = look.TonePaint(report.Warning)
		}
		v.lines.Add(look.Column(3, look.Heading(s.Label()).Shortened(),
			line("Before", look.Body(cmp.Or(s.Before, "It is new"))), line("After", after)))
	}
	v.view.Refresh()
}
