package slideshow

import (
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/ui/form"
	"ballast/ui/reviewpage"
)

// typedKey takes Page Up and Page Down too, which is what a presenter's remote sends.
func (s *Show) typedKey(key *fyne.KeyEvent) {
	canvas := s.env.Window.Canvas()
	switch {
	case canvas.Overlays().Top() != nil:
		if key.Name == fyne.KeyEscape {
			s.env.CancelDialog()
		}
		return
	case key.Name == fyne.KeyEscape && canvas.Focused() != nil:
		canvas.Unfocus()
		return
	case key.Name == fyne.KeyEscape:
		s.End()
		return
	}
	switch key.Name {
	case fyne.KeyRight, fyne.KeyPageDown, fyne.KeySpace:
		s.step(+1)
	case fyne.KeyLeft, fyne.KeyPageUp:
		s.step(-1)
	case fyne.KeyDown:
		s.turnTo(s.current + 1)
	case fyne.KeyUp:
		s.turnTo(s.current - 1)
	case fyne.KeyHome:
		s.turnTo(0)
	case fyne.KeyEnd:
		s.turnTo(len(s.slides) - 1)
	case fyne.KeyB:
		s.flip()
	case fyne.KeyD:
		s.drop()
	case fyne.KeyN:
		s.env.Runner.Post(s.note) // Later, or the N would be typed into the box.
	}
}

// step goes through the parts of a slide that has several before it goes to the next.
func (s *Show) step(by int) {
	if !s.stage.body.turn(by) {
		s.turnTo(s.current + by)
	}
}

func (s *Show) turnTo(i int) {
	if i < 0 || i >= len(s.slides) || i == s.current {
		return
	}
	s.current, s.flipped = i, false
	s.stage.body.part = 0
	if finding := s.finding(); finding != nil && finding.Focus.Class != "" {
		s.dials.turnTo(finding.Focus)
	}
	s.refresh()
}

func (s *Show) flip() {
	if len(s.slides) == 0 {
		return
	}
	s.flipped = !s.flipped
	if s.finding() != nil {
		s.refresh() // A finding is worked out only for the state on show.
		return
	}
	s.dials.show()
	s.stage.showState()
	s.showScene()
}

// Undo takes back the last change to the experiment.
func (s *Show) Undo() { s.trial.Undo() }

// Redo brings back the last change to the experiment that was undone.
func (s *Show) Redo() { s.trial.Redo() }

func (s *Show) experimenting() bool { return s.trial.Unsaved() }

func (s *Show) drop() {
	s.flipped = false
	_ = s.trial.Edit("drop the experiment", func(p *project.Project) { p.Design = s.after.Design }) // It was valid.
}

// experiment reads "Cruiser: hit points 130 → 110".
func (s *Show) experiment() string {
	var phrases []string
	for _, c := range review.Changes(s.after.Design, s.trial.Project().Design) {
		phrases = append(phrases, c.Name+": "+c.Phrase())
	}
	return strings.Join(phrases, "; ")
}

// keep puts the experiment into the project, and says where. A snapshot or a
// file is never changed, so an experiment on one becomes a new snapshot.
// If there is no room for another, its numbers are noted among the decisions.
func (s *Show) keep() (news string) {
	if !s.experimenting() {
		return ""
	}
	tried := s.trial.Project().Design
	news = "Kept the experiment (" + s.experiment() + "). Undo takes it back."
	kept := s.env.Edit("keep the experiment", func(p *project.Project) {
		if s.after.IsNow() {
			p.Restore(tried)
			return
		}
		if len(p.Review.Snapshots) == project.MaxSnapshots {
			p.Review.NoteDecision(asNote("Tried on " + s.after.Name + ". " + s.experiment()))
			news = "There is no room for another snapshot, so the experiment is noted among the decisions."
			return
		}
		name := p.Review.FreeName("Experiment")
		note := asNote("From " + s.after.Name + ". " + s.experiment())
		p.Review.Snapshots = append(p.Review.Snapshots, project.NewSnapshot(name, note, project.Today(), tried))
		news = "Kept the experiment as the snapshot " + name + "."
	})
	if !kept {
		return ""
	}
	s.after.Design = tried
	return news
}

// asNote cuts text to the length that a note may have.
func asNote(text string) string {
	letters := []rune(text)
	return string(letters[:min(len(letters), project.MaxNotes)])
}

func (s *Show) note() {
	keeping := s.experimenting()
	var aside fyne.CanvasObject
	if keeping {
		tick := form.NewTick("Keep these numbers", "Dropping a later experiment then comes back to them.", func(on bool) { keeping = on })
		tick.SetValue(true)
		aside = tick
	}
	reviewpage.NoteDecision(s.env, s.experiment(), aside, func() {
		if keeping && s.keep() != "" {
			s.trial.MarkSaved()
		}
		s.stage.showState()
	})
}
