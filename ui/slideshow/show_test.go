package slideshow_test

import (
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/uitest"
)

// meeting shows one heat map and then the changes. One hit kills, so with a coin
// for the first shot accuracy p beats q with chance p(2 − q) / 2(p + q − pq).
const meeting = `
class = [{name = "Scout", hp = 1, damage = 1, accuracy = 0.8}, {name = "Guard", hp = 1, damage = 1, accuracy = 0.5}]
slide = [{tool = "classes", what = "heat-map"}, {tool = "review", what = "changes"}]
[[snapshot]]
name = "Live"
design.class = [{name = "Scout", hp = 1, damage = 1, accuracy = 0.5}, {name = "Guard", hp = 1, damage = 1, accuracy = 0.5}]`

func present(t *testing.T) *uitest.Designer {
	d := uitest.Open(t, meeting)
	d.Press("Present")
	return d
}

func seesScoutAt(d *uitest.Designer, p float64) {
	d.T.Helper()
	if got, want := d.Chart(classes.HeatMapID).Block().Chart.Heat.Cells[0][1].Value, 1.5*p/(1+p); math.Abs(got-want) > 1e-12 {
		d.T.Fatalf("the Scout wins %v, not the %v of accuracy %v", got, want, p)
	}
}

func tableText(d *uitest.Designer) string {
	var cells []string
	for _, text := range uitest.All[*canvas.Text](d) {
		cells = append(cells, text.Text)
	}
	return strings.Join(cells, "|")
}

func TestTryFlipAndDrop(t *testing.T) {
	d := present(t)
	d.Sees("Who beats whom", "After: Now", "1 / 2")
	seesScoutAt(d, 0.8)
	d.Drag(project.BuiltIn(project.Accuracy).Quantity, 0.5, 1)
	d.Sees("Experiment", "was 50%")
	seesScoutAt(d, 1)
	d.Key(fyne.KeyB)
	d.Sees("Before: Live")
	seesScoutAt(d, 0.5)
	d.Key(fyne.KeyB)
	seesScoutAt(d, 1)

	d.Key(fyne.KeyRight) // The drag has not taken the keys.
	if text := tableText(d); !strings.Contains(text, "Scout|Accuracy|50%|100%") {
		t.Errorf("the second slide reads %s", text)
	}
	d.Key(fyne.KeyD)
	d.Key(fyne.KeyLeft)
	seesScoutAt(d, 0.8)
	d.Key(fyne.KeyEscape)
	if d.Window.FullScreen() || d.Window.MainMenu() == nil || d.Window.Env().Doc.Unsaved() {
		t.Error("the window or the project is not as it was")
	}
}

func TestAnExperimentIsKeptOnLeavingAsOneStep(t *testing.T) {
	d := present(t)
	d.Type("Accuracy", "70")
	d.Type("Hit points", "2")
	d.Key(fyne.KeyEscape)
	kept := d.Project().Classes[0]
	d.Press("Undo")
	if undone := d.Project().Classes[0]; kept.Accuracy != 0.7 || kept.HP != 2 || undone.Accuracy != 0.8 || undone.HP != 1 {
		t.Errorf("kept %+v, and after Undo %+v", kept, undone)
	}
}

func TestAnExperimentOnASnapshotBecomesAnother(t *testing.T) {
	d := uitest.Open(t, meeting)
	d.Press("Review")
	d.Press("Swap")
	d.Menu("Review", "Present")
	d.Type("Accuracy", "60")
	d.Key(fyne.KeyEscape)
	p := d.Project()
	if all := p.Review.Snapshots; len(all) != 2 || all[0].Design().Classes[0].Accuracy != 0.5 || all[1].Design().Classes[0].Accuracy != 0.6 || p.Classes[0].Accuracy != 0.8 {
		t.Errorf("the project is %+v", p)
	}
}

func TestAnExperimentOutlastsTheSnapshotLimit(t *testing.T) {
	d := uitest.Open(t, meeting)
	d.Window.Env().Edit("fill up", func(p *project.Project) {
		p.Review.Pinned = p.Review.Snapshots[0].Name
		for len(p.Review.Snapshots) < project.MaxSnapshots {
			p.Review.Snapshots = append(p.Review.Snapshots, project.NewSnapshot(p.Review.FreeName("Old"), "", "", p.Design))
		}
	})
	d.Press("Review")
	d.Press("Swap")
	d.Menu("Review", "Present")
	d.Type("Accuracy", "60")
	d.Key(fyne.KeyEscape)
	d.Sees("no room for another snapshot")
	if noted := d.Project().Review.Decisions; len(noted) != 1 || !strings.HasSuffix(noted[0].Text, "Scout: accuracy 50% → 60%") {
		t.Errorf("the decisions are %v", noted)
	}
}

func TestADecisionIsNotedWithoutLeaving(t *testing.T) {
	d := present(t)
	d.Type("Accuracy", "70")
	d.Key(fyne.KeyN)
	d.Press("Note it")
	d.Type("Accuracy", "20")
	d.Key(fyne.KeyD)
	seesScoutAt(d, 0.7)
	if p := d.Project(); len(p.Review.Decisions) != 1 || p.Review.Decisions[0].Text != "Scout: accuracy 80% → 70%" || p.Classes[0].Accuracy != 0.7 {
		t.Errorf("the decisions are %v, and the accuracy %v", p.Review.Decisions, p.Classes[0].Accuracy)
	}
}

