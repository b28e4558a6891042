package realtest

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

var setup = flag.String("setup", "", "the Windows installer, to be run under Wine in the prefix WINEPREFIX")

// installed is the folder of the programs, from the Windows user's home.
const installed = "AppData/Local/Programs/Ballast"

// newWindowsDesk returns a desk whose home is the Windows user's Documents, with Ballast installed.
// dpi is 96 for a display scale of 100%.
func newWindowsDesk(t *testing.T, screen string, dpi int, xvfbFlags ...string) *desk {
	if *setup == "" {
		t.Skip("the Windows programs run only with -setup, as make test-windows gives it")
	}
	d := newScreen(t, screen, xvfbFlags...)
	homes, _ := filepath.Glob(filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/users/*/AppData/Local"))
	if len(homes) != 1 {
		t.Fatalf("the prefix has the users %v", homes)
	}
	user := filepath.Join(homes[0], "../..")
	d.home, d.program = filepath.Join(user, "Documents"), filepath.Join(user, installed, "Ballast.exe")
	d.env = append(d.env, "LANG=C.UTF-8", "FYNE_SCALE=")
	for _, folder := range []string{d.home, filepath.Join(user, "AppData/Roaming/fyne")} {
		if err := os.RemoveAll(folder); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(d.home, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.stopWine)
	d.wine("reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", strconv.Itoa(dpi), "/f")
	if !exists(d.program) {
		d.wine(*setup, "/S")
	}
	d.stopWine() // It reads the scale as it starts.
	return d
}

// wine runs a Windows program to its end. It takes no output, since Wine's own services would keep the pipe open.
func (d *desk) wine(args ...string) {
	d.t.Helper()
	if err := d.command("wine", args...).Run(); err != nil {
		d.t.Fatalf("wine %v: %v", args, err)
	}
}

// stopWine ends the programs of this prefix.
func (d *desk) stopWine() {
	_ = d.command("wineserver", "-k").Run() // It fails if none is running.
	d.run("wineserver", "-w")
}

func (d *desk) console(args ...string) {
	d.t.Helper()
	d.wine(append([]string{filepath.Join(filepath.Dir(d.program), "ballast-cli.exe")}, args...)...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// awaitTitle returns the window whose title matches a pattern.
func (d *desk) awaitTitle(pattern string) (window string) {
	d.t.Helper()
	d.await("the window "+pattern, func() bool {
		out, _ := d.command("xdotool", "search", "--onlyvisible", "--name", pattern).Output() // It fails until there is one.
		window, _, _ = strings.Cut(string(out), "\n")
		return window != ""
	})
	return window
}

// doubleClickExample opens a saved copy of the three ships through its file type, as Explorer does.
func (d *desk) doubleClickExample() {
	d.console("example", "three-ships", "-o", "three-ships.ballast")
	// Windows looks for a file type among the user's and the machine's, but Wine 8 only among the machine's.
	for _, key := range []string{".ballast", "Ballast.Project"} {
		d.wine("reg", "copy", `HKCU\Software\Classes\`+key, `HKLM\Software\Classes\`+key, "/s", "/f")
	}
	d.wine("start", "three-ships.ballast")
	d.window = d.awaitTitle("^Three ships")
	d.awaitFirstFrame()
	d.settle()
}

func TestWindowsDoesTheMainJob(t *testing.T) {
	d := newWindowsDesk(t, "1440x900", 96)
	d.doubleClickExample()
	d.dragBalanceAndSave()
	d.console("check", "three-ships.ballast")
	d.press("ctrl+e", "Return")
	d.awaitFile("Three ships.xlsx", func(content []byte) bool { return bytes.HasPrefix(content, []byte("PK")) })

	d.press("ctrl+shift+s")
	d.awaitTitle("^Save the project$")
	d.settle()
	d.run("xdotool", "type", "--delay", "100", "second draft")
	d.run("xdotool", "key", "Return")
	d.awaitFile("second draft.ballast", func(content []byte) bool { return bytes.Contains(content, []byte("Battleship")) })
}

func TestWindowsFitsTheScreen(t *testing.T) {
	for _, tt := range []struct{ width, height, dpi int }{{1920, 1080, 144}, {1366, 768, 96}} {
		screen := fmt.Sprint(tt.width, "x", tt.height)
		t.Run(screen, func(t *testing.T) {
			d := newWindowsDesk(t, screen, tt.dpi)
			// The task bar of Windows 11 is 48 pixels high at 100%.
			room := image.Rect(0, 0, tt.width, tt.height-48*tt.dpi/96)
			d.reserveTaskBar(tt.height - room.Dy())
			d.doubleClickExample()
			for page := range 8 {
				if d.press(fmt.Sprint("ctrl+", page)); !d.bounds().In(room) {
					t.Errorf("on page %d the window is at %v, and the room is %v", page, d.bounds(), room)
				}
			}
		})
	}
}

func TestWindowsSaysWhyItCannotStart(t *testing.T) {
	d := newWindowsDesk(t, "1024x768", 96, "-extension", "GLX")
	program := d.command("wine", d.program)
	said, err := os.Create(filepath.Join(t.TempDir(), "said"))
	if err != nil {
		t.Fatal(err)
	}
	program.Stderr = said
	d.background(program)
	d.window = d.awaitTitle("^Ballast cannot start$")
	d.settle()
	d.run("xdotool", "key", "Return")
	_ = program.Wait() // Its status is checked below.
	if text, _ := os.ReadFile(said.Name()); program.ProcessState.ExitCode() != 2 || !bytes.Contains(text, []byte("OpenGL 2.1")) {
		t.Errorf("it ended with %v, and said %q", program.ProcessState, text)
	}
}

func TestWindowsUninstallerLeavesHerFiles(t *testing.T) {
	d := newWindowsDesk(t, "1024x768", 96)
	folder := filepath.Dir(d.program)
	shortcut := filepath.Join(d.home, "../AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Ballast.lnk")
	hasFileType := func() bool { return d.command("wine", "reg", "query", `HKCU\Software\Classes\.ballast`).Run() == nil }
	if !exists(shortcut) || !hasFileType() {
		t.Fatal("the installer made no Start menu entry, or no file type")
	}
	d.console("example", "three-ships", "-o", filepath.Join("..", installed, "hers.ballast"))

	d.wine(filepath.Join(folder, "Uninstall Ballast.exe"), "/S")
	d.run("wineserver", "-w") // The uninstaller goes on as a copy of itself.
	if left, _ := os.ReadDir(folder); len(left) != 1 || left[0].Name() != "hers.ballast" {
		t.Errorf("the folder holds %v", left)
	}
	if exists(shortcut) || hasFileType() {
		t.Error("the Start menu entry or the file type is left")
	}
}
