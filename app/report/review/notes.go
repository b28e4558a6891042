package review

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"ballast/app/report"
)

// NotesID is the patch notes as a table.
const NotesID = "patch-notes"

// PatchNotes tells players what has changed. It leaves out what they never
// meet, such as targets, limits, the designer's notes and classes that are out of play.
type PatchNotes []Note

// Note is one line of the patch notes.
type Note struct {
	// Group is what it is listed under: Buffs, Nerfs, Adjustments, New, Removed, or else its Heading.
	Group string `json:"group"`
	// Heading is the kind of thing that it is about: Classes, Turrets, Waves.
	Heading string `json:"heading"`
	Name    string `json:"name"`
	Text    string `json:"text"`
}

// String reads "Cruiser: hit points 130 → 140. It now survives one more Battleship hit."
func (n Note) String() string { return n.Name + ": " + n.Text }

func (p *Pair) patchNotes(ctx context.Context, r *rosters, verdicts []VerdictShift) (PatchNotes, error) {
	before, after, played := p.asPlayed()
	e := newEffects(&before, &after, played, r, verdicts)
	type row struct {
		kind *kind
		name string
	}
	var rows []row
	changes := map[row][]Change{}
	for _, c := range played {
		if at := (row{c.kind, c.Name}); !c.backstage {
			if changes[at] == nil {
				rows = append(rows, at)
			}
			changes[at] = append(changes[at], c)
		}
	}
	notes := PatchNotes{}
	for _, at := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var phrases []string
		for _, c := range changes[at] {
			if phrase := c.Phrase(); !slices.Contains(phrases, phrase) {
				phrases = append(phrases, phrase)
			}
		}
		text, group := strings.Join(phrases, ", ")+".", e.groupOf(ctx, at.kind, at.name, changes[at])
		if consequence := plainest(e.of(ctx, at.kind, at.name), group); consequence != "" {
			text += " " + consequence + "."
		}
		notes = append(notes, Note{Group: group, Heading: at.kind.heading, Name: at.name, Text: text})
	}
	place := func(n Note) int {
		if i := slices.Index(groupOrder, n.Group); i >= 0 {
			return i
		}
		return len(groupOrder)
	}
	slices.SortStableFunc(notes, func(a, b Note) int { return place(a) - place(b) })
	return notes, nil
}

// Phrase reads "hit points 130 → 140".
func (c Change) Phrase() string {
	switch {
	case c.gist != "":
		return c.gist
	case c.Stat == nameStat:
		return "renamed from " + c.Before.Text
	case c.Stat == presentStat && c.After.Text == "":
		return "removed"
	case c.Stat == presentStat:
		return "new, with " + c.After.Text
	}
	label := c.label
	if !c.named {
		label = lowered(label)
	}
	return label + " " + cmp.Or(c.Before.String(), "none") + " → " + cmp.Or(c.After.String(), "none")
}

// NoNotes stands in for patch notes that have no line.
const NoNotes = "Nothing that players will notice has changed."

// markup is what Markdown would not show as it was typed, anywhere or at the start of a line.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#]|^[-+]|^\\d+[.)]")

func escaped(text string) string {
	return markup.ReplaceAllStringFunc(text, func(mark string) string { return mark[:len(mark)-1] + `\` + mark[len(mark)-1:] })
}

// Since names the state that the notes compare with.
func Since(baseline string) string { return "Changes since “" + baseline + "”" }

// Markdown writes the notes under the names of the game, which may be empty, and of the baseline.
func (notes PatchNotes) Markdown(game, baseline string) string {
	var out strings.Builder
	if game == "" {
		out.WriteString("# Patch notes\n")
	} else {
		out.WriteString("# " + escaped(game) + ": patch notes\n")
	}
	out.WriteString("\n" + escaped(Since(baseline)) + ".\n")
	for i, n := range notes {
		if i == 0 || n.Group != notes[i-1].Group {
			out.WriteString("\n## " + n.Group + "\n\n")
		}
		out.WriteString("- " + escaped(n.String()) + "\n")
	}
	if len(notes) == 0 {
		out.WriteString("\n" + NoNotes + "\n")
	}
	return out.String()
}

func (notes PatchNotes) table(baseline string) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "name", Heading: "What"}, {Key: "text", Heading: "Note"}, {Key: "group", Heading: "Group"}}}
	for _, n := range notes {
		t.Add(report.Text(n.Name), report.Text(n.Text), report.Text(n.Group))
	}
	return report.Block{ID: NotesID, Title: "Patch notes", Caption: Since(baseline), Table: t}
}
