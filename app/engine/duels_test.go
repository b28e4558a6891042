package engine

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"ballast/app/game/shootout"
	"ballast/app/project"
)

const games = 60_000

// planKey finds a row of an exported plan.
type planKey struct{ bullet, tick, foeBullets, foeWait int }

type planRow struct {
	Side, Enemy      string
	Bullet, Tick     int
	Hazard, Accuracy float64
	Reload           int `json:"reload_ticks"`
	FoeBullets       int `json:"foe_bullets"`
	FoeWait          int `json:"foe_wait"`
}

// exportedPlans reads a table as a game would, by side or enemy.
func exportedPlans(t *testing.T, d project.Design, table string) map[string]map[planKey]planRow {
	var file map[string][]planRow
	must(t, json.Unmarshal(render(t, d, project.EngineExport{Engine: project.Godot, Table: table}, "a.json").Files[0].Data, &file))
	plans := map[string]map[planKey]planRow{}
	for _, row := range file[table] {
		who := row.Side + row.Enemy
		if plans[who] == nil {
			plans[who] = map[planKey]planRow{}
		}
		plans[who][planKey{row.Bullet, row.Tick, row.FoeBullets, row.FoeWait}] = row
	}
	return plans
}

// gun is the state of one side in the manual's loop.
type gun struct{ bullets, fired, readyAt int }

// shooter plays one tick, and reports whether it hits. foe is as it was before the tick.
type shooter func(tick int, own *gun, foe gun) bool

func fromTable(t *testing.T, random *rand.Rand, plan map[planKey]planRow, heard bool) shooter {
	return func(tick int, own *gun, foe gun) (hit bool) {
		for own.fired < own.bullets && tick >= own.readyAt {
			key := planKey{bullet: own.fired + 1, tick: tick}
			if heard && foe.fired < foe.bullets {
				key.foeBullets, key.foeWait = foe.bullets-foe.fired, max(0, foe.readyAt-tick)
			}
			row, found := plan[key]
			if !found {
				t.Fatalf("there is no row for %+v", key)
			}
			if random.Float64() >= row.Hazard {
				break
			}
			own.fired, own.readyAt = own.fired+1, tick+row.Reload
			hit = random.Float64() < row.Accuracy || hit
		}
		return hit
	}
}

// winRates plays many duels of 20 ticks, with three bullets against two.
func winRates(newA func() shooter, b shooter) (wins [2]float64) {
	for range games {
		a, gunA, gunB := newA(), gun{bullets: 3}, gun{bullets: 2}
		for tick, hitA, hitB := 0, false, false; tick <= 20 && !hitA && !hitB; tick++ {
			before := gunA
			hitA = a(tick, &gunA, gunB)
			hitB = b(tick, &gunB, before)
			if hitA && !hitB {
				wins[0] += 1.0 / games
			} else if hitB && !hitA {
				wins[1] += 1.0 / games
			}
		}
	}
	return wins
}

const reloading = `[[duel]]
name = "D"
noisy = %v
seconds = 4
ticks = 20
a = { accuracy = "0.1+0.8*t", bullets = 3, reload = 0.6 }
b = { accuracy = "0.15+0.7*step(t-0.5)*t", bullets = 2, reload = %v }
player = { aim = 1.8, spread = 0.4, reaction = 0.2 }
enemy = [{ name = "Easy", player_wins = 0.8 }, { name = "Normal", player_wins = 0.6 }, { name = "Hard", player_wins = 0.5 }]`

func TestAPlainLoopOnTheExportedTableGetsTheOdds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, heard := range []bool{false, true} {
		for _, reload := range []float64{0, 1} {
			d := design(t, fmt.Sprintf(reloading, heard, reload))
			plans := exportedPlans(t, d, "duels")
			got := winRates(func() shooter { return fromTable(t, random, plans["A"], heard) }, fromTable(t, random, plans["B"], heard))
			ready, err := shootout.New(d.Duels[0])
			must(t, err)
			play, err := ready.Solve(t.Context(), nil)
			must(t, err)
			if math.Abs(got[0]-play.Wins[0]) > 0.008 || math.Abs(got[1]-play.Wins[1]) > 0.008 {
				t.Errorf("with noisy = %v and reload = %v the sides win %v, not %v", heard, reload, got, play.Wins)
			}
		}
	}
}

func TestAPersonBeatsTheExportedEnemiesAsOftenAsWasAsked(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// The person is played from the manual's words, at five ticks a second, and from no table.
	person := func() shooter {
		draw := func(bullet, readyAt int) int {
			for {
				due := 1.8 + 0.2 + 0.6*float64(bullet)
				if tick := max(0, int(math.Round(5*(due+0.4*random.NormFloat64())))); tick >= readyAt || readyAt > 20 {
					return max(min(tick, 20), readyAt)
				}
			}
		}
		next := draw(0, 0)
		return func(tick int, own *gun, _ gun) bool {
			if tick != next || own.fired == own.bullets {
				return false
			}
			if own.fired++; own.fired < own.bullets {
				next = draw(own.fired, tick+3)
			}
			return random.Float64() < 0.1+0.8*float64(tick)/20
		}
	}
	plans := exportedPlans(t, design(t, fmt.Sprintf(reloading, false, 1)), "enemies")
	for name, want := range map[string]float64{"Easy": 0.8, "Normal": 0.6, "Hard": 0.5} {
		if got := winRates(person, fromTable(t, random, plans[name], false))[0]; math.Abs(got-want) > 0.009 {
			t.Errorf("the person beats %s %v of the time, not %v", name, got, want)
		}
	}
}
