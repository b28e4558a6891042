package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// TestManualCommands runs each page's ballast commands in order, in an empty
// folder. A line that should not succeed ends in a comment such as "# exits 1".
func TestManualCommands(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	scripts := t.TempDir()
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if script := scriptOf(string(text)); script != "" {
			if err := os.WriteFile(filepath.Join(scripts, filepath.Base(page)+".txtar"), []byte(script), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	if written, _ := os.ReadDir(scripts); len(written) == 0 {
		t.Fatal("the manual shows no commands")
	}
	testscript.Run(t, testscript.Params{Dir: scripts, Cmds: scriptCommands, Setup: ownHome})
}

func scriptOf(page string) string {
	var script strings.Builder
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			if !strings.HasPrefix(line, "ballast ") {
				continue
			}
			command, comment, _ := strings.Cut(strings.TrimSpace(line), " # ")
			status := "0"
			if _, after, found := strings.Cut(comment, "exits "); found {
				status = after[:1]
			}
			script.WriteString("status " + status + " " + strings.ReplaceAll(command, `"`, "'") + "\n")
		}
	}
	return script.String()
}
