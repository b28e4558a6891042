// Package manual turns the built-in Markdown manual into pages for a browser.
package manual

import (
	"bytes"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"ballast/app/store"
)

const front = "README"

var (
	markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	pageLink = regexp.MustCompile(`(href="[^":#]+)\.md([#"])`)
	frame    = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Ballast manual</title>
<style>
:root { color-scheme: light dark }
body { font: 16px/1.55 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
img { max-width: 100%; border: 1px solid #8884; border-radius: 8px }
table { border-collapse: collapse }
th, td { padding: .35rem .7rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top }
pre { padding: .8rem 1rem; background: #8882; border-radius: 8px; overflow-x: auto }
code { font-size: .9em }
</style>
<nav><a href="{{.Home}}">Ballast manual</a></nav>
{{.Body}}`))
)

// Unpack writes the manual into folder, and returns the path of its front page.
func Unpack(manual fs.FS, folder string) (string, error) {
	return filepath.Join(folder, front+".html"), fs.WalkDir(manual, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(folder, name), 0o755)
		}
		data, err := fs.ReadFile(manual, name)
		if err == nil && path.Ext(name) == ".md" {
			data, err = render(data, strings.Repeat("../", strings.Count(name, "/"))+front+".html")
			name = strings.TrimSuffix(name, ".md") + ".html"
		}
		if err != nil {
			return err
		}
		return store.WriteFile(filepath.Join(folder, name), data)
	})
}

func render(source []byte, home string) ([]byte, error) {
	var body, page bytes.Buffer
	if err := markdown.Convert(source, &body); err != nil {
		return nil, err
	}
	err := frame.Execute(&page, struct {
		Home string
		Body template.HTML
	}{home, template.HTML(pageLink.ReplaceAllString(body.String(), "$1.html$2"))})
	return page.Bytes(), err
}
