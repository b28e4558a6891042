package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/imports"
	"ballast/app/sheet"
	"ballast/app/store"
)

type updateCommand struct {
	projectArg
	Original          string `arg:"" optional:"" name:"sheet" help:"The sheet to copy, if not the one that was imported."`
	Output            string `short:"o" required:"" placeholder:"OUT" help:"The copy to write, in the sheet's own format."`
	As                string `placeholder:"KIND" help:"The table to update: classes, bonuses, turrets, creeps or waves. By default, all that came from the sheet."`
	OverwriteFormulas bool   `help:"Put numbers in the place of formulas whose result has changed."`
	Add               bool   `help:"Add a row for each class that the sheet lacks, and a column for each stat."`
	Level             string `placeholder:"NAME" help:"The level whose waves the sheet holds, if not the one that they were imported into."`
	keepFlag
	forceFlag
	readingFlags
}

// updated is the JSON of update.
type updated struct {
	written
	Changes  []imports.Change `json:"changes"`
	Warnings []string         `json:"warnings"`
}

func (c updateCommand) Run(t *terminal) error {
	p, err := c.open()
	if err = errors.Join(err, checkKind(c.As)); err != nil {
		return err
	}
	original, err := c.original(t, p.Sheets)
	if err != nil {
		return err
	}
	if extension := filepath.Ext(original); !strings.EqualFold(filepath.Ext(c.Output), extension) {
		return fmt.Errorf("%s must end in %q, since the copy keeps the format of %s", c.Output, extension, original)
	}
	source, o, err := c.load(original)
	if err != nil {
		return err
	}
	mappings := sheet.Updatable(p.Sheets)
	mappings = slices.DeleteFunc(mappings, func(m project.Mapping) bool { return filepath.Base(m.File) != source.Name })
	if c.As != "" || len(mappings) == 0 {
		m, _ := source.Recall(p.Sheets, c.As, o)
		mappings = []project.Mapping{m}
	}
	if mappings[0].Reading, err = c.over(mappings[0].Reading); err != nil {
		return err
	}
	for i := range mappings {
		mappings[i].Level = cmp.Or(c.Level, mappings[i].Level)
	}
	choices, err := c.choices()
	if err != nil {
		return err
	}
	u := source.Update(p, sheet.UpdateOptions{OverwriteFormulas: c.OverwriteFormulas, Add: c.Add, Choices: choices}, mappings...)
	r := imports.Update(u)
	if r.Warnings, err = sortMergeNotes(original, u.Notes, choices, u.Conflicts); err != nil {
		return err
	}
	inPlace := store.SameFile(original, c.Output)
	guard := store.Guard{Consent: c.consent(), Sheets: p.Sheets, Origin: store.OriginIn("update", original)}
	if inPlace {
		guard.Consent = store.Forced // Nothing is lost: it has been merged, and each conflict has been chosen.
	}
	if err := guard.Write(t.ctx, store.Content{Path: c.Output, Data: u.Data}); err != nil {
		return err
	}
	u.Remember(&p.Sheets, inPlace)
	p.Design = c.opened.design // Without what --set has moved, as -o does not name the project.
	if _, err := c.opened.file.Save(p); err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the project could not record this update, so the next may ask about these cells: %v", err))
	}
	r.Verdict.Detail += " Wrote " + c.Output + "."
	return t.print(report.WithResult(r.Report, updated{written{[]string{c.Output}}, r.Result, r.Warnings}))
}

// original is the sheet that was named, or else the first that the project remembers.
func (c updateCommand) original(t *terminal, remembered project.Sheets) (string, error) {
	if c.Original != "" {
		return c.Original, nil
	}
	for _, m := range sheet.Updatable(remembered) {
		if m.Kind == cmp.Or(c.As, m.Kind) {
			return m.File, nil
		}
	}
	return "", c.blame(fmt.Errorf("the project remembers no such sheet; name the one to copy, as in: %s update FILE SHEET -o OUT", t.Name))
}
