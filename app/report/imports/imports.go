// Package imports reports what a sheet would change in a project, and what a project changes in a sheet.
package imports

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/sheet"
	"ballast/app/sheet/grid"
)

// changesID is the table of differences.
const changesID = "changes"

// Change is one difference, as --json has it.
type Change struct {
	Row string `json:"row"`
	// Action is "add", "change" or "remove". Stat is empty for a whole row.
	Action string `json:"action"`
	Stat   string `json:"stat"`
	Before string `json:"before"`
	After  string `json:"after"`
	Cell   string `json:"cell,omitempty"`
}

func changeOf(c sheet.Change) Change {
	change := Change{Row: c.Row, Action: "change", Stat: c.Key, Before: c.Before, After: c.After}
	if c.Added {
		change.Action = "add"
	} else if c.Removed {
		change.Action = "remove"
	}
	return change
}

var changeColumns = []report.Column{{Key: "row", Heading: "Name"}, {Key: "stat", Heading: "What"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}}

// Preview says what an import would do. Its Data is a []Change.
func Preview(im *sheet.Import) report.With[[]Change] {
	t, changes := &report.Table{Columns: changeColumns}, []Change{}
	var added, changed int
	var removed []string
	summaries := map[string]string{}
	for i := 0; im.Kind.Key == sheet.ClassKind && i < len(im.Design.Classes); i++ {
		summaries[im.Design.Classes[i].Name] = classes.Summary(&im.Design.Roster, &im.Design.Classes[i])
	}
	// New rows come last, since what happens to the old ones matters more.
	isNew := func(c sheet.Change) bool { return c.Added }
	isOld := func(c sheet.Change) bool { return !c.Added }
	for _, c := range slices.Concat(slices.DeleteFunc(slices.Clone(im.Changes), isNew), slices.DeleteFunc(slices.Clone(im.Changes), isOld)) {
		what := report.Text(c.Label)
		switch {
		case c.Added:
			added, what = added+1, report.Text("New "+im.Kind.One).Toned(report.Good)
			c.After = cmp.Or(c.After, summaries[c.Row])
		case c.Removed:
			removed, what = append(removed, c.Row), report.Text("Removed").Toned(report.Warning)
		default:
			changed++
		}
		t.Add(report.Text(c.Row), what, report.Text(c.Before), report.Text(c.After))
		changes = append(changes, changeOf(c))
	}
	var deeds []string
	if added > 0 {
		deeds = append(deeds, "adds "+report.Count(added, im.Kind.One, im.Kind.Many))
	}
	if changed > 0 {
		deeds = append(deeds, "changes "+report.Count(changed, "value", "values"))
	}
	if len(removed) > 0 {
		deeds = append(deeds, "removes "+report.Count(len(removed), im.Kind.One, im.Kind.Many))
	}
	v := report.Verdict{Tone: report.Good, Headline: "The sheet " + cmp.Or(report.List(deeds), "changes nothing"), Detail: whence(im)}
	if len(removed) > 0 {
		v.Tone, v.Detail = report.Warning, v.Detail+" Removed, with all that refers to them: "+report.List(removed)+"."
	}
	if leftOut := im.LeftOut(); leftOut > 0 {
		v.Tone, v.Detail = report.Warning, v.Detail+" "+report.Count(leftOut, "row is", "rows are")+" left out; the notes say why."
	}
	if blocking := im.Notes.Errors(); len(blocking) > 0 {
		v = report.Verdict{Tone: report.Bad, Headline: report.Count(len(blocking), "thing stands", "things stand") + " in the way", Detail: whence(im)}
	}
	if onlyConflicts(im.Notes) {
		v = choiceVerdict(im.Conflicts)
	}
	if questions := len(im.Notes.Questions()); questions > 0 {
		v = report.Verdict{
			Tone:     report.Warning,
			Headline: report.Count(questions, "question", "questions") + " before the sheet can be read",
			Detail:   whence(im),
		}
	}
	r := report.Report{Title: "Import", Verdict: v, Blocks: []report.Block{{ID: changesID, Title: "Changes", Table: t}}}
	return report.WithResult(r, changes)
}

// onlyConflicts reports whether there are values to choose, and nothing else stands in the way.
func onlyConflicts(notes sheet.Notes) bool {
	blocking := notes.Errors()
	return len(blocking) > 0 && !slices.ContainsFunc(blocking, func(n sheet.Note) bool { return n.Cause != sheet.InConflict })
}

// choiceVerdict asks for the conflicts to be settled.
func choiceVerdict(conflicts []sheet.Conflict) report.Verdict {
	open := sheet.Unsettled(conflicts)
	if slices.ContainsFunc(conflicts, func(c sheet.Conflict) bool { return !c.BothChanged }) {
		return report.Verdict{
			Tone: report.Warning, Headline: report.Count(open, "value differs", "values differ") + " between the sheet and Ballast",
			Detail: "The project has no record of what the sheet held, so it cannot tell which was changed. Choose which to keep.",
		}
	}
	return report.Verdict{
		Tone: report.Warning, Headline: report.Count(open, "value was", "values were") + " changed both in the sheet and in Ballast",
		Detail: "Choose which to keep.",
	}
}

// whence says where the table was found, if it was.
func whence(im *sheet.Import) string {
	names, ticks := im.Rows()
	if len(names) == 0 {
		return ""
	}
	ticked := 0
	for _, tick := range ticks {
		if tick {
			ticked++
		}
	}
	text := report.Count(len(names), "row", "rows")
	if ticked < len(names) {
		text = report.Thousands(int64(ticked)) + " of " + text
	}
	if im.Book.Format == grid.JSON { // It has no cells to name.
		return "Read " + text + strings.TrimSuffix(" from "+im.Grid().Name, " from ") + "."
	}
	return "Read " + text + " from " + strings.TrimPrefix(im.Grid().Name+"!"+im.Area.String(), "!") + "."
}

// Update says what a copy of a sheet has changed. Its Data is a []Change.
func Update(u *sheet.Updated) report.With[[]Change] {
	t, changes := &report.Table{Columns: append([]report.Column{{Key: "cell", Heading: "Cell"}}, changeColumns...)}, []Change{}
	for _, w := range u.Written {
		t.Add(report.Text(w.Place), report.Text(w.Row), report.Text(w.Label), report.Text(w.Before), report.Text(w.After))
		change := changeOf(w.Change)
		change.Cell = w.Place
		changes = append(changes, change)
	}
	v := report.Verdict{
		Tone: report.Good, Headline: report.Count(len(changes), "value changes", "values change") + " in " + u.File,
		Detail: "Every other cell keeps its value or its formula.",
	}
	if added := len(slices.DeleteFunc(slices.Clone(u.Written), func(w sheet.Written) bool { return !w.Added })); added > 0 {
		v.Detail = "That includes " + report.Count(added, "new row or column", "new rows or columns") + ". " + v.Detail
	}
	switch {
	case onlyConflicts(u.Notes):
		v = choiceVerdict(u.Conflicts)
	case u.Err() != nil:
		v = report.Verdict{Tone: report.Bad, Headline: u.File + " cannot be updated", Detail: "Import it again to settle how it is read."}
	case len(changes) == 0:
		v = report.Verdict{Headline: "No cell of " + u.File + " changes", Detail: "The copy is the same as the original."}
	}
	if len(u.Notes) > 0 && !v.Tone.IsTrouble() {
		v.Tone = report.Warning
	}
	r := report.Report{Title: "Update", Verdict: v, Blocks: []report.Block{{ID: changesID, Title: "Changed cells", Table: t}}}
	return report.WithResult(r, changes)
}
