package realtest

import (
	"bytes"
	"testing"
)

func (d *desk) typeText(text string) { d.run("xdotool", "type", "--delay", "60", text) }

// Only the real driver shows this: it does not know the window of a box that it has never painted.
func TestTheFirstEditOfAGridKeepsItsFirstCharacter(t *testing.T) {
	d := newDesk(t)
	d.open("three-ships")
	d.click(811, 171) // All stats.
	d.click(880, 300) // The Battleship's hit points.
	d.typeText("4500")
	d.press("Return")
	if saved := d.save(d.ballast("example", "three-ships")); !bytes.Contains(saved, []byte("hp = 4500\n")) {
		t.Errorf("the file is:\n%s", saved)
	}
}

func TestTheWindowsKeysWorkInABox(t *testing.T) {
	d := newDesk(t)
	d.open("three-ships")
	d.click(400, 288) // The box for hit points.
	d.typeText("5,200")
	d.press("ctrl+z", "ctrl+shift+z")           // Drops the text, and brings it back.
	d.press("Return", "ctrl+z", "ctrl+shift+z") // The same for the edit.
	d.press("ctrl+t")
	d.typeText("Keypad")
	d.press("ctrl+KP_Enter")
	saved := d.save(d.ballast("example", "three-ships"))
	if !bytes.Contains(saved, []byte("hp = 5200\n")) || !bytes.Contains(saved, []byte(`"Keypad"`)) {
		t.Errorf("the file is:\n%s", saved)
	}
}
