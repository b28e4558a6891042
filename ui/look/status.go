package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/report"
)

// StatusBar is the line at the foot of the window. It explains what the pointer
// or the keyboard is on, and says what was last done.
type StatusBar struct {
	View *fyne.Container
	// OnSaid, if set, follows each piece of news and each warning, so that it can be cleared later.
	OnSaid func()

	hint, news *Text
	hinting    fyne.CanvasObject
	warning    bool // the news is a warning
}

// status is the bar that hints go to. Ballast has one window, so there is one.
var status *StatusBar

// NewStatusBar returns the bar that every [Hint] goes to from now on.
func NewStatusBar() *StatusBar {
	status = &StatusBar{hint: Small("").Shortened(), news: NewText("", SmallSize, TonePaint(report.Good)).Bolded().Shortened()}
	status.news.Hide()
	status.View = container.NewStack(NewBox(CardPaint, nil, 0), Pad(Inset, 4, container.NewStack(status.hint, status.news)))
	return status
}

// Say shows news in place of hints, until it is replaced by an empty text.
func (s *StatusBar) Say(news string) { s.show(news, report.Good) }

func (s *StatusBar) show(news string, tone report.Tone) {
	s.warning = tone == report.Bad
	s.news.SetPaint(TonePaint(tone))
	s.news.SetOrHide(news)
	ShowIf(s.hint, news == "")
	s.View.Refresh()
	if news != "" && s.OnSaid != nil {
		s.OnSaid()
	}
}

// Warn says in the status bar why something that the designer asked for was not done.
func Warn(text string) {
	if status != nil {
		status.show(text, report.Bad)
	}
}

// DropWarning withdraws the warning, if one is on show.
func DropWarning() {
	if status != nil && status.warning {
		status.Say("")
	}
}

// Hint shows or withdraws the explanation of a control.
func Hint(from fyne.CanvasObject, help string, on bool) {
	switch {
	case status == nil:
	case on:
		status.hinting = from
		if c := CanvasOf(from); c != nil && c.Overlays().Top() != nil {
			status.hint.SetPaint(TextPaint) // A dialog dims the bar.
		} else {
			status.hint.SetPaint(MutedPaint)
		}
		status.hint.SetText(help)
	case status.hinting == from:
		status.hint.SetText("")
	}
}

// DropHint withdraws the hint, for when its control goes without losing the pointer or the keyboard.
func DropHint() { status.hint.SetText("") }
