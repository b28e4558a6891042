package realtest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkFirstFrame includes the screenshots by which the frame is seen.
func BenchmarkFirstFrame(b *testing.B) {
	d := newDesk(b)
	for b.Loop() {
		d.launch()
		d.kill()
	}
}

// BenchmarkSuiteResidentAfter5000Moves drags in the real window, where textures count too.
func BenchmarkSuiteResidentAfter5000Moves(b *testing.B) {
	d := newDesk(b)
	d.open("three-ships")
	d.hover(255, 384) // Accuracy, which has the most steps.
	d.run("xdotool", "mousedown", "1")
	residentAfter := func(moves int) (megabytes float64) {
		for range moves / 50 {
			var args []string
			for step := range 50 {
				args = append(args, "mousemove", "--window", d.window, fmt.Sprint(170+step*7%176), "384", "sleep", "0.02")
			}
			d.run("xdotool", args...)
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.app.Process.Pid))
		_, resident, _ := strings.Cut(string(status), "VmRSS:")
		if _, scanErr := fmt.Sscan(resident, &megabytes); err != nil || scanErr != nil {
			b.Fatal(err, scanErr)
		}
		return float64(int(megabytes / 1024))
	}
	for b.Loop() {
		b.ReportMetric(residentAfter(2500), "MB-at-2500")
		b.ReportMetric(residentAfter(2500), "MB-at-5000")
	}
}

type unit struct{ hp, damage, accuracy float64 }

// BenchmarkMatchupsOf120 sets the whole process against sampling 10,000 fights for each of the 7,140 pairs.
func BenchmarkMatchupsOf120(b *testing.B) {
	d, random := newDesk(b), rand.New(rand.NewPCG(1, 2))
	units := make([]unit, 120)
	var file strings.Builder
	for i := range units {
		units[i] = unit{float64(60 + random.IntN(141)), float64(8 + random.IntN(8)), float64(30+random.IntN(71)) / 100}
		fmt.Fprintf(&file, "[[class]]\nname = 'Unit %d'\nhp = %v\ndamage = %v\naccuracy = %v\n", i, units[i].hp, units[i].damage, units[i].accuracy)
	}
	if err := os.WriteFile(filepath.Join(d.home, "many.ballast"), []byte(file.String()), 0o644); err != nil {
		b.Fatal(err)
	}
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			d.ballast("matchups", "many.ballast", "--json")
		}
	})
	b.Run("baseline", func(b *testing.B) {
		dice := rand.NewPCG(3, 4)
		for b.Loop() {
			for i, first := range units {
				for _, second := range units[:i] {
					sampleWins(first, second, dice)
				}
			}
		}
	})
}

func sampleWins(a, b unit, dice *rand.PCG) (wins int) {
	lands := func(accuracy float64) bool { return float64(dice.Uint64()>>11) < accuracy*(1<<53) }
	for range 10_000 {
		for hpA, hpB := a.hp, b.hp; hpA > 0; {
			if lands(a.accuracy) {
				hpB -= a.damage
			}
			if hpB <= 0 {
				wins++
				break
			}
			if lands(b.accuracy) {
				hpA -= b.damage
			}
		}
	}
	return wins
}
