//go:build unix && !darwin

package system

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"
)

// ownBus starts a session bus with nothing on it, and makes it this test's.
func ownBus(t *testing.T) {
	if _, err := exec.LookPath("dbus-daemon"); err != nil {
		t.Skip("it needs dbus-daemon")
	}
	config := filepath.Join(t.TempDir(), "bus.conf")
	err := os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=/tmp</listen>
		<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--print-address")
	told, err := daemon.StdoutPipe()
	if err != nil || daemon.Start() != nil {
		t.Fatal("dbus-daemon did not start:", err)
	}
	t.Cleanup(func() {
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait() // It was interrupted.
	})
	var address string
	if _, err := fmt.Fscan(told, &address); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
}

// mockPortal gives its response before the call has even returned.
type mockPortal struct {
	bus   *dbus.Conn
	code  uint32
	uri   string
	asked chan string
}

func (p mockPortal) SaveFile(owner, title string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	const handle = portalPath + "/request/1"
	p.asked <- fmt.Sprintf("%s|%s|%s|%s|%v", owner, title,
		options["current_folder"].Value(), options["current_name"].Value(), options["filters"].Value())
	results := map[string]dbus.Variant{}
	if p.uri != "" {
		results["uris"] = dbus.MakeVariant([]string{p.uri})
	}
	if err := p.bus.Emit(handle, request+".Response", p.code, results); err != nil {
		return "", dbus.MakeFailedError(err)
	}
	return handle, nil
}

var saving = FileRequest{Purpose: SaveFile, Title: "Save", Folder: "/games", Name: "Ships.ballast", Extensions: []string{".ballast"}}

// The forms of the call and the response are those of the portal's specification.
func TestThePortalsResponseIsRead(t *testing.T) {
	for _, tt := range []struct {
		name, uri, want string
		code            uint32
		fails           bool
	}{
		{name: "chosen", uri: "file:///games/Sword+1%20%D0%81%25.ballast", want: "/games/Sword+1 Ё%.ballast"},
		{name: "cancelled", code: 1},
		{name: "closed", code: 2},
		{name: "on a server", uri: "sftp://studio.invalid/ships.ballast", fails: true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			ownBus(t)
			bus, err := dbus.ConnectSessionBus(dbus.WithContext(t.Context()))
			if err != nil {
				t.Fatal(err)
			}
			portal := mockPortal{bus, tt.code, tt.uri, make(chan string, 1)}
			_, err = bus.RequestName(portalName, 0)
			if err := errors.Join(err, bus.Export(portal, portalPath, fileChooser)); err != nil {
				t.Fatal(err)
			}
			if path, err := AskForPath(t.Context(), 0x2a, saving); path != tt.want || (err != nil) != tt.fails || errors.Is(err, ErrNoDialog) {
				t.Fatalf("it gives %q, %v", path, err)
			}
			if asked := <-portal.asked; asked != "x11:2a|Save|/games\x00|Ships.ballast|[[*.ballast [[0 *.ballast] [0 *.BALLAST]]]]" {
				t.Errorf("the portal was asked %q", asked)
			}
		})
	}
}

func TestWithNoBusOrNoPortalThereIsNoDialog(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if _, err := AskForPath(t.Context(), 0, saving); !errors.Is(err, ErrNoDialog) {
		t.Errorf("with no bus: %v", err)
	}
	ownBus(t)
	if _, err := AskForPath(t.Context(), 0, saving); !errors.Is(err, ErrNoDialog) {
		t.Errorf("with no portal: %v", err)
	}
}
