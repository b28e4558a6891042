package manual_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"ballast/app/manual"
	"ballast/app/store"
)

// source is what the program embeds.
func source(t *testing.T) fstest.MapFS {
	root, files := os.DirFS("../.."), fstest.MapFS{}
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/images/*"} {
		names, _ := fs.Glob(root, pattern)
		for _, name := range names {
			data, err := fs.ReadFile(root, name)
			if err != nil {
				t.Fatal(err)
			}
			files[name] = &fstest.MapFile{Data: data}
		}
	}
	return files
}

func TestEveryLinkAndPictureIsThere(t *testing.T) {
	front, err := manual.Unpack(source(t), t.TempDir())
	pages, _ := filepath.Glob(filepath.Join(filepath.Dir(front), "docs", "*.html"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("%d pages were unpacked, %v", len(pages), err)
	}
	link := regexp.MustCompile(`(?:href|src)="([^":#]*)(?:#([^"]*))?"`)
	for _, page := range append(pages, front) {
		text, _ := os.ReadFile(page)
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			target := text
			if found[1] != "" {
				target, _ = os.ReadFile(filepath.Join(filepath.Dir(page), found[1]))
			}
			if len(target) == 0 || found[2] != "" && !strings.Contains(string(target), `id="`+found[2]+`"`) {
				t.Errorf("%s has a dead link: %s", filepath.Base(page), found[0])
			}
		}
	}
}

func TestTheProjectsShownOpen(t *testing.T) {
	block := regexp.MustCompile("(?s)```toml\n(.*?)```")
	for name, file := range source(t) {
		for _, found := range block.FindAllSubmatch(file.Data, -1) {
			if _, err := store.Decode(name, found[1]); err != nil {
				t.Error(err)
			}
		}
	}
}
