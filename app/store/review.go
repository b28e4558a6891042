package store

import "ballast/app/project"

func readReview(r *reader) (review project.Review) {
	r.table("review", func(t *reader) {
		review.Pinned, review.Options = t.text("baseline"), t.texts("options")
		review.Goal, review.Ask = t.text("goal"), t.text("ask")
	})
	review.Intended = readRows(r, "intended", func(row *reader) project.IntendedBreak {
		row.require("break", "reason")
		return project.IntendedBreak{Break: row.text("break"), Result: row.text("result"), Reason: row.text("reason")}
	})
	review.Slides = readRows(r, "slide", func(row *reader) project.Slide {
		row.require("tool", "what")
		tool := project.SlideTools[row.choice("tool", project.SlideTools)].Key
		return project.Slide{Tool: tool, Name: row.text("name"), Block: row.text("what")}
	})
	review.Decisions = readRows(r, "decision", func(row *reader) project.Decision {
		row.require("text")
		return project.Decision{Date: row.text("date"), Text: row.text("text")}
	})
	review.Snapshots = readRows(r, "snapshot", readSnapshot)
	if i, err := project.Find("snapshot", review.Snapshots, review.Pinned); err == nil {
		review.Pinned = review.Snapshots[i].Name // In its own letter case.
	}
	for option, name := range review.Options {
		if i, err := project.Find("snapshot", review.Snapshots, name); err == nil {
			review.Options[option] = review.Snapshots[i].Name
		}
	}
	return review
}

func readSnapshot(r *reader) project.Snapshot {
	r.require("name", "design")
	var design project.Design
	r.table("design", func(t *reader) { design = readDesign(t) })
	return project.NewSnapshot(r.text("name"), r.text("note"), r.text("date"), design)
}

// writeReview puts the snapshots last, since they are long and nobody edits them by hand.
func writeReview(w writer, review project.Review) {
	if review.Pinned+review.Goal+review.Ask != "" || len(review.Options) > 0 {
		table := w.table("review")
		table.text("baseline", review.Pinned)
		table.text("goal", review.Goal)
		table.text("ask", review.Ask)
		table.texts("options", review.Options)
	}
	for _, mark := range review.Intended {
		row := w.row("intended")
		row.text("break", mark.Break)
		row.text("result", mark.Result)
		row.text("reason", mark.Reason)
	}
	for _, s := range review.Slides {
		row := w.row("slide")
		row.text("tool", s.Tool)
		row.text("name", s.Name)
		row.text("what", s.Block)
	}
	for _, d := range review.Decisions {
		row := w.row("decision")
		row.text("date", d.Date)
		row.text("text", d.Text)
	}
	for _, s := range review.Snapshots {
		row := w.row("snapshot")
		row.text("name", s.Name)
		row.text("date", s.Date)
		row.text("note", s.Note)
		writeDesign(row.table("design"), s.Design())
	}
}
