package project_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"ballast/app/project"
)

func TestATypedListOfNames(t *testing.T) {
	want := []string{"Ranger", `6" Gun`, "Fire; Ice"}
	for _, text := range []string{`Ranger;6" Gun;"Fire; Ice"`, ` Ranger ; 6" Gun; "Fire; Ice"; `, "Ranger\n6\" Gun\r\n\"Fire; Ice\""} {
		if got := project.SplitNames(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func FuzzNamesRoundTrip(f *testing.F) {
	f.Add("Fire; Ice", `"Big" Bertha`)
	f.Add(`6" Gun`, `;";`)
	f.Fuzz(func(t *testing.T, first, second string) {
		names := []string{strings.TrimSpace(first), strings.TrimSpace(second)}
		if slices.Contains(names, "") || strings.ContainsFunc(first+second, unicode.IsControl) {
			return
		}
		if got := project.SplitNames(project.JoinNames(names)); !slices.Equal(got, names) {
			t.Errorf("%q came back as %q", names, got)
		}
	})
}
