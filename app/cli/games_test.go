package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"ballast/app/cli"
	"ballast/app/store"
)

// realGames holds published games typed as rules, and figures that other programs worked out for them.
const realGames = "../../solver/rules/testdata/rules"

// fightFigures are those of an answer, which has only some, and of the fight command.
type fightFigures struct {
	Win, Loss, Attacks *float64
	MeanDamage         *float64 `json:"mean_damage"`
	Damage             [][2]float64
}

type fightAnswer struct {
	File, A, B string
	Set        map[string]float64
	Within     float64
	fightFigures
}

func (a fightAnswer) run(t *testing.T, path string) (got fightFigures) {
	t.Helper()
	args := []string{"fight", path, a.A, a.B, "--json"}
	for key, value := range a.Set {
		args = append(args, "--set", fmt.Sprint(key, "=", value))
	}
	var stdout, stderr bytes.Buffer
	if status := (cli.Program{Stdout: &stdout, Stderr: &stderr}).Run(t.Context(), args); status != 0 {
		t.Fatalf("%v ends with %d: %s", args, status, &stderr)
	}
	if err := json.Unmarshal(stdout.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	return got
}

func (a fightAnswer) compare(t *testing.T, got fightFigures) {
	t.Helper()
	near := func(got, want float64) bool { return math.Abs(got-want) <= max(a.Within, 1e-9) }
	for name, figures := range map[string][2]*float64{
		"win": {got.Win, a.Win}, "loss": {got.Loss, a.Loss}, "attacks": {got.Attacks, a.Attacks}, "mean damage": {got.MeanDamage, a.MeanDamage},
	} {
		if got, want := figures[0], figures[1]; want != nil && (got == nil || !near(*got, *want)) {
			t.Errorf("%s v %s in %s: the %s is not %v in %+v", a.A, a.B, a.File, name, *want, got)
		}
	}
	same := a.Damage == nil || len(got.Damage) == len(a.Damage)
	for i := 0; same && i < len(a.Damage); i++ {
		same = near(got.Damage[i][0], a.Damage[i][0]) && near(got.Damage[i][1], a.Damage[i][1])
	}
	if !same {
		t.Errorf("%s v %s in %s deals %v, not %v", a.A, a.B, a.File, got.Damage, a.Damage)
	}
}

func TestRealGamesComeOutExactAsTypedAndAsSaved(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(realGames, "answers.json"))
	if err != nil {
		t.Fatal(err)
	}
	var answers []fightAnswer
	if err := json.Unmarshal(data, &answers); err != nil || len(answers) < 29 {
		t.Fatalf("there are %d answers: %v", len(answers), err)
	}
	for _, answer := range answers {
		typed, saved := filepath.Join(realGames, answer.File), filepath.Join(t.TempDir(), answer.File)
		p, _, err := store.Open(typed)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(saved, store.Encode(p), 0o644); err != nil {
			t.Fatal(err)
		}
		answer.compare(t, answer.run(t, typed))
		answer.compare(t, answer.run(t, saved))
	}
}
