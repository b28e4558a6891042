package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/app/store"
)

type reviewCommands struct {
	Snapshot snapshotCommand `cmd:"" help:"List a project's snapshots, or take one."`
	Diff     diffCommand     `cmd:"" help:"Compare two projects or snapshots."`
	Options  optionsCommand  `cmd:"" help:"Set two or three proposals side by side, as options A, B and C."`
	Intend   intendCommand   `cmd:"" help:"Mark a break as intended, so that it passes diff --fail-on break."`
}

type snapshotCommand struct {
	projectArg
	Name   string `arg:"" optional:"" help:"The name of a new snapshot of the project as it stands."`
	Note   string `help:"A note to keep with it."`
	Output string `short:"o" placeholder:"OUT" help:"Write the project with the new snapshot here. It may be the same file."`
	forceFlag
}

type snapshotRecord struct {
	Name    string `json:"name"`
	Date    string `json:"date"`
	Note    string `json:"note"`
	Changes int    `json:"changes"`
}

func (c snapshotCommand) Run(t *terminal) error {
	if (c.Name == "") != (c.Output == "") {
		return errors.New("to take a snapshot, give both its name and -o with the file to write")
	}
	p, err := c.open()
	if err != nil {
		return err
	}
	if c.Name == "" {
		return t.print(snapshotList(p))
	}
	p.TakeSnapshot(c.Name, c.Note)
	if err := p.Validate(); err != nil {
		return c.blame(err)
	}
	// A copy with a snapshot of another name is the only record of that state, so it has another origin.
	origin := store.OriginIn("snapshot "+c.Name, c.File)
	if err := t.save(c.Output, result{project: p, from: c.opened, origin: origin}, c.forceFlag); err != nil {
		return err
	}
	return t.wrote(c.Output)
}

type snapshotRecords struct {
	Snapshots []snapshotRecord `json:"snapshots"`
}

func snapshotList(p project.Project) report.With[snapshotRecords] {
	records := []snapshotRecord{}
	table := &report.Table{Columns: []report.Column{{Heading: "Name"}, {Heading: "Date"}, {Heading: "Changes since"}, {Heading: "Note"}}}
	for _, s := range p.Review.Snapshots {
		changes := len(review.Changes(s.Design(), p.Design))
		records = append(records, snapshotRecord{s.Name, s.Date, s.Note, changes})
		table.Add(report.Text(s.Name), report.Text(s.Date), report.Number(float64(changes), project.Plain), report.Text(s.Note))
	}
	r := report.Report{
		Verdict: report.Verdict{Headline: report.Count(len(records), "snapshot", "snapshots")},
		Blocks:  []report.Block{{Title: "Snapshots", Table: table}},
	}
	return report.WithResult(r, snapshotRecords{records})
}

type diffCommand struct {
	Before    string `arg:"" help:"A project file, or a snapshot in AFTER. Given alone, a project to compare with your own last snapshot in it."`
	After     string `arg:"" optional:"" help:"A project file."`
	In        string `placeholder:"FILE" help:"Look for both BEFORE and AFTER among this project's snapshots."`
	Notes     bool   `help:"Print the patch notes, as Markdown, in place of the tables."`
	OutOfPlay bool   `help:"Let the patch notes tell of classes that are not in play."`
	FailOn    string `enum:"nothing,break,change" default:"nothing" help:"Exit 1 on any break that is not marked as intended, or on any change at all: nothing, break or change."`
	setFlag
}

func (c diffCommand) Run(t *terminal) error {
	before, after, agenda, err := c.states(t)
	if err != nil {
		return err
	}
	before.Design, after.Design = before.Design.Clone(), after.Design.Clone()
	if err := c.setVariables(&after.Design.Roster); err != nil {
		return err
	}
	for _, assignment := range c.Set {
		_ = before.Design.SetVariable(assignment) // The earlier state may be from before it had the variable.
	}
	pair := review.NewPair(before, after, nil)
	pair.NotesOutOfPlay = c.OutOfPlay
	changed := len(pair.Changes) > 0
	if c.Notes { // The notes are for players, and so is the JSON around them.
		pair = review.NewDisclosedPair(before, after, project.Disclosure{OutOfPlay: c.OutOfPlay}, nil)
	}
	pair.Agenda = agenda
	r, err := pair.Compare(t.ctx)
	if err != nil {
		return err
	}
	result := r.Result
	r.Blocks = slices.DeleteFunc(r.Blocks, func(b report.Block) bool { return b.ID == review.NotesID || !review.Tells(b) })
	if c.Notes && !t.json {
		_, err = io.WriteString(t.Stdout, result.Notes.Markdown(after.Design.Name, before.Name))
	} else {
		err = t.print(r)
	}
	if err == nil && (c.FailOn == "break" && len(result.Breaks) > 0 || c.FailOn == "change" && changed) {
		return errAnswerNo
	}
	return err
}

// states finds the two states that the arguments name, and the agenda of the project that holds them.
func (c diffCommand) states(t *terminal) (before, after review.State, agenda project.Agenda, err error) {
	if c.After == "" && c.In != "" {
		return before, after, agenda, errors.New("with --in, name both states to compare")
	}
	file := cmp.Or(c.In, c.After, c.Before)
	home, err := (&projectArg{File: file}).open()
	if err != nil {
		return before, after, agenda, err
	}
	after, agenda = review.State{Name: filepath.Base(file), Design: home.Design}, home.Review.Agenda
	if c.After == "" {
		before, err = defaultBaseline(file, home)
		return before, after, agenda, err
	}
	if c.In != "" {
		if after, err = t.findState(c.After, file, home); err != nil {
			return before, after, agenda, err
		}
	}
	before, err = t.findState(c.Before, file, home)
	if before.Name == after.Name {
		before.Name, after.Name = c.Before, c.After
	}
	return before, after, agenda, err
}

// defaultBaseline returns the snapshot that the window would compare p, the project in file, with.
func defaultBaseline(file string, p project.Project) (review.State, error) {
	snapshot, ok := p.Review.DefaultBaseline(p.Design)
	if !ok {
		return review.State{}, fmt.Errorf("%s has no snapshot, and changes need a baseline; take a snapshot, or name an earlier file", file)
	}
	return review.StateOf(snapshot), nil
}

// findState takes name as that of a snapshot in home, the project in file, or else as a file.
func (t *terminal) findState(name, file string, home project.Project) (review.State, error) {
	info, err := os.Stat(name)
	isFile := err == nil && !info.IsDir()
	i, noSnapshot := project.Find("snapshot", home.Review.Snapshots, name)
	switch {
	case noSnapshot == nil:
		if isFile {
			fmt.Fprintf(t.Stderr, "warning: %q is taken as the snapshot; for the file, write %s\n", name, "."+string(filepath.Separator)+name)
		}
		return review.StateOf(home.Review.Snapshots[i]), nil
	case err != nil && !slices.Contains([]string{store.Extension, ".toml"}, filepath.Ext(name)):
		return review.State{}, fmt.Errorf("%s: there is no file %s, and %w", file, name, noSnapshot)
	}
	p, _, err := store.Open(name)
	return review.State{Name: filepath.Base(name), Design: p.Design}, err
}
