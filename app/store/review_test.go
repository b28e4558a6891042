package store_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

func TestEveryExampleSurvivesAsASnapshot(t *testing.T) {
	var p project.Project
	for _, name := range assets.ExampleNames() {
		example, _, err := store.OpenExample(name)
		if err != nil {
			t.Fatal(err)
		}
		p.Design = example.Design
		p.TakeSnapshot(name, "A \"note\"\non two lines")
	}
	p.Review.Pinned = "fantasy"
	p.Review.Slides = []project.Slide{{Tool: "review", Block: "changes"}, {Tool: "curve", Name: "Gone", Block: "curve-damage"}}
	p.Review.Decisions = []project.Decision{{Date: "2030-01-02", Text: "Ship it"}}
	p.Review.Agenda = project.Agenda{
		Goal: "Fewer Scouts", Ask: "Ship it?", Options: []string{"stadium", project.Now},
		Intended: []project.IntendedBreak{{Break: "Scout beats Guard", Result: "71.1%", Reason: "Scouts counter Guards"}},
	}
	file := store.Encode(p)
	read, err := store.Decode("game.ballast", file)
	if err != nil || !reflect.DeepEqual(read, p) || !bytes.Equal(store.Encode(read), file) {
		t.Errorf("the project does not come back as it was: %v", err)
	}
}

func TestSnapshotsAreSharedAndNeverChange(t *testing.T) {
	p, _, err := store.OpenExample("three-ships")
	if err != nil {
		t.Fatal(err)
	}
	p.TakeSnapshot("Live", "")
	p.Classes[0].HP = 1
	clone := p.Clone()
	clone.Restore(clone.Review.Snapshots[0].Design())
	clone.Classes[0].HP = 2
	kept, shared := p.Review.Snapshots[0].Design().Classes, clone.Review.Snapshots[0].Design().Classes
	if kept[0].HP != 200 || &kept[0] != &shared[0] {
		t.Errorf("the snapshot has %v hit points, or a clone has a copy of it", kept[0].HP)
	}
}

func TestFaultsInAReviewNameTheirLine(t *testing.T) {
	const live = "[[snapshot]]\nname = \"Live\"\n[snapshot.design]\n"
	var many strings.Builder
	for i := range project.MaxSnapshots + 1 {
		fmt.Fprintf(&many, "[[snapshot]]\nname = \"%d\"\ndesign = {}\n", i)
	}
	for file, want := range map[string]string{
		live + "[[snapshot.design.class]]\nname = \"A\"\nhp = 1\ndamage = 1\naccuracy = 2\n": `line 8: snapshot "Live", class "A": accuracy must be from 0% to 100%`,
		live + "nmae = \"x\"\n":                            `line 4: snapshot "Live", design: nmae is an unknown key; the nearest known key is name`,
		live + live:                                        `line 5: snapshot 2: name "Live" is used twice`,
		"[[snapshot]]\nname = \"Live\"\n":                  `line 1: snapshot "Live": design is missing`,
		"[review]\nbaseline = \"Lvie\"\n" + live:           `line 2: review: baseline "Lvie" is no snapshot of this project; the nearest is "Live"`,
		"[[slide]]\ntool = \"x\"\nwhat = \"map\"\n":        `line 2: slide 1: tool must be one of review, classes, curve, duel, towers`,
		"[[decision]]\ntext = \" \"\n":                     `line 2: decision 1: text must not be empty`,
		"[[intended]]\nbreak = \"A beats B\"\n":            `line 1: intended 1: reason is missing`,
		"[review]\noptions = [\"Now\", \"Lvie\"]\n" + live: `line 2: review: options "Lvie" is no snapshot of this project`,
		many.String():                                      `line 301: snapshot 101: is past the limit of 100`,
	} {
		if _, err := store.Decode("game.ballast", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, not %s", err, want)
		}
	}
}
