package cli

import (
	"errors"

	"ballast/app/report"
	"ballast/app/store"
	"ballast/assets"
)

type exampleCommand struct {
	Name   string `arg:"" optional:"" help:"The example to write."`
	Output string `short:"o" placeholder:"FILE" help:"Write it here, not to stdout."`
}

type exampleList struct {
	Examples []string `json:"examples"`
}

type exampleText struct {
	Name    string `json:"name"`
	Project string `json:"project"`
}

func (c exampleCommand) Run(t *terminal) error {
	if c.Name == "" {
		if c.Output != "" {
			return errors.New("name the example to write, as in: ballast example " + assets.FirstExample + " -o " + c.Output)
		}
		return listExamples(t)
	}
	_, file, err := store.OpenExample(c.Name)
	switch {
	case err != nil:
		return err
	case c.Output != "":
		if err := store.WriteFile(c.Output, file); err != nil {
			return err
		}
		return t.wrote(c.Output)
	case t.json:
		return t.print(report.Report{Data: exampleText{c.Name, string(file)}})
	}
	_, err = t.Stdout.Write(file)
	return err
}

func listExamples(t *terminal) error {
	table := &report.Table{Columns: []report.Column{{Heading: "Name"}, {Heading: "About"}}}
	for _, name := range assets.ExampleNames() {
		p, _, err := store.OpenExample(name)
		if err != nil {
			return err
		}
		table.Add(report.Text(name), report.Text(p.Notes))
	}
	return t.print(report.Report{Blocks: []report.Block{{Title: "Examples", Table: table}}, Data: exampleList{assets.ExampleNames()}})
}
