package classpage

import (
	"context"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/solver/balance"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/proposal"
)

const proposalsWanted = 5

// search is the Balance button and its settings.
type search struct {
	*proposal.Search
	page     *classPage
	settings balance.Settings
}

func newSearch(c *classPage) *search {
	s := &search{page: c, settings: balance.Settings{Proposals: proposalsWanted}}
	start := look.NewButton(look.Primary, "Balance", s.lockAndRun).
		Helped("Find the smallest change that meets every target. Nothing changes until you apply it.")
	s.Search = proposal.NewSearch(c.env, start, balance.DefaultTimeLimit, s.settingItems)
	return s
}

func (s *search) settingItems() []*fyne.MenuItem {
	aim := func(label string, aim balance.Aim) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: s.settings.Aim == aim, Action: func() { s.settings.Aim = aim }}
	}
	sizing := func(label string, sizing project.Sizing) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: s.page.roster().Rules.Change == sizing, Action: func() {
			s.page.env.Edit("change how a change is measured", func(p *project.Project) { p.Rules.Change = sizing })
		}}
	}
	return slices.Concat([]*fyne.MenuItem{
		aim("Smallest change", balance.Nearest), aim("Fewest stats changed", balance.FewestStats),
		fyne.NewMenuItemSeparator(),
		sizing("Measure a change against today’s value", project.Relative), sizing("Measure it as a share of the limits", project.ByRange),
		fyne.NewMenuItemSeparator(),
	}, s.TimeItems(), []*fyne.MenuItem{
		fyne.NewMenuItemSeparator(),
		{Label: "Count all solutions too", Checked: s.settings.Count, Action: func() { s.settings.Count = !s.settings.Count }},
		fyne.NewMenuItem("Limits…", func() { openLimits(s.page) }),
	})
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
	page.Run(s.Job, "Cannot balance", func(ctx context.Context, progress func(float64)) (classes.Search, error) {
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
	enough := make(chan struct{})
	tell := s.Watch(sync.OnceFunc(func() { close(enough) }))
	settings := game.Settings{Settings: s.settings, OnBest: func(best game.Candidate) { tell(classes.BestSoFar(best)) }}
	settings.TimeLimit, settings.Enough = s.TimeLimit, enough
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
	page.Run(s.Job, "Cannot try it", func(ctx context.Context, _ func(float64)) (classes.Search, error) {
		arena, err := classes.NewArena(asked, c.engine)
		if err != nil {
			return classes.Search{}, err
		}
		proposal, err := arena.Propose(ctx, patch)
		proposal.Title = title
		return classes.Search{Proposals: []classes.Proposal{proposal}}, err
	}, c.proposals.open)
}
