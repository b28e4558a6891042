package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/app/store"
)

// secretGame has "Remark" in each of the designer's remarks, and "Secret" in all that only a class out of play has.
const secretGame = `
notes = "RemarkOnProject"
class = [
	{name = "Knight", hp = 100, damage = 10, accuracy = 0.8, notes = "RemarkOnClass"},
	{name = "Archer", hp = 80, damage = 12, accuracy = 0.8, armour_type = "Light"},
	{name = "SecretDragon", hp = 9000, damage = 1, curve = "SecretBreath", attack_type = "SecretFire", in_play = false},
]
curve = [{name = "SecretBreath", particles = 20, expected_hits = 10, expected_damage = 50}]
bonus = [{attacker = "Knight", defender = "SecretDragon", multiplier = 2}, {attack_type = "SecretFire", armour_type = "Light", multiplier = 2}]
target = [{class = "Knight", against = "SecretDragon", win = 0.5}, {class = "Knight", against = "Archer", win = 0.5}]
decision = [{text = "RemarkInDecision"}]`

// handOut changes every part of secretGame, and returns the names and text of the files that the request writes.
func handOut(t *testing.T, request export.Request) string {
	t.Helper()
	p, err := store.Decode("test.ballast", []byte(secretGame))
	if err != nil {
		t.Fatal(err)
	}
	d := p.Design.Clone()
	d.Notes, d.Classes[0].Notes = "RemarkOnProject again", "RemarkOnClass again"
	d.Classes[0].HP, d.Classes[2].HP, d.Curves[0].ExpectedDamage = 120, 9900, 60
	d.Bonuses[0].Multiplier, d.Bonuses[1].Multiplier, d.Targets[0].Value = 3, 3, 0.4
	request.Path = t.TempDir() + string(filepath.Separator) + request.Path
	request.Baseline, request.Decisions = &review.State{Name: "Live", Design: p.Design}, p.Review.Decisions
	files, err := export.Write(t.Context(), d, request, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all.WriteString(filepath.Base(file) + string(content))
	}
	return all.String()
}

func TestHandOutsHoldNothingPrivate(t *testing.T) {
	for _, request := range []export.Request{
		{Path: "a.html"}, {Path: "a.html", Meeting: export.Meeting{Everything: true}}, {Path: "a.md"}, {Path: "a.svg"},
		{Path: "charts" + export.Folder}, {Path: "a.json", What: review.NotesID}, {Path: "a.csv", What: review.NotesID},
	} {
		if got := handOut(t, request); strings.Contains(got, "Secret") || strings.Contains(got, "Remark") {
			t.Errorf("%+v gives something away", request)
		}
	}
}

func TestEachTickAddsItsOwnPartOnly(t *testing.T) {
	remarks := []string{"RemarkOnProject", "RemarkOnClass", "RemarkInDecision"}
	secrets := []string{"SecretDragon", "SecretBreath", "SecretFire"}
	for _, tt := range []struct {
		shown  project.Disclosure
		wanted []string
		hidden string
	}{
		{project.Disclosure{Notes: true}, remarks, "Secret"},
		{project.Disclosure{OutOfPlay: true}, secrets, "Remark"},
	} {
		page := handOut(t, export.Request{Path: "a.html", Meeting: export.Meeting{Shown: tt.shown, Everything: true}})
		for _, word := range tt.wanted {
			if !strings.Contains(page, word) {
				t.Errorf("with %+v the page lacks %s", tt.shown, word)
			}
		}
		if strings.Contains(page, tt.hidden) {
			t.Errorf("with %+v the page has a %s", tt.shown, tt.hidden)
		}
	}
}

func TestWorkingCopiesStayWhole(t *testing.T) {
	if got := handOut(t, export.Request{Path: "a.csv", What: "stats"}); !strings.Contains(got, "SecretDragon") || !strings.Contains(got, "RemarkOnClass") {
		t.Errorf("the stats are %q", got)
	}
}

func TestACurveThatIsAskedForByNameIsExported(t *testing.T) {
	if got := handOut(t, export.Request{Path: "a.html", Name: "SecretBreath"}); !strings.Contains(got, "SecretBreath") || strings.Contains(got, "SecretDragon") {
		t.Error("the page does not hold the curve alone")
	}
}
