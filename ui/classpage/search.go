package classpage

import (
	"context"
	"reflect"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/balance"
	"ballast/ui/look"
	"ballast/ui/page"
)

const proposalsWanted = 5

// search is the Balance button, and its settings.
type search struct {
	page     *classPage
	view     *fyne.Container
	job      *page.JobButton
	settings balance.Settings
}

func newSearch(c *classPage) *search {
	s := &search{page: c, settings: balance.Settings{TimeLimit: balance.DefaultTimeLimit, Proposals: proposalsWanted}}
	s.job = c.env.NewJobButton(look.NewButton(look.Primary, "Balance", s.run).Helped("Find the smallest change that meets every target. Nothing changes until you apply it."), "Searching…")
	more := look.IconButton(theme.SettingsIcon(), "How Balance searches.", nil)
	more.OnTapped = func() { more.ShowMenu(s.settingItems()...) }
	s.view = look.Row(6, look.Grow(1, s.job.View), more)
	return s
}

func (s *search) settingItems() []*fyne.MenuItem {
	aim := func(label string, aim balance.Aim) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: s.settings.Aim == aim, Action: func() { s.settings.Aim = aim }}
	}
	limit := func(label string, limit time.Duration) *fyne.MenuItem {
		return &fyne.MenuItem{Label: "Search for up to " + label, Checked: s.settings.TimeLimit == limit, Action: func() { s.settings.TimeLimit = limit }}
	}
	return []*fyne.MenuItem{
		aim("Smallest change", balance.Nearest), aim("Fewest stats changed", balance.FewestStats),
		fyne.NewMenuItemSeparator(),
		limit("3 seconds", 3*time.Second), limit("10 seconds", 10*time.Second), limit("a minute", time.Minute), limit("10 minutes", 10*time.Minute),
		fyne.NewMenuItemSeparator(),
		{Label: "Count all solutions too", Checked: s.settings.Count, Action: func() { s.settings.Count = !s.settings.Count }},
		fyne.NewMenuItem("Limits…", func() { openLimits(s.page) }),
	}
}

func (s *search) run() {
	if roster := s.page.roster(); len(roster.Targets) == 0 && len(roster.InPlay()) > 1 {
		s.askForTargets()
		return
	}
	settings := s.settings
	s.propose(func(ctx context.Context, arena *classes.Arena, progress func(float64)) (classes.Search, error) {
		if !arena.HasTargets() {
			return classes.Search{}, classes.ErrNoTargets
		}
		return arena.Balance(ctx, settings, progress)
	})
}

func (s *search) askForTargets() {
	preset := func(set func(*project.Roster)) func() {
		return func() {
			if s.page.env.Edit("set the targets", func(p *project.Project) { set(&p.Roster) }) {
				s.run()
			}
		}
	}
	s.page.env.Ask("What should Balance aim for?", "There are no targets yet. Start from a pattern, where each class beats the next in a ring or all come out even, or set one of your own.",
		page.Answer{Text: "My own…", Do: s.page.targets.add},
		page.Answer{Text: "A ring", Do: preset((*project.Roster).TargetRing)},
		page.Answer{Text: "Everyone even", Do: preset((*project.Roster).TargetEveryoneEven)})
}

// preview shows what the single change in the verdict would do.
func (s *search) preview(fix game.Patch) {
	s.propose(func(ctx context.Context, arena *classes.Arena, _ func(float64)) (classes.Search, error) {
		proposal, err := arena.Propose(ctx, fix)
		proposal.Title = "One change"
		return classes.Search{Verdict: report.Verdict{Tone: report.Good, Headline: "One change meets every target"}, Proposals: []classes.Proposal{proposal}}, err
	})
}

// propose runs find in the background, and shows what it found. A roster with no
// limits gets sensible ones, which it keeps if a proposal is applied.
func (s *search) propose(find func(context.Context, *classes.Arena, func(float64)) (classes.Search, error)) {
	c := s.page
	if !c.env.FinishTyping() {
		return
	}
	asked := c.env.Doc.Project().Design
	page.Run(s.job, "Cannot balance", func(ctx context.Context, progress func(float64)) (classes.Search, error) {
		arena, err := classes.NewArena(asked, c.engine)
		if err != nil {
			return classes.Search{}, err
		}
		return find(ctx, arena, progress)
	}, func(found classes.Search) {
		openProposals(c, found, func(now project.Project) bool {
			return !reflect.DeepEqual(asked.Roster, now.Roster) || !reflect.DeepEqual(asked.Curves, now.Curves)
		})
	})
}
