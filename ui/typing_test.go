package ui_test

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ballast/app/project"
	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/uitest"
)

// startTyping leaves text in the box for hit points, without Enter.
func startTyping(d *uitest.Designer, text string) *form.NumberBox {
	box := uitest.Find(d, "box", func(b *form.NumberBox) bool { return b.Label == "Hit points" })
	d.Window.Canvas().Focus(box)
	box.SetText(text)
	return box
}

func TestSavingAsksAboutRefusedText(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	d.Type("Damage", "16")
	box := startTyping(d, "lots")
	d.Window.Canvas().Unfocus() // As a click on the menu does.
	d.Menu("File", "Save")
	d.Sees("has not been entered", "not “lots”")
	d.Key(fyne.KeyReturn)
	if d.Window.Canvas().Focused() != box || box.Text != "lots" {
		t.Fatalf("the box holds %q, with the keyboard on %v", box.Text, d.Window.Canvas().Focused())
	}
	d.Menu("File", "Save")
	d.Press("Go on without it")
	if d.Window.Env().Doc.Unsaved() || box.Text != "200" {
		t.Errorf("the project is not saved, or the box holds %q", box.Text)
	}
}

func TestNothingPassesOverRefusedTextWithoutAWord(t *testing.T) {
	for name, act := range map[string]func(*uitest.Designer){
		"export":        func(d *uitest.Designer) { d.Menu("File", "Export…") },
		"quit":          func(d *uitest.Designer) { d.Menu("File", "Quit") },
		"balance":       func(d *uitest.Designer) { d.Press("Balance") },
		"another page":  func(d *uitest.Designer) { d.Press("Duel") },
		"a new class":   func(d *uitest.Designer) { d.Press("Add a class") },
		"another class": func(d *uitest.Designer) { d.Window.Canvas().Unfocus(); d.Click("Cruiser") },
	} {
		t.Run(name, func(t *testing.T) {
			d := uitest.OpenExample(t, assets.FirstExample)
			startTyping(d, "lots")
			act(d)
			d.Sees("not “lots”")
		})
	}
}

func TestAButtonKeepsWhatWasBeingTyped(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	startTyping(d, "5,200")
	d.Press("Duplicate this class")
	if classes := d.Project().Classes; classes[0].HP != 5200 || classes[1].HP != 5200 {
		t.Errorf("the class has %v HP, and its copy %v", classes[0].HP, classes[1].HP)
	}
}

func TestAShortcutSaysThatADialogIsInItsWay(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	d.Press("Add a target")
	d.Menu("File", "Save")
	says := func(text *look.Text) bool { return strings.Contains(text.Text, "until the dialog is closed") }
	if _, said := look.Find(d.Window.Content(), says); !said {
		t.Error("the status bar says nothing")
	}
}

func TestCancellingADialogLeavesTheProjectAsItWas(t *testing.T) {
	edits := map[string]func(*uitest.Designer){
		"a new target": func(d *uitest.Designer) { d.Press("Add a target") },
		"a new bonus":  func(d *uitest.Designer) { d.Press("Add a bonus") },
		"the name": func(d *uitest.Designer) {
			d.Menu("Edit", "Project Name")
			d.Type("Name", "Armada")
		},
		"limits": func(d *uitest.Designer) {
			d.Press("Limits")
			d.Type("Hit points, most,", "5,200")
		},
		"a target": func(d *uitest.Designer) {
			d.Click("Battleship beats Cruiser")
			d.Type(project.Measures[project.Win].Label, "70")
			d.Choose("(all others)")
		},
	}
	cancels := map[string]func(*uitest.Designer){
		"Escape": func(d *uitest.Designer) { d.Key(fyne.KeyEscape) },
		"Cancel": func(d *uitest.Designer) { d.Press("Cancel") },
	}
	for what, edit := range edits {
		for how, cancel := range cancels {
			t.Run(what+"/"+how, func(t *testing.T) {
				d := uitest.OpenExample(t, assets.FirstExample)
				before := d.Project()
				edit(d)
				edited := d.Project()
				cancel(d)
				if !reflect.DeepEqual(d.Project(), before) || d.Window.Env().Doc.UndoLabel() != "" {
					t.Fatal("the project or its history has changed")
				}
				d.Press("Redo")
				if !reflect.DeepEqual(d.Project(), edited) {
					t.Error("Redo does not bring the changes back")
				}
			})
		}
	}
}

func TestCancellingADialogKeepsWhatAJobFoundMeanwhile(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	env, before := d.Window.Env(), d.Project()
	job := env.NewJobButton(look.NewButton(look.Primary, "Search", nil), "Searching…")
	search := func(context.Context, func(float64)) (float64, error) { return 777, nil }
	page.Run(job, "Cannot search", search, func(hp float64) {
		env.Edit("use the result", func(p *project.Project) { p.Classes[0].HP = hp })
	})
	dialog := &page.Dialog{Title: "Rename", Content: look.Body("")}
	dialog.CancelOrDone(env.Doc.Checkpoint())
	env.Open(dialog)
	env.Edit("rename", func(p *project.Project) { p.Name = "Armada" })
	d.Settle()
	d.Press("Cancel")
	if p := d.Project(); p.Classes[0].HP != 777 || p.Name != before.Name {
		t.Errorf("the project is called %q, and its first class has %v HP", p.Name, p.Classes[0].HP)
	}
}

func TestRefusedTextHoldsUpDoneButNotCancel(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	d.Press("Add a target")
	d.Type(project.Measures[project.Win].Label, "often")
	d.Press("Done")
	d.Sees("Delete this target", "not “often”")
	d.Press("Cancel")
	d.Sees("Cancelled")
}

func TestUndoAndRedoLeaveTheProjectAloneInAPresentation(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	d.Type("Hit points", "150")
	d.Type("Hit points", "160")
	d.Press("Undo")
	menu := d.Window.MainMenu()
	d.Press("Present")
	redo := &desktop.CustomShortcut{KeyName: fyne.KeyZ, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
	d.Window.Canvas().(fyne.Shortcutable).TypedShortcut(redo)
	afterRedo := d.Project().Classes[0].HP
	d.Window.SetMainMenu(menu) // macOS never takes it away.
	d.Menu("Edit", "Undo")
	if afterUndo := d.Project().Classes[0].HP; afterRedo != 150 || afterUndo != 150 {
		t.Errorf("the project has %v HP after Redo, and %v after Undo", afterRedo, afterUndo)
	}
}
