package proposal

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/ui/look"
	"ballast/ui/page"
)

// Search is the button that looks for a proposal, with a menu of settings and the news of a search that is running.
type Search struct {
	View      *fyne.Container
	Job       *page.JobButton
	TimeLimit time.Duration

	env  *page.Env
	name string
	// style is that of the button while there is no proposal.
	style look.Style

	news     *fyne.Container
	newsText *look.Text
	take     *look.Button
	// runs counts the searches, so that news of an earlier one is not taken for that of the latest.
	runs int
}

// NewSearch wraps start, whose action should run the search on the Job. settings makes the menu beside it.
func NewSearch(env *page.Env, start *look.Button, timeLimit time.Duration, settings func() []*fyne.MenuItem) *Search {
	s := &Search{env: env, name: start.Text, style: start.Style, TimeLimit: timeLimit, Job: env.NewJobButton(start, "Searching…")}
	more := look.IconButton(theme.SettingsIcon(), "How "+s.name+" searches.", nil)
	more.OnTapped = func() { more.ShowMenu(settings()...) }

	s.newsText, s.take = look.Small("").Wrapped(), look.Link("Take it now", nil).Helped("End the search, and try the best that it has found.")
	s.news = look.Row(6, look.Grow(1, s.newsText), s.take)
	s.news.Hide()
	s.Job.OnEnded = s.news.Hide
	s.View = look.Column(4, s.news, look.Row(6, look.Grow(1, s.Job.View), more))
	return s
}

// Show words the button for what it would do with the panel's proposal.
func (s *Search) Show(panel *Panel) {
	style, text := look.Outline, "Search again"
	switch leftOut := panel.LeftOut(); {
	case !panel.IsOpen():
		style, text = s.style, s.name
	case leftOut == 1:
		text = "Lock it and search again"
	case leftOut > 1:
		text = "Lock them and search again"
	}
	s.Job.Button.Style = style
	s.Job.Button.SetText(text)
}

// TimeItems returns the part of the menu that sets the time limit.
func (s *Search) TimeItems() []*fyne.MenuItem {
	item := func(label string, limit time.Duration) *fyne.MenuItem {
		return &fyne.MenuItem{Label: "Search for up to " + label, Checked: s.TimeLimit == limit, Action: func() { s.TimeLimit = limit }}
	}
	return []*fyne.MenuItem{
		item("3 seconds", 3*time.Second), item("10 seconds", 10*time.Second), item("a minute", time.Minute), item("10 minutes", 10*time.Minute),
	}
}

// Watch readies the line of news for a new search, which may call tell from any goroutine.
// take ends that search with the best that it has found. It is nil if the search has no such best.
func (s *Search) Watch(take func()) (tell func(news string)) {
	s.runs++
	run := s.runs
	s.take.OnTapped = take
	look.ShowIf(s.take, take != nil)
	return func(news string) {
		s.env.Runner.Post(func() {
			if run == s.runs && s.Job.Running() {
				s.newsText.SetText(news)
				look.ShowIf(s.news, true)
			}
		})
	}
}
