package realtest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func (d *desk) awaitFile(name string, wanted func([]byte) bool) {
	d.t.Helper()
	d.await(name, func() bool {
		content, err := os.ReadFile(filepath.Join(d.home, name))
		return err == nil && wanted(content)
	})
}

// save waits until the file of the three ships is other than it was, and returns it.
func (d *desk) save(was []byte) (now []byte) {
	d.t.Helper()
	d.press("ctrl+s")
	d.awaitFile("three-ships.ballast", func(content []byte) bool {
		now = content
		return !bytes.Equal(content, was)
	})
	return now
}

// dragHitPoints takes the Battleship's slider to its left end, which is 60.
func (d *desk) dragHitPoints() { d.drag(355, 296, 160, 296) }

// dragBalanceAndSave puts the three ships out of balance, and has Ballast mend them.
func (d *desk) dragBalanceAndSave() {
	original, err := os.ReadFile(filepath.Join(d.home, "three-ships.ballast"))
	if err != nil {
		d.t.Fatal(err)
	}
	d.dragHitPoints()
	dragged := d.save(original)
	if !bytes.Contains(dragged, []byte("name = \"Battleship\"\nhp = 60\n")) {
		d.t.Fatalf("after the drag the file is:\n%s", dragged)
	}
	d.balance()
	d.apply()
	d.save(dragged)
}

// balance clicks Balance, and waits for the proposal. Its blue Apply button reaches further right than Balance does.
func (d *desk) balance() {
	const width, x, y = 1280, 471, 728
	d.click(290, 732)
	d.await("a proposal", func() bool {
		red := d.pixels()[3*(y*width+x)]
		return red < 100
	})
	d.settle()
}

func (d *desk) apply() { d.click(350, 732) }

func TestDragBalanceSaveAndExport(t *testing.T) {
	d := newDesk(t)
	d.open("three-ships")
	d.dragBalanceAndSave()
	d.ballast("check", "three-ships.ballast")

	d.press("ctrl+e", "Return")
	d.awaitFile("Three ships.xlsx", func(content []byte) bool { return bytes.HasPrefix(content, []byte("PK")) })
}

func TestWorkComesBackAfterAKill(t *testing.T) {
	d := newDesk(t)
	d.open("three-ships")
	d.dragHitPoints()
	d.await("the recovery copy", func() bool {
		copies, _ := filepath.Glob(filepath.Join(d.home, ".config/fyne/*/recovery/*.recovery"))
		return len(copies) > 0
	})
	d.kill()
	d.start()
	d.awaitDialog()
	d.press("Return") // Restore.
	if saved := d.save(d.ballast("example", "three-ships")); !bytes.Contains(saved, []byte("hp = 60\n")) {
		t.Errorf("the restored file is:\n%s", saved)
	}
}
