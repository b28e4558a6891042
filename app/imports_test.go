package app_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers run from the window down to the solver. A package may import only its own layer and later ones.
var layers = []string{"ballast/ui", "ballast/app/cli", "ballast/app", "ballast/solver", "ballast/assets"}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return under(path, layer) })
}

// readsFiles picks out the packages for files and their formats. The solvers use encoding/binary only for the keys of their caches.
func readsFiles(path string) bool {
	return path != "encoding/binary" && under(path, "os", "io", "encoding", "path", "net", "embed", "ballast/assets")
}

func TestImportsRunOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "ballast/...").Output()
	if err != nil || !strings.Contains(string(out), "ballast/solver/combat ") {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := paths[0]
		for _, to := range paths[1:] {
			foreign := strings.Contains(strings.Split(to, "/")[0], ".")
			switch {
			case under(to, "ballast") && layerOf(to) < layerOf(from):
				t.Errorf("%s imports %s, which is above it", from, to)
			case under(from, "ballast/app/game") && under(to, "ballast/app") && to != "ballast/app/project":
				t.Errorf("the game model imports %s, where it may know only the project and the solvers", to)
			case under(from, "ballast/app/project") && under(to, "ballast/app/game", "ballast/app/report"):
				t.Errorf("the project imports %s, which is built on it", to)
			case under(from, "ballast/app/engine") && under(to, "ballast/app/report"):
				t.Errorf("engine files need no report, but %s imports %s", from, to)
			case under(to, "fyne.io") && !under(from, "ballast/ui"):
				t.Errorf("%s imports Fyne", from)
			case under(to, "fyne.io/fyne/v2/app") && from != "ballast/ui/launch":
				t.Errorf("%s imports Fyne's desktop driver", from)
			case under(to, "gonum.org/v1/plot") && !under(from, "ballast/app/chart", "ballast/app/handout"):
				t.Errorf("%s imports plot", from)
			case under(from, "ballast/solver") && (foreign && !under(to, "gonum.org/v1/gonum", "github.com/agnivade/levenshtein") || readsFiles(to)):
				t.Errorf("the solver's %s imports %s", from, to)
			}
		}
	}
}

func TestEveryPackageIsInALayer(t *testing.T) {
	out, err := exec.Command("go", "list", "ballast/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		if path != "ballast" && layerOf(path) < 0 {
			t.Errorf("%s is outside %v", path, layers)
		}
	}
}
