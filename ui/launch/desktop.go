//go:build !ci

package launch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"ballast/assets"
	"ballast/ui"
	"ballast/ui/launch/mutelog"
	"ballast/ui/page"
	"ballast/ui/system"
)

// Window opens the first of the files at paths, or the welcome page if there is none, and returns
// when the window closes.
func Window(details Details, manual fs.FS, paths []string) error {
	_ = os.Setenv("RESOURCE_NAME", details.ID) // It names the X11 window after the desktop entry, for the dock's icon.
	if err := connectToScreen(); err != nil {
		return err
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: details.ID, Name: details.Name, Version: details.Version,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	a := app.NewWithID(details.ID)
	folder := filepath.FromSlash(a.Storage().RootURI().Path())
	var owner uintptr
	window := ui.New(a, ui.Options{
		Version: details.Version, Manual: manual, ManualFolder: manualFolder(folder), Folder: folder,
		Post: fyne.Do, After: time.AfterFunc, Browse: system.Browse,
		AskForPath: func(ctx context.Context, request system.FileRequest) (string, error) {
			return system.AskForPath(ctx, owner, request)
		},
	})
	if err := show(window.Window); err != nil {
		return fmt.Errorf("the window cannot be drawn: %w. If this is a remote desktop or a virtual machine, "+
			"turn on its 3D graphics; otherwise install the driver of the graphics card. The commands need neither", err)
	}
	mutelog.End()
	owner = handleOf(window.Window)
	a.Lifecycle().SetOnStarted(func() {
		if len(paths) == 0 {
			window.Start("")
			return
		}
		window.Start(paths[0])
		window.Decline(paths[1:])
	})
	a.Run()
	return nil
}

// manualFolder is within Ballast's own folder, except on Linux. There that folder is a hidden one,
// and a browser that is installed as a snap, as Ubuntu's is, may read neither those nor /tmp.
func manualFolder(own string) string {
	if runtime.GOOS == "linux" {
		return filepath.Join(system.Documents(), "Ballast manual")
	}
	return filepath.Join(own, "manual")
}

// Alert shows why Ballast did not start. On Windows the program has no terminal to print that to.
func Alert(reason string) { system.Alert("Ballast cannot start", page.Sentence(reason)) }
