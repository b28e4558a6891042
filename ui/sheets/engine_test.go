package sheets_test

import (
	"strings"
	"testing"

	"ballast/ui/uitest"
)

func TestExportAgainRemembersWhatWasTickedIn(t *testing.T) {
	d := uitest.Open(t, `class = [{name = "Knight", hp = 100, damage = 10, notes = "Nerf soon"}, {name = "Dragon", hp = 9000, damage = 1, in_play = false}]`)
	d.Menu("File", "Export Again")
	d.Press("Export")
	path := d.Project().Sheets.Exports[0].File
	if got := content(t, path); strings.Contains(got, "Nerf") || strings.Contains(got, "Dragon") {
		t.Error(got)
	}
	d.Menu("File", "Export for an Engine")
	d.Tick("My notes")
	d.Tick("Classes that are not in play")
	d.Press("Export")
	d.Press("Replace")
	put(t, path, "")
	d.Menu("File", "Export Again")
	if got := content(t, path); !strings.Contains(got, "Nerf soon") || !strings.Contains(got, "Dragon") {
		t.Error(got)
	}
}
