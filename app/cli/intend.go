package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/app/store"
)

type intendCommand struct {
	projectArg
	Break    string `arg:"" optional:"" help:"The break, as diff names it under What broke. It may be left out if there is only one."`
	All      bool   `help:"Mark every break that is not yet marked."`
	Reason   string `required:"" help:"Why it is intended. Decks show it."`
	Baseline string `placeholder:"SNAPSHOT|FILE" help:"What to compare with, if not the snapshot that diff would take."`
	Output   string `short:"o" required:"" placeholder:"OUT" help:"Write the project with the mark here. It may be the same file."`
	forceFlag
}

func (c intendCommand) Run(t *terminal) error {
	p, err := c.open()
	if err != nil {
		return err
	}
	baseline, err := t.baseline(c.Baseline, c.File, p)
	if err != nil {
		return err
	}
	pair := review.NewPair(baseline, review.State{Name: project.Now, Design: p.Design}, nil)
	comparison, err := pair.WithAgendaOf(p).Compare(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	broken, err := c.pick(comparison.Result)
	if err != nil {
		return c.blame(err)
	}
	for _, b := range broken {
		p.Review.Intend(b.Mark(c.Reason))
	}
	if err := p.Validate(); err != nil {
		return c.blame(err)
	}
	marked := result{project: p, from: c.opened, origin: store.OriginIn("intend "+c.Break, c.File)}
	if err := t.save(c.Output, marked, c.forceFlag); err != nil {
		return err
	}
	return t.wrote(c.Output)
}

// pick finds the breaks that the command line means.
func (c intendCommand) pick(comparison review.Comparison) ([]review.Breakage, error) {
	all := comparison.AllBreaks
	var names []string
	for _, b := range all {
		names = append(names, b.Name)
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, c.Break) })
	switch {
	case len(all) == 0:
		return nil, fmt.Errorf("nothing has broken since %s", comparison.Before)
	case c.All && c.Break != "":
		return nil, errors.New("name a break or give --all, not both")
	case c.All:
		return slices.DeleteFunc(all, review.Breakage.Intended), nil
	case i >= 0:
		return all[i : i+1], nil
	case c.Break != "":
		return nil, fmt.Errorf("no break is called %q; the nearest is %q", c.Break, project.Nearest(c.Break, names))
	case len(all) > 1:
		return nil, fmt.Errorf("name one of the %d breaks, or give --all: %s", len(all), report.List(names))
	}
	return all, nil
}

// baseline finds the state with that name or, if the name is empty, the usual one for p, the project in file.
func (t *terminal) baseline(name, file string, p project.Project) (review.State, error) {
	if name == "" {
		return defaultBaseline(file, p)
	}
	return t.findState(name, file, p)
}
