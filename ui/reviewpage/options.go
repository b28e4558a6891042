package reviewpage

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/app/task"
	"ballast/solver/combat"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// optionsPanel picks two or three proposals, and sets them side by side against the earlier state.
type optionsPanel struct {
	env          *page.Env
	memo         *combat.Engine
	view, tables *fyne.Container
	lists        [project.MaxOptions]*form.DropDown
	latest       *task.Latest[report.Report]
	// names are the states on offer in each list, after the choice of none.
	names []string
}

func newOptionsPanel(env *page.Env, memo *combat.Engine) *optionsPanel {
	o := &optionsPanel{env: env, memo: memo, tables: look.Column(look.Gap, look.Heading(report.Pending))}
	pickers := look.Row(8)
	for i := range o.lists {
		letter := review.OptionLetter(i)
		o.lists[i] = form.NewDropDown("The proposal that is option "+letter+".", func(choice int) { o.choose(i, choice) })
		pickers.Add(look.Heading(letter))
		pickers.Add(look.Grow(1, look.Sized(60, 0, o.lists[i])))
	}
	o.latest = task.NewLatest(env.Runner, o.showTables)
	content := look.Column(look.Gap, pickers, look.Grow(1, container.NewVScroll(o.tables)))
	o.view = look.Card(look.Pad(look.Inset, look.Gap, content))
	return o
}

// choose puts a state in one place among the options or, for choice 0, empties that place.
func (o *optionsPanel) choose(place, choice int) {
	name := ""
	if choice > 0 {
		name = o.names[choice-1]
	}
	o.env.Edit("change the options", func(p *project.Project) { p.Review.SetOption(place, name) })
}

func (o *optionsPanel) show(before review.State) {
	p := o.env.Doc.Project()
	if o.names = project.Names(p.Review.Snapshots); !slices.Contains(o.names, project.Now) {
		o.names = append(o.names, project.Now)
	}
	for i, list := range o.lists {
		chosen := 0
		if i < len(p.Review.Options) {
			chosen = 1 + slices.Index(o.names, p.Review.Options[i])
		}
		list.SetChoices(append([]string{project.FreeName("None", o.names)}, o.names...), chosen)
	}
	o.latest.Submit(func(ctx context.Context) (report.Report, error) {
		if !p.Review.HasOptions() {
			return report.Report{Verdict: report.Verdict{
				Headline: "Set two or three proposals side by side",
				Detail:   "Press Keep as option under a proposal, or pick snapshots above. Present and the hand-outs then ask the meeting to choose one.",
			}}, nil
		}
		r, err := review.NewPair(before, before, o.memo).WithAgendaOf(p).CompareOptions(ctx)
		r.Verdict.Detail = "Each is compared with " + before.Name + ". While there are options, Present and the hand-outs are about them."
		return r.Report, err
	})
}

func (o *optionsPanel) showTables(r report.Report, err error) {
	if err != nil {
		r = report.Report{Verdict: report.Verdict{Headline: "The options cannot be compared", Detail: page.Sentence(err.Error())}}
	}
	verdict := look.Column(2, look.Heading(r.Verdict.Headline).Wrapped(), look.Small(r.Verdict.Detail).Wrapped())
	o.tables.Objects = []fyne.CanvasObject{verdict}
	for _, block := range r.Blocks {
		o.tables.Objects = append(o.tables.Objects, look.Rule(), view.Listing(block))
	}
	o.view.Refresh()
}
