package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/app/store"
)

// forceFlag is part of every command that has -o.
type forceFlag struct {
	Force bool `help:"Replace the file that -o names, even if work in it would be lost."`
}

func (f forceFlag) consent() store.Consent {
	if f.Force {
		return store.Forced
	}
	return store.Unasked
}

// result is a project that a command has made.
type result struct {
	project project.Project
	// from is what it was made from. It is the zero value for a new project.
	from opened
	// origin is as in [store.Guard]. By default, the results made from one project replace each other.
	origin string
	// part, if set, copies all that the command has read or changed from one design to another.
	part func(from project.Design, to *project.Design)
}

func classPart(from project.Design, to *project.Design) {
	to.Roster, to.Curves = from.Roster, from.Curves
}

func duelPart(from project.Design, to *project.Design) { to.Duels = from.Duels }

func towerPart(from project.Design, to *project.Design) { to.Defence = from.Defence }

// save writes r to path, with the comments of the file that it was made from.
func (t *terminal) save(path string, r result, flag forceFlag) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	input := r.from.file
	if input.Path != "" && store.SameFile(input.Path, path) {
		return t.saveBack(r, flag)
	}
	guard := store.Guard{Consent: flag.consent(), Origin: r.origin}
	if guard.Origin == "" {
		guard.Origin = store.OriginIn("project", input.Path)
	}
	if err := input.SaveCopy(t.ctx, path, r.project, guard); err != nil {
		return err
	}
	if sheet.IsSheet(path) {
		fmt.Fprintf(t.Stderr, "warning: %s is a project, not a sheet; %s export writes sheets\n", path, t.Name)
	}
	return nil
}

// searchResult is a project as it was opened, and what a search found for it.
type searchResult struct {
	result
	// patch makes the changes. It is nil if the search failed.
	patch func(*project.Project)
	// whyNot completes "It was not written, since …".
	whyNot string
}

// saveFound writes the patched project to path, unless that is empty, and says in the report whether it did.
func (t *terminal) saveFound(path string, found searchResult, flag forceFlag, words *report.Report) error {
	if path == "" {
		return nil
	}
	if found.patch == nil {
		words.Warnings = append(words.Warnings, path+" was not written, since "+found.whyNot+".")
		return nil
	}
	found.project = found.project.Clone()
	found.patch(&found.project)
	if err := t.save(path, found.result, flag); err != nil {
		return err
	}
	words.Verdict.Detail += " Wrote " + path + "."
	return nil
}

// saveBack writes r over the file that it was made from, and keeps any edit made to that file meanwhile.
// If the two do not go together, r is written beside it.
func (t *terminal) saveBack(r result, flag forceFlag) error {
	input := r.from.file
	_, err := input.Save(r.project)
	if !errors.Is(err, store.ErrChangedOnDisk) {
		return err
	}
	if now, file, err := store.Open(input.Path); err == nil && r.applyTo(&now) {
		if _, err = file.Save(now); !errors.Is(err, store.ErrChangedOnDisk) {
			return err
		}
	}
	if flag.Force {
		_, err := input.SaveAs(input.Path, r.project)
		return err
	}
	beside := store.FreePath(input.Path, "result", isTaken)
	if _, err := input.SaveAs(beside, r.project); err != nil {
		return fmt.Errorf("%s was edited while the command ran, and stays as it is; %w", input.Path, err)
	}
	return fmt.Errorf("%s was edited while the command ran, and stays as it is; the result, without that edit, is in %s. "+
		"Run the command again to have both", input.Path, filepath.Base(beside))
}

func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// applyTo makes the command's change to the project as it is now. It reports false if the
// command's own part has been edited, since the result was worked out for other numbers.
func (r result) applyTo(now *project.Project) bool {
	if r.part == nil {
		return false
	}
	partOf := func(d project.Design) []byte {
		var p project.Project
		r.part(d, &p.Design)
		return store.Encode(p)
	}
	if !bytes.Equal(partOf(now.Design), partOf(r.from.design)) {
		return false
	}
	r.part(r.project.Design, &now.Design)
	return now.Validate() == nil
}
