package realtest

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// reserveTaskBar keeps a strip at the foot of the screen free of windows, as a task bar does.
func (d *desk) reserveTaskBar(height int) {
	bar := d.command("display", "-title", "Task bar", "-size", "8x8", "-geometry", "+0+0", "xc:grey")
	d.background(bar)
	d.run("xprop", "-id", d.awaitTitle("^Task bar$"), "-f", "_NET_WM_STRUT", "32c", "-set", "_NET_WM_STRUT", fmt.Sprint("0,0,0,", height))
}

// bounds returns the window's place on the screen, without its frame.
func (d *desk) bounds() image.Rectangle {
	info := d.run("xwininfo", "-id", d.window)
	number := func(label string) int {
		n, _ := strconv.Atoi(string(regexp.MustCompile(label + `: +(-?\d+)`).FindSubmatch(info)[1])) // It is all digits.
		return n
	}
	corner := image.Pt(number("Absolute upper-left X"), number("Absolute upper-left Y"))
	return image.Rectangle{corner, corner.Add(image.Pt(number("Width"), number("Height")))}
}

func TestTheWindowFitsALaptop(t *testing.T) {
	d := newDeskOn(t, "1366x768")
	d.reserveTaskBar(48)
	d.open("three-ships")
	if at := d.bounds(); !at.In(image.Rect(0, 0, 1366, 720)) {
		t.Errorf("the window is at %v", at)
	}
}

func TestAStartThatFailsNamesTheCauseAndEnds(t *testing.T) {
	d := newDeskOn(t, "1024x768", "-extension", "GLX")
	for cause, env := range map[string][]string{
		"needs OpenGL 2.1":                          d.env,
		"the display not-a-display does not answer": append(d.env[:len(d.env):len(d.env)], "DISPLAY=not-a-display"),
	} {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		program := exec.CommandContext(ctx, d.program)
		program.Env = env
		said, _ := program.CombinedOutput() // Its status is checked below.
		if program.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), cause) || bytes.Count(said, []byte("\n")) != 1 {
			t.Errorf("it ended with %v, and said:\n%s", program.ProcessState, said)
		}
	}
}
