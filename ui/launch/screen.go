//go:build !ci

package launch

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// This file goes past Fyne to GLFW, the library under it. Fyne neither tells of a window that
// could not be made nor knows the size of the screen.

var errNoOpenGL = errors.New("it needs OpenGL 2.1, which this screen's driver does not offer")

// connectToScreen starts GLFW, which tells of a failure only by a panic in the next call.
func connectToScreen() (err error) {
	const advice = "the commands that --help lists work without one"
	isX11 := runtime.GOOS != "windows" && runtime.GOOS != "darwin"
	display := os.Getenv("DISPLAY")
	if isX11 && display == "" {
		return errors.New("there is no display to open the window on; " + advice)
	}
	defer func() {
		switch cause := recover(); {
		case cause != nil && isX11:
			err = fmt.Errorf("the display %s does not answer; %s", display, advice)
		case cause != nil:
			err = fmt.Errorf("there is no screen to open the window on (%v); %s", cause, advice)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	return nil
}

// show puts window on the screen, and wholly within it.
func show(window fyne.Window) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // GLFW panics if no pixel format suits, and Fyne if its shaders are refused.
			err = fmt.Errorf("%w (%v)", errNoOpenGL, cause)
		}
	}()
	window.Show()
	var native *glfw.Window
	window.(interface{ RunWithContext(func()) }).RunWithContext(func() { native = glfw.GetCurrentContext() })
	if native == nil {
		return errNoOpenGL
	}
	fit(native)
	return nil
}

// fit moves a window that overhangs its screen, and maximises one that is too large for it.
func fit(window *glfw.Window) {
	left, top, right, bottom := window.GetFrameSize()
	x, y := window.GetPos()
	width, height := window.GetSize()
	frame := image.Rect(x-left, y-top, x+width+right, y+height+bottom)
	room := workAreaAt(frame.Min.Add(frame.Max).Div(2))
	if room.Empty() || frame.In(room) {
		return
	}
	// The size and place are set either way, as the window goes back to them when it is restored.
	spare := room.Size().Sub(frame.Size())
	window.SetSize(width+min(spare.X, 0), height+min(spare.Y, 0))
	window.SetPos(room.Min.X+max(spare.X, 0)/2+left, room.Min.Y+max(spare.Y, 0)/2+top)
	if spare.X < 0 || spare.Y < 0 {
		window.Maximize()
	}
}

// workAreaAt returns the part of a screen that the task bar leaves free: of the screen that has
// the point, or else of the main one.
func workAreaAt(point image.Point) (area image.Rectangle) {
	for i, monitor := range glfw.GetMonitors() { // The main one is first.
		x, y, width, height := monitor.GetWorkarea()
		if this := image.Rect(x, y, x+width, y+height); i == 0 || point.In(this) {
			area = this
		}
	}
	return area
}

// handleOf returns the system's own number for window, by which a dialog is tied to it.
func handleOf(window fyne.Window) (handle uintptr) {
	window.(driver.NativeWindow).RunNative(func(context any) {
		switch native := context.(type) {
		case driver.WindowsWindowContext:
			handle = native.HWND
		case driver.X11WindowContext:
			handle = native.WindowHandle
		}
	})
	return handle
}
