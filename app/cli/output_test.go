package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const moth = "name = \"Game\"\n[[class]]\nname = \"Moth\"\nhp = 5\ndamage = 1\n"

// balanceMeanwhile raises the moth's hit points to 9 as balance -o would, while its file is changed to edited.
func balanceMeanwhile(ctx context.Context, t *testing.T, edited string) (folder string, err error) {
	t.Helper()
	folder = t.TempDir()
	arg := projectArg{File: filepath.Join(folder, "game.ballast")}
	if err := os.WriteFile(arg.File, []byte(moth), 0o644); err != nil {
		t.Fatal(err)
	}
	p, err := arg.open()
	if err = errors.Join(err, os.WriteFile(arg.File, []byte(edited), 0o644)); err != nil {
		t.Fatal(err)
	}
	p.Classes[0].HP = 9
	return folder, (&terminal{ctx: ctx}).save(arg.File, result{project: p, from: arg.opened, part: classPart}, forceFlag{})
}

func expectText(t *testing.T, path string, parts ...string) {
	t.Helper()
	text, err := os.ReadFile(path)
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("%q is not in %s, which holds %q, %v", part, path, text, err)
		}
	}
}

func TestAResultJoinsAnEditMadeMeanwhile(t *testing.T) {
	folder, err := balanceMeanwhile(t.Context(), t, strings.NewReplacer("Game", "Renamed", "hp = 5", "hp = 5 # low").Replace(moth))
	if err != nil {
		t.Error(err)
	}
	expectText(t, filepath.Join(folder, "game.ballast"), "Renamed", "hp = 9 # low")
}

func TestAResultThatAnEditOutdatesIsKeptBesideIt(t *testing.T) {
	for _, edited := range []string{strings.Replace(moth, "damage = 1", "damage = 2", 1), moth + "half typed"} {
		folder, err := balanceMeanwhile(t.Context(), t, edited)
		if err == nil || !strings.Contains(err.Error(), "is in game result.ballast") {
			t.Errorf("the save gives %v", err)
		}
		expectText(t, filepath.Join(folder, "game.ballast"), edited)
		expectText(t, filepath.Join(folder, "game result.ballast"), "hp = 9")
	}
}

func TestAnInterruptedCommandSavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	folder, err := balanceMeanwhile(ctx, t, moth)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the save gives %v", err)
	}
	expectText(t, filepath.Join(folder, "game.ballast"), moth)
}

func TestFilesWhoseNamesAreNotUTF8Open(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const sheet, game = "unit\xe9s.csv", "jeu \xe9t\xe9.ballast"
	if err := os.WriteFile(sheet, []byte("Name,HP,Damage\nMoth,5,1\n"), 0o644); err != nil {
		t.Skip("this system has no such names:", err)
	}
	for _, args := range [][]string{{"import", sheet, "-o", game}, {"stats", game}, {"update", game, "--output=copi\xe9.csv"}} {
		var complaint strings.Builder
		if status := (Program{Stdout: io.Discard, Stderr: &complaint}).Run(t.Context(), args); status != done {
			t.Errorf("%q exits %d: %s", args, status, &complaint)
		}
	}
	expectText(t, game, "Moth")
	expectText(t, "copi\xe9.csv", "Moth")
}
