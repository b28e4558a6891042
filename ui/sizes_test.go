package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/ui/look"
	"ballast/ui/uitest"
)

// leastWindow is what a window of 1024×700 has left under its menu bar.
var leastWindow = fyne.NewSize(1024, 674)

// longNamed returns a project with something on every page, in which each name has so many wide letters.
func longNamed(t *testing.T, letters int) project.Project {
	example := func(name string) project.Project {
		p, _, err := store.OpenExample(name)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	count := 0
	name := func() string {
		count++
		return fmt.Sprintf("%.*s", letters, fmt.Sprint("W", count, strings.Repeat(" Mammoth Warmonger", 8)))
	}
	key := func() string { return strings.ReplaceAll(name(), " ", "_") }

	p := example("heroes")
	p.Curves, p.Duels, p.Defence = example("fire-volley").Curves, example("high-noon").Duels, example("stadium").Defence
	p.Name = name()
	p.Sheets.Mappings = []project.Mapping{{Kind: project.ClassTable, File: name() + ".csv"}}
	p.Variables = append(p.Variables, project.Variable{Key: key()})
	p.RenameVariable(0, key())
	p.TargetRing()
	p.Bonuses = append(p.Bonuses, project.SuggestBonus(p.Classes[0].Name, p.Classes[1].Name))
	for i := range p.Classes {
		p.RenameClass(i, name())
		p.Classes[i].Cost = float64(10 + i)
	}
	for i := range p.Stats {
		p.RenameStat(i, key())
		p.Stats[i].Label = name()
	}
	for i := range p.Encounters {
		p.RenameEncounter(i, name())
	}
	for i := range p.Turrets {
		p.RenameTurret(i, name())
	}
	for i := range p.Creeps {
		p.RenameCreep(i, name())
	}
	p.RenameCurve(0, name())
	p.Duels[0].Name, p.Levels[0].Name = name(), name()
	p.TakeSnapshot(name(), "")
	p.Review.Pinned = p.Review.Snapshots[0].Name
	p.Classes[0].HP += 10
	return p
}

func TestNoNameWidensTheWindowOrItsInputs(t *testing.T) {
	d := uitest.Open(t, string(store.Encode(longNamed(t, 100))))
	d.Window.Resize(leastWindow)
	check := func(where string) {
		if least := d.Window.Content().MinSize(); least.Width > leastWindow.Width || least.Height > leastWindow.Height {
			t.Errorf("%s needs a window of %v", where, least)
		}
		d.Window.Resize(leastWindow)
		for _, inputs := range uitest.All[*container.Scroll](d) {
			if needed := inputs.Content.MinSize().Width; inputs.Direction == container.ScrollVerticalOnly && needed > inputs.Size().Width+1 {
				t.Errorf("%s needs %v in a panel of %v", where, needed, inputs.Size().Width)
			}
		}
	}
	pages := []string{"Welcome", "Rules", "Classes", "Encounters", "Damage curve", "Duel", "Towers", "Review"}
	for _, page := range pages {
		d.Press(page)
		check(page)
		// A tab may bring more tabs into sight.
		for seen := slices.Clone(pages); ; {
			buttons := uitest.All[*look.Button](d)
			i := slices.IndexFunc(buttons, func(b *look.Button) bool { return b.Style == look.Tab && !slices.Contains(seen, b.Text) })
			if i < 0 {
				break
			}
			seen = append(seen, buttons[i].Text)
			buttons[i].Tapped(nil)
			d.Settle()
			check(page + " › " + buttons[i].Text)
		}
	}
}
