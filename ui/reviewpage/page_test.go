package reviewpage_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// changedSinceLive gives the Cruiser 140 hit points, where the snapshot Live has 130.
func changedSinceLive(t *testing.T) *uitest.Designer {
	d := uitest.OpenExample(t, "three-ships")
	d.Press("Snapshot")
	d.Type("The name", "Live")
	d.Click("Cruiser")
	d.Type("Hit points", "140")
	d.Press("Review")
	return d
}

func snapshotNames(d *uitest.Designer) string {
	return strings.Join(project.Names(d.Project().Review.Snapshots), ", ")
}

func TestWithNoSnapshotTheProjectIsComparedWithHowItWasOpened(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	d.Press("Review")
	d.Sees("Nothing has changed", "Take a snapshot")
	d.Press("Classes")
	d.Type("Damage", "14")
	d.Press("Review")
	d.Sees("1 change")
}

func TestSnapshotsAreRestoredRenamedAndDeletedWithUndo(t *testing.T) {
	d := changedSinceLive(t)
	d.Press("Restore")
	d.Sees("Nothing has changed")
	restored := d.Project().Classes[1].HP
	d.Press("Undo")
	if undone := d.Project().Classes[1].HP; restored != 130 || undone != 140 {
		t.Errorf("the Cruiser has %v hit points when restored, and %v after Undo", restored, undone)
	}
	d.Press("Pin as baseline")
	d.Type("The name", "Shipped")
	d.Sees("Baseline: Shipped")
	d.Press("Delete this snapshot")
	if snapshotNames(d) != "" || strings.Contains(d.Text(), "Baseline:") {
		t.Errorf("after deleting there are %q", snapshotNames(d))
	}
	d.Press("Undo")
	d.Press("Undo")
	d.Sees("Baseline: Live")

	d.Press("Snapshot")
	d.Type("The name", "Live")
	d.Sees("is used twice")
}

func hasGhost(d *uitest.Designer, id string) bool {
	return slices.ContainsFunc(d.Chart(id).Block().Chart.Lines, func(line report.Line) bool { return line.Ghost })
}

func TestAPinnedBaselineIsAGhostUntilUnpinned(t *testing.T) {
	d := changedSinceLive(t)
	d.Press("Pin as baseline")
	d.Press("Classes")
	d.Click("Battleship")
	pinned := hasGhost(d, classes.SeriesID)
	d.Press("Unpin the baseline")
	if !pinned || hasGhost(d, classes.SeriesID) || snapshotNames(d) != "Live" {
		t.Errorf("ghost while pinned: %v; afterwards: %v", pinned, hasGhost(d, classes.SeriesID))
	}
}

func TestTheComparisonFollowsTheTwoSides(t *testing.T) {
	d := changedSinceLive(t)
	gain := func() float64 { return d.Chart(review.ChangeMapID).Block().Chart.Heat.Cells[1][0].Value }
	forwards := gain()
	d.Press("Swap")
	if forwards <= 0 || gain() != -forwards {
		t.Errorf("the Cruiser gains %v, and %v the other way round", forwards, gain())
	}
	d.Press("Swap")
	d.Press("Charts")
	d.Choose("Battleship")
	if !hasGhost(d, classes.SweepID) {
		t.Error("the Battleship's chart has no ghost")
	}
	d.Press("Notes")
	d.Press("Copy")
	if copied := d.Window.Env().App.Clipboard().Content(); !strings.Contains(copied, "- Cruiser: hit points 130 → 140. It now survives one more") {
		t.Errorf("the clipboard has %q", copied)
	}
}

func TestTheHandOutIsOfTheComparisonOnShow(t *testing.T) {
	d := changedSinceLive(t)
	d.Press("Add")
	d.Type("The decision", "Keep the Cruiser at 140")
	d.Press("Hand-out…")
	d.Choose("Web page (.html)")
	d.Tick("My notes")
	d.Press("Export")
	page, err := os.ReadFile(filepath.Join(d.Home, "Three ships.html"))
	for _, want := range []string{"Baseline: Live", "hit points 130 → 140", "Keep the Cruiser at 140"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q: %v", want, err)
		}
	}
	d.Press("Hand-out…")
	d.Choose("Folder of PNG pictures")
	d.Choose("How each matchup changes")
	d.Press("Export")
	if pictures, _ := filepath.Glob(filepath.Join(d.Home, "Three ships", "*change-map.png")); len(pictures) != 1 {
		t.Errorf("the folder has %q", pictures)
	}
}

