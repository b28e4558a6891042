package cli

import (
	"errors"

	"ballast/app/export"
	"ballast/app/project"
)

type exportCommand struct {
	projectArg
	Output     string   `short:"o" required:"" placeholder:"OUT" help:"The file to write: .xlsx, .csv, .json, .pdf, .html, .png, .svg or .md (patch notes); or a folder, ending in /, for every chart."`
	What       string   `placeholder:"ID" help:"The one table or chart to write. A wrong ID lists the right ones."`
	Name       string   `help:"The encounter, curve, duel or level to export."`
	Baseline   string   `placeholder:"SNAPSHOT|FILE" help:"Compare with this snapshot or project, and draw it as a ghost on each chart."`
	NoBaseline bool     `help:"Make a deck of the project as it stands, without comparing it with a snapshot."`
	Option     []string `sep:"none" placeholder:"SNAPSHOT|FILE" help:"Give two or three times, to set these proposals side by side in a deck as options A, B and C."`
	Everything bool     `help:"Put every table and chart in a deck or web page, and not only the summary and its evidence."`
	Slides     bool     `help:"Keep to the slides of the presentation, as a deck and a web page do anyway."`
	Notes      bool     `help:"Include your notes and decisions, which hand-outs otherwise leave out."`
	OutOfPlay  bool     `help:"Include the classes that are not in play, which hand-outs and patch notes otherwise leave out."`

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
	request, err := c.request(t, p)
	if err != nil {
		return err
	}
	progress, finish := t.progress("Exporting")
	files, err := export.Write(t.ctx, p.Design, request, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	return t.wrote(files...)
}

// request gathers what the flags ask for.
func (c exportCommand) request(t *terminal, p project.Project) (r export.Request, err error) {
	r = export.Request{Path: c.Output, Name: c.Name, What: c.What, Sheets: p.Sheets, Consent: c.consent()}
	r.Meeting = export.Meeting{
		Decisions:  p.Review.Decisions,
		Agenda:     p.Review.Agenda,
		Slides:     p.Review.Slides,
		OnlySlides: c.Slides,
		Everything: c.Everything,
		Shown:      project.Disclosure{Notes: c.Notes, OutOfPlay: c.OutOfPlay},
	}
	switch {
	case c.Everything && c.Slides:
		return r, errors.New("give --everything or --slides, not both")
	case c.NoBaseline && c.Baseline != "":
		return r, errors.New("give --baseline or --no-baseline, not both")
	case len(c.Option) > 0 && !r.IsUsualDeck():
		return r, errors.New("--option needs a .pdf or .html file, and no --everything, --what or --name")
	case len(c.Option) > 0:
		r.Slides = nil // They were chosen for another meeting.
	}
	if r.Options, err = t.options(c.Option, c.File, &p); err != nil {
		return r, err
	}
	// Patch notes cannot do without a baseline, and a deck takes one if there is one.
	_, hasUsual := p.Review.DefaultBaseline(p.Design)
	if c.Baseline != "" || export.Extension(c.Output) == ".md" || r.IsUsualDeck() && hasUsual && !c.NoBaseline {
		baseline, err := t.baseline(c.Baseline, c.File, p)
		r.Baseline = &baseline
		return r, err
	}
	return r, nil
}
