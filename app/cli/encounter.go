package cli

import "ballast/app/report/encounters"

type encounterCommand struct {
	projectArg
	Name string `help:"The encounter; the first if left out."`
}

func (c encounterCommand) Run(t *terminal) error {
	p, err := c.open()
	if err != nil {
		return err
	}
	i, err := pickRow("encounter", p.Encounters, c.Name)
	if err != nil {
		return c.blame(err)
	}
	fight, err := encounters.Open(p.Design, p.Encounters[i].Name, nil)
	if err != nil {
		return c.blame(err)
	}
	r, err := fight.Report(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}
