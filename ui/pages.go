package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/review"
	"ballast/ui/classpage"
	"ballast/ui/curvepage"
	"ballast/ui/duelpage"
	"ballast/ui/encounterpage"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/rulespage"
	"ballast/ui/towerpage"
)

// pageKind is one entry of the side bar.
type pageKind struct {
	icon        fyne.Resource
	title, help string
	tool        report.Tool
	build       func(*page.Env) page.Page
}

const (
	welcomePage = 0
	noPage      = -1
)

// pages is the side bar, and the page that is in front.
type pages struct {
	window         *Window
	sideBar, front *fyne.Container
	kinds          []pageKind
	buttons        []*look.Button
	built          map[int]page.Page
	current        int
}

func newPages(w *Window) *pages {
	ps := &pages{window: w, front: container.NewStack(), current: noPage}
	ps.kinds = []pageKind{
		{theme.HomeIcon(), "Welcome", "Examples and recent projects.", "", w.newWelcomePage},
		{look.SigmaIcon, "Rules", "Your game’s own formulas, effects, stats and tables, with one shot worked out line by line.", rulespage.Tool, rulespage.New},
		{theme.GridIcon(), "Classes", "Exact odds between classes, and the smallest change that balances them.", report.Classes, classpage.New},
		{look.SwordsIcon, "Encounters", "A party against its enemies: who wins, who falls, and how many they can take.", report.Encounters, encounterpage.New},
		{look.CurveIcon, "Damage curve", "How much damage x of an attack’s particles deal.", report.Curves, curvepage.New},
		{theme.HistoryIcon(), "Duel", "When to fire, as accuracy grows and misses go unheard.", report.Duels, duelpage.New},
		{look.TowerIcon, "Towers", "Tower-defence levels: sums, map, waves and variety.", report.Towers, towerpage.New},
		{theme.ComputerIcon(), "Review", "Snapshots, before and after, patch notes and slides.", review.Tool, w.newReviewPage},
	}
	column := look.Column(4)
	for i, kind := range ps.kinds {
		button := look.NewButton(look.Tab, kind.title, func() { ps.bringForward(i) }).Helped(kind.help)
		button.Icon = kind.icon
		ps.buttons = append(ps.buttons, button)
		column.Add(look.Sized(0, 36, button))
	}
	ps.sideBar = container.NewStack(look.NewBox(look.CardPaint, nil, 0), look.Pad(6, look.Gap, column))
	return ps
}

func (ps *pages) leave() {
	if old := ps.built[ps.current]; old.Leave != nil {
		old.Leave()
	}
}

// forget drops the pages of the last project.
func (ps *pages) forget() {
	ps.leave()
	ps.built, ps.current = map[int]page.Page{}, noPage
}

func (ps *pages) bringForward(i int) {
	if i == ps.current {
		return
	}
	if canvas := ps.window.Canvas(); canvas.Focused() != ps.buttons[i] {
		canvas.Unfocus()
		look.DropHint()
	}
	ps.leave()
	if _, ok := ps.built[i]; !ok {
		ps.built[i] = ps.kinds[i].build(ps.window.env)
	}
	ps.current = i
	for k, button := range ps.buttons {
		button.SetSelected(k == i)
	}
	ps.show(ps.window.doc.Project())
	ps.front.Objects = []fyne.CanvasObject{ps.built[i].View}
	ps.front.Refresh()
}

func (ps *pages) toolInFront() report.Tool { return ps.kinds[ps.current].tool }

// enter brings a page forward and puts the keyboard in it, past the bars.
func (ps *pages) enter(i int) {
	ps.bringForward(i)
	look.FocusFirst(ps.window.Canvas(), ps.front)
}

func (ps *pages) nextPane() { look.FocusNextPane(ps.window.Canvas(), ps.front) }

func (ps *pages) goTo(tool report.Tool) {
	ps.bringForward(slices.IndexFunc(ps.kinds, func(k pageKind) bool { return k.tool == tool }))
}

// mainTool is the first tool for which the design has anything.
func mainTool(d project.Design) report.Tool {
	if sources := catalogue.Sources(d); len(sources) > 0 {
		return sources[0].Tool
	}
	return report.Classes
}

func (ps *pages) show(p project.Project) {
	if front, ok := ps.built[ps.current]; ok {
		front.Show(p)
	}
}

// subject is what the page in front is about. It is empty for none in particular.
func (ps *pages) subject() (report.Tool, string) {
	if front := ps.built[ps.current]; front.Subject != nil {
		return front.Subject()
	}
	return "", ""
}