func TestQuittingAsksAboutTheExperiment(t *testing.T) {
	d := present(t)
	d.Type("Accuracy", "70")
	d.Window.Quit()
	d.Sees("Save the changes")
}

func TestEachToolHasLiveSliders(t *testing.T) {
	for _, tt := range []struct {
		example, box, typed string
		value               func(project.Project) float64
	}{
		{"fire-volley", "Damage at expected hits", "77", func(p project.Project) float64 { return p.Curves[0].ExpectedDamage }},
		{"fire-volley", "Flatness", "20", func(p project.Project) float64 { return project.Tidy(100 * (1 - p.Curves[0].K)) }},
		{"high-noon", "Bullets", "1", func(p project.Project) float64 { return p.Duels[0].Sides[0].Bullets }},
		{"stadium", "Price", "99999", func(p project.Project) float64 { return p.Turrets[0].Price }},
	} {
		t.Run(tt.example, func(t *testing.T) {
			d := uitest.OpenExample(t, tt.example)
			d.Press("Present")
			d.Key(fyne.KeyRight) // Page one has no sliders.
			was := d.Text()
			d.Type(tt.box, tt.typed)
			d.Sees("Experiment")
			finding := func(text string) string { return strings.Join(strings.Split(text, "\n")[:2], " ") }
			if finding(d.Text()) == finding(was) {
				t.Errorf("the finding has not moved:\n%s", was)
			}
			d.Key(fyne.KeyEscape)
			if got := project.Decimal(tt.value(d.Project())); got != tt.typed {
				t.Errorf("the project has %s", got)
			}
		})
	}
}

func TestTheUsualSlidesAreFindingsThatFollowTheSliders(t *testing.T) {
	d := uitest.Open(t, strings.Replace(meeting, "slide = ", "# ", 1))
	d.Press("Present")
	d.Sees("After 1 change, 1 thing breaks by accident", "Baseline: Live")
	if text := tableText(d); !strings.Contains(text, "Scout: accuracy 50% → 80% (+60%).") {
		t.Errorf("page one reads %s", text)
	}
	d.Key(fyne.KeyEnd)
	d.Sees("Scout beats Guard 66.7% of the time, up from 50.0%", "Shown because the changes break it")
	d.Type("Accuracy", "100")
	d.Sees("Scout beats Guard 75.0% of the time, up from 50.0%")
	d.Key(fyne.KeyB)
	d.Sees("Scout beats Guard 50.0% of the time", "Before: Live")
	d.Key(fyne.KeyHome)
	if text := tableText(d); !strings.Contains(text, "50% → 100%") {
		t.Errorf("in the experiment page one reads %s", text)
	}
}

func TestAnEmptyProjectHasNothingToPresent(t *testing.T) {
	d := uitest.Open(t, `name = "Empty"`)
	d.Press("Present")
	d.Sees("There is nothing to present")
	if d.Window.FullScreen() {
		t.Error("the window is still full screen")
	}
}

func TestATablesLinesKeepToTheirRoomOnAnyScreen(t *testing.T) {
	d := present(t)
	d.Key(fyne.KeyRight)
	for _, screen := range []fyne.Size{{Width: 1280, Height: 720}, {Width: 1366, Height: 768}, {Width: 1920, Height: 1080}} {
		d.Window.Env().Window.Resize(screen)
		d.Settle()
		line := uitest.Find(d, "the changed stat", func(text *canvas.Text) bool { return text.Text == "+30 points" })
		if drawn, room := line.MinSize().Width, line.Size().Width; drawn > room+0.5 {
			t.Errorf("at %v the line is %v wide in a room of %v", screen, drawn, room)
		}
	}
}

func TestSlidesShowWhatIsPrivateOnlyIfItIsTickedIn(t *testing.T) {
	d := uitest.Open(t, `
class = [{name = "Scout", hp = 1, damage = 1, notes = "Too weak"}, {name = "Dragon", hp = 9, damage = 9, in_play = false}, {name = "Guard", hp = 2, damage = 1}]
slide = [{tool = "classes", what = "stats"}]`)
	d.Press("Review")
	d.Press("Present")
	if text := tableText(d); !strings.Contains(text, "Guard") || strings.Contains(text, "Dragon") || strings.Contains(text, "Too weak") {
		t.Errorf("the slide has %s", text)
	}
	d.Drag(project.BuiltIn(project.Accuracy).Quantity, 0.5, 0.6)
	d.Key(fyne.KeyEscape)
	if kept := d.Project().Classes; len(kept) != 3 || kept[0].Notes != "Too weak" || kept[0].Accuracy == 1 {
		t.Errorf("after an experiment the classes are %+v", kept)
	}
	d.Press("Slides…")
	d.Tick("My notes")
	d.Tick("Classes out of play")
	d.Press("Done")
	d.Press("Present")
	if text := tableText(d); !strings.Contains(text, "Dragon") || !strings.Contains(text, "Too weak") {
		t.Errorf("ticked in, the slide has %s", text)
	}
}
