package cli_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ballast/app/cli"
)

// start runs the program as ballast-cli, with a window that fails by fault.
func start(t *testing.T, fault error, args ...string) (printed string, opened, alerts []string) {
	var out strings.Builder
	cli.Program{
		Name: "ballast-cli", Stdout: &out, Stderr: &out,
		Alert: func(reason string) { alerts = append(alerts, reason) },
		Window: func(paths []string) error {
			opened = paths
			return fault
		},
	}.Run(t.Context(), args)
	return out.String(), opened, alerts
}

func TestHelpAndErrorsGiveTheProgramsOwnName(t *testing.T) {
	otherName := regexp.MustCompile(`(?m)(^| )ballast[ :]`)
	for _, args := range [][]string{{"--help"}, {"import", "--help"}, {"chekc"}, {"--nonsense"}, {"duel", "a.ballast", "-o", "b.ballast"}} {
		if printed, _, _ := start(t, nil, args...); !strings.Contains(printed, "ballast-cli ") || otherName.MatchString(printed) {
			t.Errorf("%v prints:\n%s", args, printed)
		}
	}
}

func TestSeveralFilesAllReachTheWindow(t *testing.T) {
	files := []string{"ships, old.ballast", "ships.ballast"}
	if printed, opened, _ := start(t, nil, files...); !slices.Equal(opened, files) {
		t.Errorf("the window got %q, and the program printed %q", opened, printed)
	}
}

func TestAFailedStartIsAlertedButNotAFailedCommand(t *testing.T) {
	if _, _, alerts := start(t, errors.New("no OpenGL")); !slices.Equal(alerts, []string{"no OpenGL"}) {
		t.Errorf("the alerts of a window are %q", alerts)
	}
	if _, _, alerts := start(t, nil, "--nonsense"); len(alerts) != 1 {
		t.Errorf("the alerts of an unknown flag are %q", alerts)
	}
	if _, _, alerts := start(t, nil, "check", "lost.ballast"); len(alerts) != 0 {
		t.Errorf("the alerts of a command are %q", alerts)
	}
}
