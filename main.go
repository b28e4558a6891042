// Ballast is a balance editor for game designers: a window, and the same tools
// on the command line.
package main

import (
	"context"
	"embed"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ballast/app/cli"
	"ballast/ui/launch"
)

var (
	//go:embed FyneApp.toml
	metadata []byte
	//go:embed README.md docs
	manual embed.FS
)

func main() { os.Exit(run()) }

func run() int {
	var app struct{ Details launch.Details }
	if err := toml.Unmarshal(metadata, &app); err != nil {
		panic(err) // It is built in.
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // A second interrupt ends the program at once.
	return cli.Program{
		Name:    strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Version: app.Details.Version, Stdout: os.Stdout, Stderr: os.Stderr, Alert: launch.Alert,
		Window: func(paths []string) error {
			stop()
			return launch.Window(app.Details, manual, paths)
		},
	}.Run(ctx, os.Args[1:])
}
