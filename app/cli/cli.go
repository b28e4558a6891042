// Package cli is the command line: arguments, exit codes and --json.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"ballast/app/project"
	"ballast/app/store"
)

// The exit codes.
const (
	done     = 0
	answerNo = 1 // it ran, and the answer is no
	badInput = 2
)

// errAnswerNo is what a command returns once it has printed a result that means no.
var errAnswerNo = errors.New("the answer is no")

// Program is the command line with what it needs from outside.
type Program struct {
	// Name is what the user types to run the program: ballast, or ballast-cli on Windows.
	Name           string
	Version        string
	Stdout, Stderr io.Writer
	// Window opens the window on the files that were given, if any, and returns when it closes.
	Window func(paths []string) error
	// Alert, if set, is told why the window did not open, since a program that is started by a click has no Stderr to read.
	Alert func(reason string)
}

type commands struct {
	JSON    bool             `help:"Print one JSON object in place of the readable result."`
	Version kong.VersionFlag `help:"Print the version."`

	Open    openCommand    `cmd:"" default:"withargs" help:"Open the window. This is what ${program} does with no command."`
	Example exampleCommand `cmd:"" help:"List the built-in projects, or write one."`

	Sheets  sheetCommands  `embed:""`
	Classes classCommands  `embed:""`
	Curves  curveCommands  `embed:""`
	Duels   duelCommands   `embed:""`
	Towers  towerCommands  `embed:""`
	Review  reviewCommands `embed:""`
	Export  exportCommand  `cmd:"" help:"Write tables, charts or a hand-out to a file."`
}

const description = `Ballast is a balance editor for game designers. With no command it opens its window; the commands need no display.

Exit status: 0 done; 1 the answer is no (such as a missed target); 2 bad input or usage.`

// Run carries out the arguments, and returns the exit code.
func (p Program) Run(ctx context.Context, args []string) int {
	var all commands
	exited := false // Kong asks to exit after --help and --version.
	parser := kong.Must(&all, kong.Name(p.Name), kong.Description(description), kong.Writers(p.Stdout, p.Stderr),
		kong.Vars{"version": "ballast " + p.Version, "program": p.Name}, kong.Exit(func(int) { exited = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.KindMapper(reflect.String, kong.MapperFunc(asTyped)))
	if err := misspeltCommand(parser, args); err != nil {
		return p.failToStart(err)
	}
	parsed, err := parser.Parse(args)
	if exited {
		return done
	}
	if err != nil {
		return p.failToStart(fmt.Errorf("%w; see %s --help", err, p.Name))
	}
	err = parsed.Run(&terminal{Program: p, ctx: ctx, json: all.JSON})
	if err != nil && parsed.Selected().Name == "open" {
		return p.failToStart(err)
	}
	return p.fail(err)
}

// asTyped takes an argument byte for byte. Kong's own way passes it through JSON, which spoils
// a file's name that is not UTF-8.
func asTyped(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// failToStart is [Program.fail] for a run that may have been begun by a click.
func (p Program) failToStart(err error) int {
	code := p.fail(err)
	if p.Alert != nil {
		p.Alert(err.Error())
	}
	return code
}

func (p Program) fail(err error) int {
	switch {
	case err == nil:
		return done
	case errors.Is(err, errAnswerNo):
		return answerNo
	case errors.Is(err, context.Canceled):
		fmt.Fprintf(p.Stderr, "%s: interrupted; nothing was written\n", p.Name)
		return answerNo
	}
	if loss, refused := errors.AsType[*store.LossError](err); refused {
		err = fmt.Errorf("%w; name another file with -o, or add --force to replace it", loss)
	}
	fmt.Fprintf(p.Stderr, "%s: %v\n", p.Name, err)
	return badInput
}

// misspeltCommand catches a first word that would otherwise be taken for a file to open.
func misspeltCommand(parser *kong.Kong, args []string) error {
	if len(args) == 0 || strings.ContainsAny(args[0], `-./\`) {
		return nil
	}
	var names []string
	for _, command := range parser.Model.Children {
		if command.Name == args[0] {
			return nil
		}
		names = append(names, command.Name)
	}
	if _, err := os.Stat(args[0]); err == nil {
		return nil
	}
	return fmt.Errorf("%q is neither a command nor a file; the nearest command is %s, and %s --help lists them all",
		args[0], project.Nearest(args[0], names), parser.Model.Name)
}
