package classpage

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/solver/balance"
	"ballast/ui/look"
	"ballast/ui/page"
)

const proposalsWanted = 5

// search is the Balance button, its settings, and the best that a running search has found.
type search struct {
	page     *classPage
	view     *fyne.Container
	job      *page.JobButton
	settings balance.Settings

	best     *fyne.Container
	bestText *look.Text
	take     *look.Button
	// runs counts the searches, so that news of an earlier one is not taken for that of the latest.
	runs int
}

func newSearch(c *classPage) *search {
	s := &search{page: c, settings: balance.Settings{TimeLimit: balance.DefaultTimeLimit, Proposals: proposalsWanted}}
	start := look.NewButton(look.Primary, "Balance", s.lockAndRun).Helped("Find the smallest change that meets every target. Nothing changes until you apply it.")
	s.job = c.env.NewJobButton(start, "Searching…")
	more := look.IconButton(theme.SettingsIcon(), "How Balance searches.", nil)
	more.OnTapped = func() { more.ShowMenu(s.settingItems()...) }

	s.bestText, s.take = look.Small("").Wrapped(), look.Link("Take it now", nil).Helped("End the search, and try the best that it has found.")
	s.best = look.Row(6, look.Grow(1, s.bestText), s.take)
	s.best.Hide()
	s.job.OnEnded = s.best.Hide
	s.view = look.Column(4, s.best, look.Row(6, look.Grow(1, s.job.View), more))
	return s
}

// show words the button for what it would do now.
func (s *search) show() {
	style, text := look.Outline, "Search again"
	switch leftOut := s.page.proposals.leftOut().Len(); {
	case !s.page.proposals.isOpen():
		style, text = look.Primary, "Balance"
	case leftOut == 1:
		text = "Lock it and search again"
	case leftOut > 1:
		text = "Lock them and search again"
	}
	s.job.Button.Style = style
	s.job.Button.SetText(text)
}

func (s *search) settingItems() []*fyne.MenuItem {
	aim := func(label string, aim balance.Aim) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: s.settings.Aim == aim, Action: func() { s.settings.Aim = aim }}
	}
	limit := func(label string, limit time.Duration) *fyne.MenuItem {
		return &fyne.MenuItem{Label: "Search for up to " + label, Checked: s.settings.TimeLimit == limit, Action: func() { s.settings.TimeLimit = limit }}
	}
	sizing := func(label string, sizing project.Sizing) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: s.page.roster().Rules.Change == sizing, Action: func() {
			s.page.env.Edit("change how a change is measured", func(p *project.Project) { p.Rules.Change = sizing })
		}}
	}
	return []*fyne.MenuItem{
		aim("Smallest change", balance.Nearest), aim("Fewest stats changed", balance.FewestStats),
		fyne.NewMenuItemSeparator(),
		sizing("Measure a change against today’s value", project.Relative), sizing("Measure it as a share of the limits", project.ByRange),
		fyne.NewMenuItemSeparator(),
		limit("3 seconds", 3*time.Second), limit("10 seconds", 10*time.Second), limit("a minute", time.Minute), limit("10 minutes", 10*time.Minute),
		fyne.NewMenuItemSeparator(),
		{Label: "Count all solutions too", Checked: s.settings.Count, Action: func() { s.settings.Count = !s.settings.Count }},
		fyne.NewMenuItem("Limits…", func() { openLimits(s.page) }),
	}
}

// lockAndRun first locks the changes that the designer has unticked, if there are any.
func (s *search) lockAndRun() {
	leftOut := s.page.proposals.leftOut()
	if leftOut.Len() == 0 || s.page.env.Edit("lock what was unticked", func(p *project.Project) { leftOut.Lock(&p.Roster) }) {
		s.run()
	}
}

// run searches in the background, and tries what it finds on the page.
func (s *search) run() {
	c := s.page
	if !c.env.FinishTyping() {
		return
	}
	asked := c.env.Doc.Project().Design
	if len(asked.Targets) == 0 && len(asked.InPlay()) > 1 {
		s.askForTargets()
		return
	}
	settings := s.watchedSettings()
	page.Run(s.job, "Cannot balance", func(ctx context.Context, progress func(float64)) (classes.Search, error) {
		arena, err := classes.NewArena(asked, c.engine)
		if err != nil {
			return classes.Search{}, err
		}
		if !arena.HasTargets() {
			return classes.Search{}, classes.ErrNoTargets
		}
		return arena.Balance(ctx, settings, progress)
	}, c.proposals.open)
}

// watchedSettings returns the settings of a new search, which shows its best so far and can be ended there.
func (s *search) watchedSettings() game.Settings {
	s.runs++
	run, enough, runner := s.runs, make(chan struct{}), s.page.env.Runner
	s.take.OnTapped = sync.OnceFunc(func() { close(enough) })
	settings := game.Settings{Settings: s.settings, OnBest: func(best game.Candidate) {
		runner.Post(func() {
			if run == s.runs && s.job.Running() {
				s.bestText.SetText(classes.BestSoFar(best))
				look.ShowIf(s.best, true)
			}
		})
	}}
	settings.Enough = enough
	return settings
}

func (s *search) askForTargets() {
	preset := func(set func(*project.Roster)) func() {
		return func() {
			if s.page.env.Edit("set the targets", func(p *project.Project) { set(&p.Roster) }) {
				s.run()
			}
		}
	}
	roster := s.page.roster()
	answers := []page.Answer{{Text: "My own…", Do: s.page.targets.add}}
	var patterns []string
	for _, p := range roster.Presets() {
		answers = slices.Insert(answers, 1, page.Answer{Text: p.Name, Do: preset(p.Set)}) // The last answer is the default.
		patterns = append(patterns, p.Name+": "+p.Meaning+".")
	}
	text := "There are no targets yet. Start from a pattern, or set one of your own.\n\n" + strings.Join(patterns, "\n")
	s.page.env.Ask("What should Balance aim for?", text, answers...)
}

// try shows a patch that needs no search.
func (s *search) try(title string, patch game.Patch) {
	c := s.page
	asked := c.env.Doc.Project().Design
	page.Run(s.job, "Cannot try it", func(ctx context.Context, _ func(float64)) (classes.Search, error) {
		arena, err := classes.NewArena(asked, c.engine)
		if err != nil {
			return classes.Search{}, err
		}
		proposal, err := arena.Propose(ctx, patch)
		proposal.Title = title
		return classes.Search{Proposals: []classes.Proposal{proposal}}, err
	}, c.proposals.open)
}
