package hexsim

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver"
)

func TestRunMatchesOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field, board := drawBoard(t)
		for range 5 { // one board serves many waves, and changes between them
			wave := drawWave(t, field)
			want := oracleRun(field, board.Towers(), wave, func(*oracle) {})
			got, err := board.Run(t.Context(), wave)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("Run = %+v, %v\nwant  %+v", got, err, want)
			}
			dealt := 0
			for _, tally := range got.Towers {
				dealt += tally.Damage
			}
			if plain := !slices.ContainsFunc(wave, func(g Group) bool { return g.Creep.Traits != nil }); plain && dealt+got.LeakedHP != wave.HP() {
				t.Fatalf("dealt %d and leaked %d of %d HP", dealt, got.LeakedHP, wave.HP())
			}
			if towers := board.Towers(); len(towers) > 1 {
				if err := board.Replace(Tower{drawTurret(t), towers[0].At}); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func TestRecordingShowsEveryTickOfTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field, board := drawBoard(t)
		wave := drawWave(t, field)
		recording, err := board.Record(t.Context(), wave)
		if err != nil {
			t.Fatal(err)
		}
		want := oracleRun(field, board.Towers(), wave, func(o *oracle) {
			frame := recording.Frame(float64(o.tick))
			got := [...]int{len(frame.Creeps), frame.Leaks, frame.LivesLost, frame.Coins, len(recording.Shots(0, o.tick))}
			if want := [...]int{len(o.onField), o.result.Leaks, o.result.LivesLost, o.result.Coins, o.result.Shots}; got != want {
				t.Fatalf("tick %d: creeps, leaks, lives, coins, shots = %v, want %v", o.tick, got, want)
			}
			for i, c := range o.onField {
				place := o.place(c)
				at := Point{float64(place[0]) / 20000 * math.Sqrt(3) / 2, float64(place[1]) / 40000}
				if field.Grid == Square {
					at = Point{float64(place[0]) / 20000, float64(place[1]) / 20000}
				}
				s := frame.Creeps[i]
				if s.ID != c.id || s.HP != c.hp || s.Slowed != (c.slowLeft > 0) || s.Burning != (c.burnLeft > 0) || apart(s.At, at) > 1e-9 {
					t.Fatalf("tick %d: saw %+v, want %+v", o.tick, s, c)
				}
			}
		})
		if !reflect.DeepEqual(recording.Result, want) {
			t.Fatalf("result = %+v, want %+v", recording.Result, want)
		}
	})
}

func apart(a, b Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func TestFramesBetweenAndBeyondTicks(t *testing.T) {
	board := mustBoard(t, Field{Columns: 2, Rows: 5, Base: Tile{0, 4}}, nil)
	recording, err := board.Record(t.Context(), Wave{{Creep: grunt, Count: 1}})
	if err != nil {
		t.Fatal(err)
	}
	for time, y := range map[float64]float64{-5: 0, math.NaN(): 0, 20: 0.8, 20.5: 0.82} {
		if got := recording.Frame(time).Creeps[0].At; apart(got, Point{0, y}) > 1e-9 {
			t.Errorf("at %v the creep is on %v, want y = %v", time, got, y)
		}
	}
	if end := recording.Frame(math.Inf(1)); len(end.Creeps) != 0 || end.Leaks != 1 {
		t.Errorf("after the end: %+v", end)
	}
}

func TestOverkillCostsShots(t *testing.T) {
	board, err := StraightRow(basic, 10)
	if err != nil {
		t.Fatal(err)
	}
	// Ten creeps of 75 HP take 8 shots each, not 750/10 in all.
	if got, err := board.Run(t.Context(), Wave{{Creep: grunt, Count: 10, Gap: 10}}); err != nil || got.Shots != 80 {
		t.Errorf("%d shots, %v; want 80", got.Shots, err)
	}
}

func TestBadWavesAreRefused(t *testing.T) {
	tar := basic
	tar.Slow, tar.SlowTime = MaxSlow, MaxTicks
	board := mustBoard(t, standardField(), towersOn(tar, Tile{0, 1}))
	for name, tt := range map[string]struct {
		change func(*Group)
		field  string // of the RangeError; empty for ErrEndless
	}{
		"a million creeps":  {func(g *Group) { g.Count = 1e6 }, "count"},
		"too many together": {func(g *Group) { g.Count = MaxCreeps }, "creeps"},
		"no speed":          {func(g *Group) { g.Creep.Speed = 0 }, "speed"},
		"no health":         {func(g *Group) { g.Creep.HP = 0 }, "hp"},
		"negative gap":      {func(g *Group) { g.Gap = -1 }, "gap"},
		"no such road":      {func(g *Group) { g.Road = 1 }, "road"},
		"endless splits": {func(g *Group) {
			g.Creep.Traits = &Traits{}
			g.Creep.Traits.Broods = []Brood{{Creep: g.Creep, Count: 1}}
		}, "offspring"},
		"ceaseless healing": {func(g *Group) { g.Creep.Traits = &Traits{Heal: 1} }, "heal_reload"},
		"a day of arrivals": {func(g *Group) { g.Count, g.Gap = 24, 3600*TicksPerSecond }, ""},
		"slowed to a halt":  {func(g *Group) { g.Creep.Speed = 99 }, ""},
		"slowed to a crawl": {func(g *Group) { g.Creep.Speed, g.Creep.HP, g.Start = 100, 1e9, MaxTicks/2 }, ""},
	} {
		wave := Wave{{Creep: grunt, Count: 1}, {Creep: grunt, Count: 1}}
		tt.change(&wave[1])
		_, err := board.Run(t.Context(), wave)
		if r, ok := errors.AsType[*solver.RangeError](err); ok && r.Field != tt.field || !ok && (tt.field != "" || !errors.Is(err, ErrEndless)) {
			t.Errorf("%s: error = %v", name, err)
		}
		if g, ok := errors.AsType[*GroupError](err); ok && g.Group != 1 {
			t.Errorf("%s: blamed group %d", name, g.Group)
		}
	}
}

func TestRecordingHasALimit(t *testing.T) {
	bomb := Turret{Damage: 1, Reload: 1, Range: MaxRange, Splash: MaxRange, Ground: true}
	board := mustBoard(t, standardField(), towersOn(bomb, Tile{0, 1}))
	if _, err := board.Record(t.Context(), Wave{{Creep: Creep{HP: 1e6, Speed: 800}, Count: MaxCreeps}}); !errors.Is(err, ErrTooBusy) {
		t.Errorf("error = %v, want ErrTooBusy", err)
	}
}
