package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/app/engine"
	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/sheet"
)

// engineFlags turn export into one for a game engine.
type engineFlags struct {
	For   string   `placeholder:"unreal|unity|godot" help:"Write a .csv or .json file that this engine imports. --what is then classes, bonuses, curves, duels, enemies, waves, turrets, creeps, levels or tiles, or towers for the last five at once."`
	Field []string `sep:"none" placeholder:"hp=NAME" help:"With --for: what the game calls a field. No name leaves the field out."`
}

func (f engineFlags) wanted() bool { return f.For != "" || len(f.Field) > 0 }

// exportForEngine writes one table, with the field names that the project remembers and those of the flags.
func (c exportCommand) exportForEngine(t *terminal, p project.Project) error {
	e, d, err := c.engineExport(p)
	if err != nil {
		return err
	}
	progress, finish := t.progress("Exporting")
	out, err := engine.Render(t.ctx, d, e, c.Output, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	files, err := out.Write(t.ctx, export.Guard(p.Sheets, c.consent()))
	if err != nil {
		return err
	}
	if out.LeftOut > 0 {
		out.Warnings = append(out.Warnings,
			"Left out "+report.Count(out.LeftOut, "class", "classes")+" not in play; --out-of-play includes every class.")
	}
	r := wroteReport(files)
	r.Warnings = out.Warnings
	return t.print(r)
}

func (c exportCommand) engineExport(p project.Project) (e project.EngineExport, d project.Design, err error) {
	if c.For == "" {
		return e, d, fmt.Errorf("--field %s needs --for", c.Field[0])
	}
	if c.Baseline != "" || c.Slides {
		return e, d, errors.New("--baseline and --slides are for hand-outs, and cannot go with --for")
	}
	if err := choose("--for", c.For, project.Engines, &e.Engine); err != nil {
		return e, d, err
	}
	what := c.What
	if what == classes.StatsID {
		what = sheet.ClassKind
	}
	if d = p.Design; c.Name != "" {
		d = project.Design{Curves: named(d.Curves, c.Name), Duels: named(d.Duels, c.Name), Defence: d.Defence}
		if what != "" {
			d.Bonuses = p.TowerBonuses()
		}
		if d.Levels = named(d.Levels, c.Name); len(d.Curves)+len(d.Duels)+len(d.Levels) == 0 {
			return e, d, c.blame(fmt.Errorf("no curve, duel or level is called %q", c.Name))
		}
	}
	table, err := engine.TableOf(d, what)
	if err != nil {
		return e, d, c.blame(err)
	}
	e = table.Remembered(p.Sheets, e.Engine)
	e.OutOfPlay = e.OutOfPlay || c.OutOfPlay
	fields := table.Fields(d, e)
	if row, found := engine.Notes(fields); found && c.Notes {
		e = e.Naming(project.FieldName{Key: fields[row].Key, Name: fields[row].Name})
	}
	for _, flag := range c.Field {
		key, name, found := strings.Cut(flag, "=")
		if !found {
			return e, d, fmt.Errorf("--field takes a key and a name, as in hp=MaxHealth, not %q", flag)
		}
		field, err := table.FindField(fields, key)
		if err != nil {
			return e, d, c.blame(err)
		}
		e = e.Naming(project.FieldName{Key: field.Key, Name: name})
	}
	return e, d, nil
}

func named[T project.Named](rows []T, name string) []T {
	return slices.DeleteFunc(slices.Clone(rows), func(row T) bool { return !strings.EqualFold(row.RowName(), name) })
}
