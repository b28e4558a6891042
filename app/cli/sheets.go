package cli

import "ballast/app/report/classes"

type sheetCommands struct {
	Stats statsCommand `cmd:"" help:"Print each class's stats."`
}

type statsCommand struct{ projectArg }

func (c statsCommand) Run(t *terminal) error {
	p, err := c.open()
	if err != nil {
		return err
	}
	return t.print(classes.Stats(p.Design))
}
