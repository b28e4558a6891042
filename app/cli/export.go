package cli

import "ballast/app/export"

type exportCommand struct {
	projectArg
	Output string `short:"o" required:"" placeholder:"OUT" help:"The file to write: .xlsx, .csv, .json, .pdf, .html, .png or .svg."`
	What   string `placeholder:"ID" help:"The one table or chart to write. A wrong ID lists the right ones."`
	Name   string `help:"The curve, duel or level to export."`

	engineFlags
}

func (c exportCommand) Run(t *terminal) error {
	p, err := c.open()
	if err != nil {
		return err
	}
	if c.wanted() {
		return c.exportForEngine(t, p)
	}
	progress, finish := t.progress("Exporting")
	files, err := export.Write(t.ctx, p.Design, export.Request{Path: c.Output, Name: c.Name, What: c.What}, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	return t.wrote(files...)
}
