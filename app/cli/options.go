package cli

import (
	"fmt"

	"ballast/app/project"
	"ballast/app/report/review"
)

type optionsCommand struct {
	projectArg
	Options  []string `arg:"" optional:"" sep:"none" help:"Two or three snapshots or project files, or Now for the project as it stands. By default, the project's own options."`
	Baseline string   `placeholder:"SNAPSHOT|FILE" help:"What to compare each with, if not the snapshot that diff would take."`
}

func (c optionsCommand) Run(t *terminal) error {
	p, err := c.open()
	if err != nil {
		return err
	}
	options, err := t.options(c.Options, c.File, &p)
	if err != nil {
		return err
	}
	if len(options) < 2 {
		return fmt.Errorf("%s has no options of its own; name two or three snapshots or files", c.File)
	}
	baseline := review.State{Name: project.Now, Design: p.Design}
	if _, hasUsual := p.Review.DefaultBaseline(p.Design); hasUsual || c.Baseline != "" {
		if baseline, err = t.baseline(c.Baseline, c.File, p); err != nil {
			return err
		}
	}
	pair := review.NewPair(baseline, baseline, nil)
	pair.Agenda, pair.Options = p.Review.Agenda, options
	r, err := pair.CompareOptions(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}

// options finds the proposals with those names or, if there are none, those of p, the project in file.
// It notes the names in p, so that none of them is then taken for the baseline.
func (t *terminal) options(names []string, file string, p *project.Project) (states []review.State, err error) {
	if len(names) == 0 {
		return review.OptionsOf(*p), nil
	}
	if len(names) < 2 || len(names) > project.MaxOptions {
		return nil, fmt.Errorf("name from 2 to %d options, not %d", project.MaxOptions, len(names))
	}
	p.Review.Options = nil
	for _, name := range names {
		state := review.State{Name: project.Now, Design: p.Design}
		if name != project.Now || project.Index(p.Review.Snapshots, name) >= 0 {
			if state, err = t.findState(name, file, *p); err != nil {
				return nil, err
			}
		}
		states, p.Review.Options = append(states, state), append(p.Review.Options, state.Name)
	}
	return states, nil
}
