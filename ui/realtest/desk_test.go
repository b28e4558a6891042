package realtest

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var realWindow = flag.Bool("window", false, "run the real window; it needs Xvfb, openbox, xdotool and ImageMagick")

// patience is how long anything may take before it counts as stuck. It is no speed target.
const patience = 2 * time.Minute

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "ballast"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	program := filepath.Join(scratch, "ballast")
	if out, err := exec.Command("go", "build", "-o", program, "ballast").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return program, nil
})

// desk is a screen of its own with a home folder, on which Ballast can be run.
// Positions are pixels from the top left of the 1280×800 window.
type desk struct {
	t       testing.TB
	home    string
	env     []string
	program string
	app     *exec.Cmd
	window  string
}

func newDesk(t testing.TB) *desk { return newDeskOn(t, "1440x900") }

// newDeskOn is [newDesk] with a screen of another size.
func newDeskOn(t testing.TB, size string, xvfbFlags ...string) *desk {
	if !*realWindow {
		t.Skip("the real window runs only with -window, as make test gives it")
	}
	program, err := build()
	if err != nil {
		t.Fatal(err)
	}
	d := newScreen(t, size, xvfbFlags...)
	d.program = program
	return d
}

// newScreen returns a desk that has no program yet. It has no desktop portal, so Ballast uses its own file dialog.
func newScreen(t testing.TB, size string, xvfbFlags ...string) *desk {
	d := &desk{t: t, home: t.TempDir()}
	d.env = append(os.Environ(), "HOME="+d.home, "XDG_CONFIG_HOME="+filepath.Join(d.home, ".config"), "FYNE_THEME=light", "FYNE_SCALE=1", "LANG=en_GB.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(d.home, "no-bus"))

	server := exec.Command("Xvfb", append(xvfbFlags, "-displayfd", "1", "-screen", "0", size+"x24", "-nolisten", "tcp", "-noreset")...)
	told, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	d.background(server)
	var number int
	if _, err := fmt.Fscan(told, &number); err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	d.env = append(d.env, fmt.Sprint("DISPLAY=:", number))
	d.background(d.command("openbox"))
	d.await("the window manager", func() bool { return d.command("xdotool", "get_num_desktops").Run() == nil })
	return d
}

func (d *desk) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = d.home, d.env
	return cmd
}

func (d *desk) background(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
		_, _ = cmd.Process.Wait()
	})
}

func (d *desk) run(name string, args ...string) []byte {
	d.t.Helper()
	var complaints bytes.Buffer
	cmd := d.command(name, args...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("%s %v: %v: %s%s", name, args, err, out, &complaints)
	}
	return out
}

// ballast runs one command of the program in the home folder.
func (d *desk) ballast(args ...string) []byte { return d.run(d.program, args...) }

func (d *desk) await(what string, done func() bool) {
	d.t.Helper()
	for end := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// start opens the window, on a file in the home folder if one is given.
func (d *desk) start(file ...string) {
	d.launch(file...)
	d.settle()
}

// launch returns at the first frame.
func (d *desk) launch(file ...string) {
	d.app = d.command(d.program, file...)
	d.app.Stderr = d.t.Output()
	d.background(d.app)
	d.await("the window", func() bool {
		out, _ := d.command("xdotool", "search", "--onlyvisible", "--pid", strconv.Itoa(d.app.Process.Pid)).Output() // It fails until there is one.
		d.window, _, _ = strings.Cut(string(out), "\n")
		return d.window != ""
	})
	d.awaitFirstFrame()
}

func (d *desk) awaitFirstFrame() {
	d.await("the first frame", func() bool {
		pixels := d.pixels()
		return bytes.Count(pixels, pixels[:3])*3 < len(pixels)*9/10
	})
}

func (d *desk) kill() {
	if err := d.app.Process.Kill(); err != nil {
		d.t.Fatal(err)
	}
	_, _ = d.app.Process.Wait() // It was killed.
}

// open starts the window on a saved copy of a built-in example.
func (d *desk) open(example string) {
	d.ballast("example", example, "-o", example+".ballast")
	d.start(example + ".ballast")
}

func (d *desk) pixels() []byte {
	return d.run("import", "-silent", "-window", d.window, "-depth", "8", "rgb:-")
}

// settle waits until the picture holds still, but for a blinking text cursor.
func (d *desk) settle() {
	const cursorBytes = 3 * 100
	last, since := d.pixels(), time.Now()
	d.await("the window to hold still", func() bool {
		now, changed := d.pixels(), 0
		for i := range min(len(now), len(last)) {
			if now[i] != last[i] {
				changed++
			}
		}
		if changed > cursorBytes || len(now) != len(last) {
			last, since = now, time.Now()
		}
		return time.Since(since) > 1200*time.Millisecond
	})
}

// hover moves there in two steps, since the first only enters a widget.
func (d *desk) hover(x, y int) {
	for _, x := range []int{x - 1, x} {
		d.run("xdotool", "mousemove", "--window", d.window, strconv.Itoa(x), strconv.Itoa(y), "sleep", "0.15")
	}
}

func (d *desk) click(x, y int) {
	d.hover(x, y)
	d.run("xdotool", "click", "1")
	d.settle()
}

func (d *desk) drag(x, y, toX, toY int) {
	d.hover(x, y)
	d.run("xdotool", "mousedown", "1")
	for step := 1; step <= 4; step++ {
		d.hover(x+(toX-x)*step/4, y+(toY-y)*step/4)
	}
	d.run("xdotool", "mouseup", "1")
	d.settle()
}

// press presses each key in turn, as xdotool names them: "ctrl+s", "Return".
func (d *desk) press(keys ...string) {
	for _, key := range keys {
		d.run("xdotool", "key", key)
		d.settle()
	}
}

// awaitDialog waits for the shade that a dialog puts over the window's white corner.
func (d *desk) awaitDialog() {
	d.await("a dialog", func() bool { return d.pixels()[0] < 240 })
	d.settle()
}
