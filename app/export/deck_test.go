package export_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/assets"
)

func pagesOf(t *testing.T, d project.Design, meeting export.Meeting) int {
	t.Helper()
	path := filepath.Join(t.TempDir(), "deck.pdf")
	if _, err := export.Write(t.Context(), d, export.Request{Path: path, Meeting: meeting}, nil); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Count(file, []byte("/Type /Page\n"))
}

// shaken changes every class, curve, duel and turret.
func shaken(d project.Design) project.Design {
	d = d.Clone()
	for i := range d.Classes {
		d.Classes[i].HP += float64(10 * (i%5 + 1))
	}
	for i := range d.Curves {
		d.Curves[i].ExpectedDamage++
	}
	for i := range d.Duels {
		d.Duels[i].Ticks++
	}
	for i := range d.Turrets {
		d.Turrets[i].Price += 20
	}
	return d
}

func TestTheUsualDeckOfAnyExampleHasAtMost12Pages(t *testing.T) {
	for _, name := range assets.ExampleNames() {
		p, _, err := store.OpenExample(name)
		if err != nil {
			t.Fatal(err)
		}
		alone := pagesOf(t, p.Design, export.Meeting{})
		compared := pagesOf(t, shaken(p.Design), export.Meeting{Baseline: &review.State{Name: "Live", Design: p.Design}})
		if min(alone, compared) < 2 || max(alone, compared) > 12 {
			t.Errorf("%s has %d pages, and %d with a baseline", name, alone, compared)
		}
	}
}

func TestTheUsualDeckOf500ClassesHasAtMost12PagesToo(t *testing.T) {
	var live project.Design
	for i := range 500 {
		live.Classes = append(live.Classes, project.NewClass(fmt.Sprint("Class ", i), float64(20+i%37), float64(9+i%5), 0.5+float64(i%4)/10))
	}
	live.TargetEveryoneEven()
	if pages := pagesOf(t, shaken(live), export.Meeting{Baseline: &review.State{Name: "Live", Design: live}}); pages < 5 || pages > 12 {
		t.Errorf("there are %d pages", pages)
	}
}

func TestEverythingIsStillAChoice(t *testing.T) {
	p, _, err := store.OpenExample("three-ships")
	if err != nil {
		t.Fatal(err)
	}
	if pages := pagesOf(t, p.Design, export.Meeting{Everything: true}); pages < 14 {
		t.Errorf("there are only %d pages", pages)
	}
}