func TestSlidesArePickedAndOrderedAndSaved(t *testing.T) {
	d := changedSinceLive(t)
	d.Press("Slides…")
	d.Press("Remove")
	d.Click("Stats")
	d.Press("Add")
	d.Press("Earlier")
	d.Press("Done")
	d.Menu("File", "Save")
	saved, _, err := store.Open(filepath.Join(d.Home, "game.ballast"))
	want := []project.Slide{{Tool: "classes", Block: classes.StatsID}, {Tool: "review", Block: "finding-changes"}}
	if slides := saved.Review.Slides; err != nil || len(slides) < 2 || !slices.Equal(slides[:2], want) {
		t.Errorf("the saved slides are %v: %v", slides, err)
	}
}

func TestABreakIsMarkedAsIntendedAndUnmarked(t *testing.T) {
	d := uitest.Open(t, `
class = [{name = "Scout", hp = 1, damage = 1, accuracy = 0.9}, {name = "Guard", hp = 1, damage = 1, accuracy = 0.5}]
[[snapshot]]
name = "Live"
design.class = [{name = "Scout", hp = 1, damage = 1, accuracy = 0.5}, {name = "Guard", hp = 1, damage = 1, accuracy = 0.5}]`)
	const line = "New favourite: Scout beats Guard 71.1% of the time, where it was 50.0%."
	d.Press("Review")
	d.Press("See the breaks")
	d.Click(line)
	d.Press("Mark as intended")
	d.Sees("must not be empty")
	d.Type("The reason", "Scouts counter Guards")
	d.Sees("1 change: 1 intended break", "Scouts counter Guards")
	d.Click(line)
	d.Press("Not intended")
	d.Sees("1 change: 1 accidental break")
}

func TestOptionsAndHerOwnWordsReachPageOne(t *testing.T) {
	d := changedSinceLive(t)
	d.Press("Snapshot")
	d.Type("The name", "Tougher")
	d.Press("Classes")
	d.Type("Hit points", "120")
	d.Press("Review")
	d.Press("Options")
	d.Sees("Set two or three proposals side by side")
	for place, name := range []string{"Tougher", project.Now} {
		lists := uitest.All[*form.DropDown](d)
		lists[len(lists)-project.MaxOptions+place].SetSelected(name)
		d.Settle()
	}
	d.Sees("Each is compared with Live", "140 (+8%)", "120 (-8%)")
	d.Press("Page one…")
	d.Type("What was wanted", "A fair Cruiser")
	d.Press("Done")
	d.Press("Hand-out…")
	d.Choose("Web page (.html)")
	d.Press("Export")
	page, err := os.ReadFile(filepath.Join(d.Home, "Three ships.html"))
	for _, want := range []string{"A fair Cruiser", "Choose option A or B", "Baseline: Live"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q: %v", want, err)
		}
	}
}

func TestApplyingAProposalKeepsTheStateBeforeIt(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	d.Press("Balance")
	d.Press("Apply")
	d.Press("Review")
	d.Sees("3 targets gained")
	kept := snapshotNames(d)
	d.Press("Undo")
	d.Press("Classes")
	d.Press("Balance")
	d.Tick("Keep a snapshot first")
	d.Press("Apply")
	if kept != "Before balancing" || snapshotNames(d) != "" {
		t.Errorf("ticked it keeps %q, and otherwise %q", kept, snapshotNames(d))
	}
}

func TestThePageFitsASmallWindowWithALongBaseline(t *testing.T) {
	d := changedSinceLive(t)
	d.Type("The name", strings.Repeat("W", 40))
	d.Press("Pin as baseline")
	for _, tab := range []string{"Changes", "Odds", "Targets", "Charts", "Notes", "Options"} {
		d.Press(tab)
		if least, room := d.Window.Content().MinSize(), fyne.NewSize(1024, 670); least.Max(room) != room {
			t.Errorf("%s needs %v", tab, least)
		}
	}
}
