package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/imports"
	"ballast/app/sheet"
	"ballast/app/store"
)

type sheetCommands struct {
	Stats  statsCommand  `cmd:"" help:"Print each class's stats, from a project or a sheet."`
	Import importCommand `cmd:"" help:"Read a sheet into a new project, or merge it into one."`
	Update updateCommand `cmd:"" help:"Write a copy of an imported sheet with only the changed cells changed."`
}

type statsCommand struct {
	File string `arg:"" help:"A project file, or a sheet."`
	setFlag
	readingFlags
}

// sheetStats is the JSON of stats on a sheet.
type sheetStats struct {
	classes.Sheet
	Warnings []string `json:"warnings"`
}

func (c statsCommand) Run(t *terminal) error {
	if !sheet.IsSheet(c.File) {
		p, err := (&projectArg{File: c.File, setFlag: c.setFlag}).open()
		if err = errors.Join(err, c.refuseFor(c.File)); err != nil {
			return err
		}
		return t.print(classes.Stats(p.Design))
	}
	source, o, err := c.load(c.File)
	if err != nil {
		return err
	}
	read := source.Classes(o, project.Design{})
	warnings, err := sortNotes(c.File, read.Notes)
	if err != nil {
		if m, _ := source.Recall(project.Sheets{}, "", o); m.Kind != sheet.ClassKind {
			holds := strings.ToLower(sheet.KindOf(m.Kind).Label)
			err = fmt.Errorf("%w\n%s seems to hold %s, which %s import reads", err, c.File, holds, t.Name)
		}
		return err
	}
	r := classes.Stats(project.Design{Roster: read.Roster})
	r.Warnings = warnings
	return t.print(report.WithResult(r.Report, sheetStats{r.Result, warnings}))
}

// chartPickRates is metagame on a matchup chart.
func (f readingFlags) chartPickRates(t *terminal, file string) error {
	source, o, err := f.load(file)
	if err != nil {
		return err
	}
	chart := source.Matchups(o)
	warnings, err := sortNotes(file, chart.Notes)
	if err != nil {
		return err
	}
	r, err := classes.PickRates(t.ctx, chart.Names, chart.Win)
	if err != nil {
		return projectArg{File: file}.blame(err)
	}
	r.Warnings = append(warnings, r.Warnings...)
	return t.print(r)
}

type importCommand struct {
	File         string `arg:"" name:"sheet" help:"An .xlsx, .csv, .tsv, .txt or .json file."`
	Output       string `short:"o" placeholder:"OUT" help:"The project file to write."`
	Into         string `placeholder:"FILE" help:"Merge by name into this project, reading the sheet as it remembers."`
	As           string `placeholder:"KIND" help:"What the sheet holds: classes, bonuses, matchups, turrets, creeps or waves. It is guessed otherwise."`
	Level        string `placeholder:"NAME" help:"The level that gets the waves."`
	Prune        bool   `xor:"mode" help:"Remove the project's classes, turrets, creeps or waves that the sheet lacks."`
	Replace      bool   `xor:"mode" help:"Start afresh, without the project's classes, limits, bonuses and targets."`
	DryRun       bool   `help:"Show the changes and write nothing."`
	Template     string `placeholder:"NAME" help:"Take the rules of this genre that use the sheet's columns. ${program} example lists the templates."`
	DiscardEdits bool   `help:"Take the sheet's values even where only the project has changed since it was last read."`
	keepFlag
	forceFlag
	readingFlags

	into projectArg // the project of Into, once prepare has opened it
}

// imported is the JSON of import.
type imported struct {
	Kind string `json:"kind"`
	sheetStats
	Changes []imports.Change `json:"changes"`
}

func (c importCommand) Run(t *terminal) error {
	switch {
	case c.Output == "" && !c.DryRun:
		return errors.New("name the project to write with -o OUT, or only look with --dry-run")
	case sheet.IsSheet(c.Output):
		return fmt.Errorf("-o names the project to write, which ends in %s; %s would be taken for a sheet", store.Extension, c.Output)
	}
	p, source, m, warnings, err := c.prepare()
	if err != nil {
		return err
	}
	request := sheet.Request{Mapping: m, Remembered: p.Sheets, DiscardEdits: c.DiscardEdits, Template: c.Template}
	if request.Choices, err = c.choices(); err != nil {
		return err
	}
	if c.Prune {
		request.Mode = sheet.Prune
	} else if c.Replace {
		request.Mode = sheet.Replace
	}
	im := source.Import(request, p.Design)
	notes, err := sortMergeNotes(c.File, im.Notes, request.Choices, im.Conflicts)
	if err != nil {
		return err
	}
	r := imports.Preview(im)
	r.Warnings = append(append([]string{}, warnings...), notes...)
	stats := sheetStats{classes.Stats(im.Design).Result, r.Warnings}
	if c.Into == "" && m.Kind == sheet.ClassKind {
		r.Blocks = classes.Stats(im.Design).Blocks
	}
	if !c.DryRun {
		p.Design = im.Design
		im.Remember(&p.Sheets, c.File)
		made := result{project: p, from: c.into.opened}
		if c.Into == "" {
			made.origin = store.OriginIn("project", c.File)
		}
		if err := t.save(c.Output, made, c.forceFlag); err != nil {
			return err
		}
		r.Verdict.Detail += " Wrote " + c.Output + "."
	}
	return t.print(report.WithResult(r.Report, imported{m.Kind, stats, r.Result}))
}

// prepare opens the project and the sheet, and settles how to read it.
func (c *importCommand) prepare() (p project.Project, source *sheet.Source, m project.Mapping, warnings []string, err error) {
	if err = checkKind(c.As); err != nil {
		return
	}
	source, o, err := c.load(c.File)
	if err != nil {
		return
	}
	if p.Name = source.Title(); c.Into != "" {
		c.into.File = c.Into
		if p, err = c.into.open(); err != nil {
			return
		}
	}
	m, recalled := source.Recall(p.Sheets, c.As, o)
	if recalled {
		warnings = []string{"the sheet is read with the choices that " + filepath.Base(c.Into) + " remembers under [[sheet]]"}
	}
	if c.Level != "" {
		m.Level = c.Level
	}
	m.Reading, err = c.over(m.Reading)
	return p, source, m, warnings, err
}

func checkKind(key string) error {
	if key == "" || sheet.KindOf(key) != nil {
		return nil
	}
	var keys []string
	for _, k := range sheet.Kinds {
		keys = append(keys, k.Key)
	}
	return fmt.Errorf("--as must be one of %s, not %q", strings.Join(keys, ", "), key)
}
