package cli

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"ballast/app/export"
	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
	"ballast/solver"
)

// terminal is what each command's Run gets.
type terminal struct {
	Program
	ctx  context.Context
	json bool
}

// print sends the report's warnings to stderr and its result to stdout.
func (t *terminal) print(answer report.Printable) error {
	r, result := answer.Parts()
	for _, warning := range r.Warnings {
		fmt.Fprintln(t.Stderr, "warning:", warning)
	}
	if t.json {
		return jsondata.Write(t.Stdout, result)
	}
	return export.Text(t.Stdout, r)
}

// answer is print for a command whose answer may be no.
func (t *terminal) answer(r report.Printable, yes bool) error {
	if err := t.print(r); err != nil || yes {
		return err
	}
	return errAnswerNo
}

// progress shows a percentage on stderr, if a person is watching. Call finish to wipe it.
func (t *terminal) progress(doing string) (show solver.Progress, finish func()) {
	file, isFile := t.Stderr.(*os.File)
	if !isFile {
		return nil, func() {}
	}
	if info, err := file.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return nil, func() {}
	}
	var mu sync.Mutex
	last := time.Now()
	return func(done float64) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(last) > time.Second/5 {
			last = time.Now()
			fmt.Fprintf(file, "\r%s %3.0f%%", doing, done*100)
		}
	}, func() { fmt.Fprintf(file, "\r%*s\r", len(doing)+5, "") }
}

// projectArg is the first argument of most commands.
type projectArg struct {
	File string `arg:"" help:"A project file."`
	setFlag

	opened opened // set by open
}

// opened is a project's file, and its design as it was read.
type opened struct {
	file   store.File
	design project.Design
}

func (a *projectArg) open() (project.Project, error) {
	p, file, err := store.Open(a.File)
	a.opened = opened{file, p.Design.Clone()}
	if err != nil {
		return p, err
	}
	err = a.setVariables(&p.Roster)
	return p, a.blame(err)
}

// setFlag moves the project's variables, as the sliders in the window's top bar do.
type setFlag struct {
	Set []string `sep:"none" placeholder:"KEY=VALUE" help:"Give a variable another value, as in level=30. It can be repeated."`
}

func (f setFlag) setVariables(roster *project.Roster) error {
	for _, assignment := range f.Set {
		if err := roster.SetVariable(assignment); err != nil {
			return fmt.Errorf("--set: %w", err)
		}
	}
	return nil
}

// blame names the file in an error that is about its content.
func (a projectArg) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", a.File, err)
}

// pickRow returns the row that --name asks for, or the first.
func pickRow[T project.Named](kind string, rows []T, name string) (int, error) {
	switch {
	case len(rows) == 0:
		return 0, fmt.Errorf("the project has no %s; add a [[%[1]s]]", kind)
	case name == "":
		return 0, nil
	}
	return project.Find(kind, rows, name)
}

// written is the JSON of a command that writes files.
type written struct {
	Files []string `json:"files"`
}

func (t *terminal) wrote(files ...string) error {
	return t.print(wroteReport(files))
}

func wroteReport(files []string) report.With[written] {
	return report.WithResult(report.Report{Verdict: report.Verdict{Headline: "Wrote " + report.List(files)}}, written{files})
}
