package game_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/combat"
)

func decoded(t testing.TB, text []byte) project.Project {
	t.Helper()
	p, err := store.Decode("test.ballast", text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func arenaFor(t testing.TB, p project.Project) *game.Arena {
	t.Helper()
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	a, err := game.NewArena(p.Design, new(combat.Engine))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// The solver's tests hold these answers too. Here they come through the file, after it has been written again.
func TestGamesWithEffectsOpenAndComeOutExact(t *testing.T) {
	const folder = "../../solver/rules/testdata/effects"
	var answers []struct {
		File, A, B, Encounter string
		Win                   *float64
	}
	list, _ := os.ReadFile(filepath.Join(folder, "answers.json"))
	if err := json.Unmarshal(list, &answers); err != nil {
		t.Fatal(err)
	}
	for _, answer := range answers {
		file, _ := os.ReadFile(filepath.Join(folder, answer.File))
		written := store.Encode(decoded(t, file))
		p := decoded(t, written)
		if !bytes.Equal(store.Encode(p), written) {
			t.Errorf("%s changes each time that it is saved", answer.File)
		}
		a, got := arenaFor(t, p), math.NaN()
		switch {
		case answer.Win == nil:
			continue
		case answer.Encounter != "":
			if s, err := a.Encounter(p.Encounters[project.Index(p.Encounters, answer.Encounter)]).Summary(t.Context(), combat.Thorough); err == nil {
				got = s.Win
			}
		default:
			got, _ = a.Pair(project.Index(p.Classes, answer.A), project.Index(p.Classes, answer.B)).Measure(t.Context(), project.Win)
		}
		if !(math.Abs(got-*answer.Win) <= 1e-9) {
			t.Errorf("%+v: got %v, want %v", answer, got, *answer.Win)
		}
	}
}

// Neither misses, and Hero strikes first at times 0, 1, 2… Without an effect it kills with its 10th blow and ends with 55.
const heroAndOgre = `
rules.order = "first"
class = [{ name = "Hero", hp = 100, damage = 10 }, { name = "Ogre", hp = 100, damage = 5 }]
`

func TestEachEffectOfTheGalleryDoesWhatItSays(t *testing.T) {
	// The amount that Hero has, and by hand the hit points that it ends with.
	byHand := map[string][2]float64{
		"Life steal":                  {0.2, 73}, // Nine blows heal 2 each; the first comes at full health.
		"Regeneration":                {2, 73},   // Nine seconds of 2.
		"Poison":                      {3, 65},   // After n blows the ogre has lost 13n − 3, so the 8th kills.
		"Bleeding that stacks":        {1, 65},   // Before the 8th blow it has bled 1+2+3+4+5+5+5 = 25, and lost 95.
		"A shield that recharges":     {20, 91},  // 20, and eight recharges of 2, come off nine blows of 5.
		"Stun":                        {1, 100},  // The ogre never attacks.
		"Slow":                        {1, 75},   // The ogre strikes at 0, 2, 4, 6 and 8.
		"Thorns":                      {1, 70},   // Each round costs the ogre 15, so the 7th blow kills.
		"Armour shred":                {0.1, 65}, // 10+11+12+13+14+15+15 = 90, so the 8th kills.
		"Execute":                     {0.2, 65}, // The 8th blow leaves 20.
		"Rage":                        {1, 60},   // 10, 10.5, 11… pass 100 with the 9th.
		"A heal for the weakest ally": {30, 55},  // It never falls to half.
		"An ability on a cooldown":    {1, 70},   // 20+10+10+20+10+10+20 = 100.
	}
	gallery := store.Gallery()
	if len(gallery) != len(byHand) {
		t.Fatalf("the gallery has %d effects", len(gallery))
	}
	for _, effect := range gallery {
		p := decoded(t, []byte(heroAndOgre))
		p.AddGalleryEffect(effect, []int{0}, byHand[effect.Name][0])
		left, err := arenaFor(t, p).Pair(0, 1).Measure(t.Context(), project.HPLeft)
		if want := byHand[effect.Name][1]; err != nil || math.Abs(100*left-want) > 1e-9 {
			t.Errorf("%s leaves %v, want %v: %v", effect.Name, 100*left, want, err)
		}
	}
}

func TestAHealGoesToTheWeakestAlly(t *testing.T) {
	p := decoded(t, []byte(`rules.order = "first"
class = [{ name = "Tank", hp = 100, damage = 0 }, { name = "Priest", hp = 50, damage = 10 }, { name = "Ogre", hp = 40, damage = 25 }]
encounter = [{ name = "Cave", a = [{ class = "tank" }, { class = "Priest" }], b = [{ class = "Ogre" }] }]`))
	gallery := store.Gallery()
	p.AddGalleryEffect(gallery[slices.IndexFunc(gallery, func(g project.GalleryEffect) bool { return g.Stat().Key == "heal" })], []int{1}, 40)
	// Tank goes 75, 50, healed to 90, 65, 40, healed to 80, 55; Priest's blows are in rounds 1, 2, 4 and 6.
	s, err := arenaFor(t, p).Encounter(p.Encounters[0]).Summary(t.Context(), combat.Thorough)
	if err != nil || s.Win != 1 || s.Units[0].MeanHP != 55 || s.Duration.Value != 5 {
		t.Errorf("got %+v, %v", s, err)
	}
}

// Adding every effect twice takes new keys, and leaves the classes that have none of them as they were.
func TestTheGalleryFitsEveryTemplate(t *testing.T) {
	for _, name := range assets.TemplateNames {
		p, _, _ := store.OpenExample(name)
		want, _ := arenaFor(t, p).Pair(1, 2%len(p.Classes)).Measure(t.Context(), project.Win)
		for _, effect := range slices.Repeat(store.Gallery(), 2) {
			p.AddGalleryEffect(effect, nil, effect.UsualAmount(game.UsualHP(p.Design)))
		}
		pair := arenaFor(t, decoded(t, store.Encode(p))).Pair(1, 2%len(p.Classes))
		if got, err := pair.Measure(t.Context(), project.Win); err != nil || math.Abs(got-want) > 1e-9 || pair.HasState() {
			t.Errorf("%s: got %v, want %v; state %v; %v", name, got, want, pair.HasState(), err)
		}
	}
}

func squadsProject(t testing.TB, units int) project.Project {
	return decoded(t, fmt.Appendf(nil, `
class = [{ name = "Pike", hp = 100, damage = 10, accuracy = 0.7 }, { name = "Axe", hp = 80, damage = 13, accuracy = 0.65 }]
encounter = [{ name = "Squads", a = [{ class = "Pike", count = %[1]d }], b = [{ class = "Axe", count = %[1]d }] }]`, units))
}

func TestSquadsAreAnEncounter(t *testing.T) {
	for _, order := range []combat.Order{combat.Coin, combat.Second, combat.Simultaneous} {
		p := squadsProject(t, 3)
		p.Rules.Order = order
		a := arenaFor(t, p)
		squads, _ := a.Pair(0, 1).Squads(t.Context(), 3, 3)
		s, err := a.Encounter(p.Encounters[0]).Summary(t.Context(), combat.Thorough)
		if err != nil || squads.Win == 0 || math.Abs(s.Win-squads.Win) > 1e-9 || math.Abs(s.Draw-squads.Draw) > 1e-9 {
			t.Errorf("order %v: the squads give %+v, and the encounter %+v, %v", order, squads, s, err)
		}
	}
}

// BenchmarkSquadsAgainstEncounter shows why squads keep a method of their own.
func BenchmarkSquadsAgainstEncounter(b *testing.B) {
	for _, units := range []int{5, 20} {
		p := squadsProject(b, units)
		a, _ := game.NewArena(p.Design, nil)
		b.Run(fmt.Sprintf("%d-a-side/ours", units), func(b *testing.B) {
			for b.Loop() {
				if _, err := a.Pair(0, 1).Squads(b.Context(), units, units); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprintf("%d-a-side/baseline", units), func(b *testing.B) {
			for b.Loop() {
				if _, err := a.Encounter(p.Encounters[0]).Summary(b.Context(), combat.Thorough); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
