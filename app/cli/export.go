package cli

import (
	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report/review"
)

type exportCommand struct {
	projectArg
	Output    string `short:"o" required:"" placeholder:"OUT" help:"The file to write: .xlsx, .csv, .json, .pdf, .html, .png, .svg or .md (patch notes); or a folder, ending in /, for every chart."`
	What      string `placeholder:"ID" help:"The one table or chart to write. A wrong ID lists the right ones."`
	Name      string `help:"The curve, duel or level to export."`
	Baseline  string `placeholder:"SNAPSHOT|FILE" help:"Compare with this snapshot or project, and draw it as a ghost on each chart."`
	Slides    bool   `help:"Keep to the slides of the presentation, in their order."`
	Notes     bool   `help:"Include your notes and decisions, which hand-outs otherwise leave out."`
	OutOfPlay bool   `help:"Include the classes that are not in play, which hand-outs and patch notes otherwise leave out."`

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
	meeting, err := c.meeting(t, p)
	if err != nil {
		return err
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

// meeting gathers what the flags ask of a review. Patch notes cannot do without a baseline, so they have a default.
func (c exportCommand) meeting(t *terminal, p project.Project) (export.Meeting, error) {
	meeting := export.Meeting{
		Decisions: p.Review.Decisions, OnlySlides: c.Slides, Slides: p.Review.Slides,
		Shown: project.Disclosure{Notes: c.Notes, OutOfPlay: c.OutOfPlay},
	}
	var baseline review.State
	var err error
	switch {
	case c.Baseline != "":
		baseline, err = t.findState(c.Baseline, c.File, p)
	case export.Extension(c.Output) == ".md":
		baseline, err = defaultBaseline(c.File, p)
	default:
		return meeting, nil
	}
	meeting.Baseline = &baseline
	return meeting, err
}
