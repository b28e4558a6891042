package document

import (
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func oneClass() *Document {
	var p project.Project
	p.Classes = []project.Class{project.NewClass("Knight", 100, 10, 1)}
	return New(p)
}

func setHP(hp float64) func(*project.Project) {
	return func(p *project.Project) { p.Classes[0].HP = hp }
}

func hp(d *Document) float64 { return d.Project().Classes[0].HP }

func TestADragIsOneStep(t *testing.T) {
	d := oneClass()
	before := d.Project()
	for _, v := range []float64{110, 120, 130} {
		if err := d.Adjust("change hit points", setHP(v)); err != nil {
			t.Fatal(err)
		}
	}
	d.Commit()
	if before.Classes[0].HP != 100 {
		t.Error("a project that was handed out has changed")
	}
	if d.Undo(); hp(d) != 100 || d.UndoLabel() != "" || d.RedoLabel() != "change hit points" || d.Unsaved() {
		t.Errorf("after one undo: %v HP, undo %q, redo %q", hp(d), d.UndoLabel(), d.RedoLabel())
	}
	if d.Redo(); hp(d) != 130 || !d.Unsaved() {
		t.Errorf("after the redo: %v HP", hp(d))
	}
}

// The model is a plain list of values with a cursor.
func TestHistoryMatchesAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, values, at, saved := oneClass(), []float64{100}, 0, 100.0
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				v := rapid.SampledFrom([]float64{-5, 100, 110, 120}).Draw(t, "hp")
				if err := d.Edit("edit", setHP(v)); (err != nil) != (v < 0) {
					t.Fatalf("%v HP gives %v", v, err)
				}
				if v > 0 && v != values[at] {
					values, at = append(values[:at+1], v), at+1
				}
			},
			"undo": func(*rapid.T) { d.Undo(); at = max(at-1, 0) },
			"redo": func(*rapid.T) { d.Redo(); at = min(at+1, len(values)-1) },
			"save": func(*rapid.T) { d.MarkSaved(); saved = values[at] },
			"": func(t *rapid.T) {
				if hp(d) != values[at] || d.Unsaved() != (saved != values[at]) || (d.UndoLabel() != "") != (at > 0) {
					t.Fatalf("%v HP, unsaved %v; the model is at %d of %v, saved at %v", hp(d), d.Unsaved(), at, values, saved)
				}
			},
		})
	})
}

func TestHistoryIsBounded(t *testing.T) {
	d := oneClass()
	for i := range maxSteps + 50 {
		if err := d.Edit("edit", setHP(float64(1000+i))); err != nil {
			t.Fatal(err)
		}
	}
	undone := 0
	for ; d.UndoLabel() != ""; undone++ {
		d.Undo()
	}
	if undone != maxSteps || hp(d) != 1049 {
		t.Errorf("%d steps were undone, back to %v HP", undone, hp(d))
	}
}

func TestRollbackRestoresHistoryThatWasUndoneMeanwhile(t *testing.T) {
	d := oneClass()
	edit := func(label string, v float64) {
		if err := d.Edit(label, setHP(v)); err != nil {
			t.Fatal(err)
		}
	}
	edit("first", 110)
	before := d.Checkpoint()
	if d.Rollback(before, "nothing") || d.RedoLabel() != "" {
		t.Error("there is something to take back before any edit")
	}
	d.Undo()
	edit("second", 120)
	edit("third", 130)
	if !d.Rollback(before, "both") || hp(d) != 110 || d.UndoLabel() != "first" || d.RedoLabel() != "both" {
		t.Errorf("after the rollback: %v HP, undo %q, redo %q", hp(d), d.UndoLabel(), d.RedoLabel())
	}
	if d.Redo(); hp(d) != 130 {
		t.Errorf("after the redo: %v HP", hp(d))
	}
}
