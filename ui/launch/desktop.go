//go:build !ci

package launch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"ballast/assets"
	"ballast/ui"
	"ballast/ui/launch/hush"
)

// Window opens the project at path, or the welcome page if path is empty, and
// returns when the window closes.
func Window(details Details, manual fs.FS, path string) error {
	hush.End()
	// Fyne would panic.
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open the window on; the commands in ballast --help work without one")
	}
	_ = os.Setenv("RESOURCE_NAME", details.ID) // It names the X11 window after the desktop entry, for the dock's icon.
	app.SetMetadata(fyne.AppMetadata{
		ID: details.ID, Name: details.Name, Version: details.Version,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	a := app.NewWithID(details.ID)
	window := ui.New(a, ui.Options{
		Version: details.Version, Manual: manual, Post: fyne.Do, After: time.AfterFunc,
		Folder: filepath.FromSlash(a.Storage().RootURI().Path()),
	})
	a.Lifecycle().SetOnStarted(func() { window.Start(path) })
	window.ShowAndRun()
	return nil
}
