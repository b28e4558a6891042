package cli

import "ballast/app/export"

type exportCommand struct {
	projectArg
	Output   string `short:"o" required:"" placeholder:"OUT" help:"The file to write: .xlsx, .csv, .json, .pdf, .html, .png, .svg or .md (patch notes); or a folder, ending in /, for every chart."`
	What     string `placeholder:"ID" help:"The one table or chart to write. A wrong ID lists the right ones."`
	Name     string `help:"The curve, duel or level to export."`
	Baseline string `placeholder:"SNAPSHOT|FILE" help:"Compare with this snapshot or project, and draw it as a ghost on each chart."`
	Slides   bool   `help:"Keep to the slides of the presentation, in their order."`

	forceFlag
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
	meeting := export.Meeting{Decisions: p.Review.Decisions, OnlySlides: c.Slides, Slides: p.Review.Slides}
	if c.Baseline != "" {
		baseline, err := t.findState(c.Baseline, c.File, p)
		if err != nil {
			return err
		}
		meeting.Baseline = &baseline
	}
	request := export.Request{Path: c.Output, Name: c.Name, What: c.What, Meeting: meeting}
	request.Sheets, request.Consent = p.Sheets, c.consent()
	progress, finish := t.progress("Exporting")
	files, err := export.Write(t.ctx, p.Design, request, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	return t.wrote(files...)
}
