package ui_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/store"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/system"
	"ballast/ui/uitest"
)

// answering has the system's file dialog give path, and returns what it was last asked.
func answering(d *uitest.Designer, path string) *system.FileRequest {
	var asked system.FileRequest
	d.FileDialog = func(request system.FileRequest) string {
		asked = request
		return path
	}
	return &asked
}

func TestTheSystemsDialogStartsInDocumentsAndIsNotAskedTwice(t *testing.T) {
	d, games := withGames(t)
	documents := filepath.Join(d.Home, "Documents")
	if err := os.Mkdir(documents, 0o755); err != nil {
		t.Fatal(err)
	}
	asked := answering(d, "")
	if d.Menu("File", "Save"); d.Window.Env().Path() != "" || d.Window.Canvas().Overlays().Top() != nil {
		t.Errorf("after Cancel the window says:\n%s", d.Text())
	}
	if asked.Folder != documents || asked.Name != "Three ships.ballast" {
		t.Errorf("the dialog was asked %+v", asked)
	}
	path := filepath.Join(games, "ant.ballast")
	answering(d, path)
	if d.Menu("File", "Save"); savedHP(t, path) != 200 {
		t.Errorf("the window says:\n%s", d.Text())
	}
}

func TestAFileThatTheSystemsDialogDidNotAskAboutIsNotReplaced(t *testing.T) {
	d, games := withGames(t)
	answering(d, filepath.Join(games, "ant"))
	d.Menu("File", "Save")
	d.Sees("Replace ant.ballast?")
}

func TestTheSystemsDialogCannotReplaceHerSheet(t *testing.T) {
	d, sheet := withSheet(t)
	answering(d, sheet)
	d.Press("Export")
	d.Press("Browse…")
	d.Sees("units.xlsx is your own sheet")
	expectUntouched(t, sheet)
}

func TestAFileInUseIsNamedAndTriedAgain(t *testing.T) {
	d := uitest.Start(t)
	job := d.Window.Env().NewJobButton(look.NewButton(look.Primary, "Export", nil), "Exporting…")
	held := fmt.Errorf("cannot write: %w", &store.InUseError{Path: filepath.Join(d.Home, "units.xlsx")})
	written := false
	page.Run(job, "Nothing was exported", func(context.Context, func(float64)) (bool, error) { return true, held },
		func(ok bool) { written = ok })
	d.Settle()
	d.Sees("units.xlsx is open in another program")
	held = nil
	if d.Press("Try again"); !written {
		t.Errorf("the window says:\n%s", d.Text())
	}
}

func TestAManualThatNoBrowserOpensIsPointedTo(t *testing.T) {
	d := uitest.Start(t)
	d.Browser = func(string) error { return errors.New("exit status 3") }
	d.Key(fyne.KeyF1)
	d.Sees("No browser opened the manual")
	d.Press("Copy the path")
	if text, err := os.ReadFile(d.Window.Env().App.Clipboard().Content()); !strings.Contains(string(text), "Ballast</h1>") {
		t.Errorf("the path leads to %q, %v", text, err)
	}
}

func TestASecondFileIsDeclinedInSight(t *testing.T) {
	d := uitest.Start(t)
	d.Window.Decline([]string{filepath.Join(d.Home, "navy.ballast")})
	d.Sees("one file at a time", "navy.ballast was not opened")
}
