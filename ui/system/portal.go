//go:build unix && !darwin

package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/godbus/dbus/v5"
)

// The names of the XDG desktop portal on the session bus. It is spoken to directly, because the
// library that Fyne has for it reads a plus in a file's name as a space.
const (
	portalName  = "org.freedesktop.portal.Desktop"
	portalPath  = "/org/freedesktop/portal/desktop"
	fileChooser = "org.freedesktop.portal.FileChooser"
	request     = "org.freedesktop.portal.Request"
)

// Alert does nothing on Linux, where the message is left in the terminal or the session's log.
func Alert(_, _ string) {}

// AskForPath shows the desktop portal's file dialog over the X11 window owner, and waits for the
// answer. The path is empty if the dialog was cancelled. With no portal, the error is [ErrNoDialog].
func AskForPath(ctx context.Context, owner uintptr, r FileRequest) (path string, err error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return "", ErrNoDialog
	}
	defer func() { _ = bus.Close() }() // The portal then takes away a dialog that is still open.
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return "", ErrNoDialog
	}
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(request), dbus.WithMatchMember("Response")); err != nil {
		return "", err
	}

	method, options := portalCall(r)
	var handle dbus.ObjectPath
	if bus.Object(portalName, portalPath).Call(method, 0, fmt.Sprintf("x11:%x", owner), r.Title, options).Store(&handle) != nil {
		return "", ErrNoDialog
	}
	for signal := range signals {
		if signal.Path == handle {
			return pathIn(signal)
		}
	}
	return "", cmp.Or(ctx.Err(), errors.New("the desktop's file dialog gave no answer"))
}

// filter is one entry of the dialog's list of file types.
type filter struct {
	Name  string
	Globs []glob
}

type glob struct {
	Kind    uint32 // 0 is a pattern for names, and 1 a MIME type
	Pattern string
}

func portalCall(r FileRequest) (method string, options map[string]dbus.Variant) {
	wanted := filter{Name: r.filterName()}
	for _, pattern := range r.patterns() {
		wanted.Globs = append(wanted.Globs, glob{Pattern: pattern}, glob{Pattern: strings.ToUpper(pattern)})
	}
	options = map[string]dbus.Variant{"current_folder": dbus.MakeVariant([]byte(r.Folder + "\x00"))}
	switch r.Purpose {
	case SaveFile:
		options["filters"] = dbus.MakeVariant([]filter{wanted})
		options["current_name"] = dbus.MakeVariant(strings.ToValidUTF8(r.Name, "_"))
		return fileChooser + ".SaveFile", options
	case OpenFile:
		options["filters"] = dbus.MakeVariant([]filter{wanted, {"All files", []glob{{Pattern: "*"}}}})
	case ChooseFolder:
		options["directory"] = dbus.MakeVariant(true)
	}
	return fileChooser + ".OpenFile", options
}

// pathIn reads the portal's response.
func pathIn(response *dbus.Signal) (string, error) {
	const chosen = 0 // The other codes mean that the dialog was cancelled or closed.
	var code uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &code, &results); err != nil {
		return "", err
	}
	uris, _ := results["uris"].Value().([]string)
	if code != chosen || len(uris) == 0 {
		return "", nil
	}
	file, err := url.Parse(uris[0])
	if err != nil || file.Scheme != "file" {
		return "", fmt.Errorf("%s is not a file on this computer; copy it here first", uris[0])
	}
	return file.Path, nil
}
