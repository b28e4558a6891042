package cli

import (
	"errors"
	"strings"

	"ballast/app/report"
	"ballast/app/store"
	"ballast/assets"
)

type exampleCommand struct {
	Name   string `arg:"" optional:"" help:"The example or rule template to write."`
	Output string `short:"o" placeholder:"FILE" help:"Write it here, not to stdout."`
	forceFlag
}

type exampleList struct {
	Examples  []string `json:"examples"`
	Sheets    []string `json:"sheets"`
	Templates []string `json:"templates"`
}

type exampleText struct {
	Name    string `json:"name"`
	Project string `json:"project"`
}

func (c exampleCommand) Run(t *terminal) error {
	if c.Name == "" {
		if c.Output != "" {
			return errors.New("name the example to write, as in: " + t.Name + " example " + assets.FirstExample + " -o " + c.Output)
		}
		return listExamples(t)
	}
	file, err := exampleFile(c.Name)
	switch {
	case err != nil:
		return err
	case c.Output != "":
		guard := store.Guard{Consent: c.consent(), Origin: "example " + strings.ToLower(c.Name)}
		if err := guard.Write(t.ctx, store.Content{Path: c.Output, Data: file}); err != nil {
			return err
		}
		return t.wrote(c.Output)
	case t.json:
		return t.print(report.WithResult(report.Report{}, exampleText{c.Name, string(file)}))
	}
	_, err = t.Stdout.Write(file)
	return err
}

// exampleFile returns a built-in project or sheet.
func exampleFile(name string) ([]byte, error) {
	for _, sheet := range assets.Sheets {
		if sheet.File == name {
			return sheet.Data(), nil
		}
	}
	_, file, err := store.OpenExample(name)
	return file, err
}

func listExamples(t *terminal) error {
	examples, errExamples := aboutTable("Examples", assets.ExampleNames())
	templates, errTemplates := aboutTable("Rule templates", assets.TemplateNames)
	if err := errors.Join(errExamples, errTemplates); err != nil {
		return err
	}
	var sheets []string
	for _, sheet := range assets.Sheets {
		sheets = append(sheets, sheet.File)
	}
	more := report.Verdict{Headline: "To try the import, there are also the sheets " + report.List(sheets)}
	r := report.Report{Verdict: more, Blocks: []report.Block{examples, templates}}
	return t.print(report.WithResult(r, exampleList{assets.ExampleNames(), sheets, assets.TemplateNames}))
}

func aboutTable(title string, names []string) (report.Block, error) {
	table := &report.Table{Columns: []report.Column{{Heading: "Name"}, {Heading: "About"}}}
	for _, name := range names {
		p, _, err := store.OpenExample(name)
		if err != nil {
			return report.Block{}, err
		}
		table.Add(report.Text(name), report.Text(p.Notes))
	}
	return report.Block{Title: title, Table: table}, nil
}
