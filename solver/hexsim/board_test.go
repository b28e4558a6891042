package hexsim

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver"
)

func TestUnits(t *testing.T) {
	for _, tt := range []struct {
		seconds    float64
		ticks      Time
		fractional bool
	}{{0, 0, false}, {0.5, 10, false}, {0.15, 3, false}, {0.35, 7, false}, {0.33, 6.6, true}, {0.001, 0.02, true}, {-0.001, -0.02, true}} {
		if ticks, fractional := Ticks(tt.seconds); math.Abs(float64(ticks-tt.ticks)) > 1e-12 || fractional != tt.fractional {
			t.Errorf("Ticks(%v) = %v, %v; want %v, %v", tt.seconds, ticks, fractional, tt.ticks, tt.fractional)
		}
	}
	if got, rounded := Thousandths(1.84); got != 1840 || rounded {
		t.Errorf("Thousandths(1.84) = %v, %v", got, rounded)
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		if ticks, _ := Ticks(x); ticks >= 0 && ticks <= MaxTicks {
			t.Errorf("Ticks(%v) = %v, which is in range", x, ticks)
		}
	}
}

func TestGeometry(t *testing.T) {
	field := standardField()
	if got := len(field.Tiles()); got != 91 {
		t.Errorf("%d tiles, want 91", got)
	}
	for _, tile := range field.Tiles() {
		field.Base = tile
		if got, want := Hex.Steps(tile, field.Entrance), len(oracleRoute(field, nil))-1; got != want {
			t.Errorf("%v is %d steps away, want %d", tile, got, want)
		}
		c := Hex.Centre(tile)
		for _, corner := range Hex.Outline() {
			inside := Point{c.X + 0.99*corner.X, c.Y + 0.99*corner.Y}
			beyond := Point{c.X + 1.01*corner.X, c.Y + 1.01*corner.Y}
			if got := Hex.TileAt(inside); got != tile {
				t.Errorf("TileAt(%v) = %v, want %v", inside, got, tile)
			}
			if got := Hex.TileAt(beyond); Hex.Steps(got, tile) != 1 || math.Abs(apart(Hex.Centre(got), c)-1) > 1e-12 {
				t.Errorf("TileAt(%v) = %v, want a neighbour of %v", beyond, got, tile)
			}
		}
	}
	for _, p := range []Point{{-1, 0}, {0.87, 6.5}, {math.NaN(), 0}} {
		if tile := Hex.TileAt(p); field.Contains(tile) {
			t.Errorf("TileAt(%v) = %v, want none", p, tile)
		}
	}
}

func TestBuildRefusals(t *testing.T) {
	field := standardField()
	field.Walls = []Tile{{5, 5}}
	board := mustBoard(t, field, towersOn(basic, Tile{0, 1}))
	route := board.Route()
	for at, want := range map[Tile]error{
		{14, 0}: ErrOffMap, {1, 6}: ErrOffMap, {0, -1}: ErrOffMap, {0, 0}: ErrEntrance,
		{13, 5}: ErrBase, {5, 5}: ErrWall, {0, 1}: ErrOccupied, {1, 0}: ErrSealed,
	} {
		err := board.Build(Tower{basic, at})
		if refusal, ok := errors.AsType[*TileError](err); !ok || refusal.At != at || !errors.Is(err, want) {
			t.Errorf("building on %v: %v, want %v", at, err, want)
		}
		if _, err := NewBoard(field, towersOn(basic, Tile{0, 1}, at)); !errors.Is(err, want) {
			t.Errorf("NewBoard with %v: %v, want %v", at, err, want)
		}
	}
	if err := board.Replace(Tower{basic, Tile{3, 3}}); !errors.Is(err, ErrNoTower) {
		t.Errorf("replacing nothing: %v", err)
	}
	jammed := basic
	jammed.Reload = 0
	if r, ok := errors.AsType[*solver.RangeError](board.Build(Tower{jammed, Tile{3, 3}})); !ok || r.Field != "reload" {
		t.Errorf("a reload of 0 gave %v", r)
	}
	if len(board.Towers()) != 1 || !slices.Equal(board.Route(), route) {
		t.Error("a refusal changed the board")
	}
}

func TestBadFields(t *testing.T) {
	for want, field := range map[string]Field{
		"columns is 65, outside 1 to 64":                 {Columns: 65, Rows: 7},
		"rows is 0, outside 1 to 64":                     {Columns: 5},
		"base at [0, 0]: the tile is the entrance":       {Columns: 5, Rows: 5},
		"base at [1, 4]: the tile is off the map":        {Columns: 5, Rows: 5, Base: Tile{1, 4}},
		"entrance at [-1, 0]: the tile is off the map":   {Columns: 5, Rows: 5, Entrance: Tile{-1, 0}},
		"wall at [2, 2]: the tile is the base":           {Columns: 5, Rows: 5, Base: Tile{2, 2}, Walls: []Tile{{2, 2}}},
		"no route is left from the entrance to the base": {Columns: 3, Rows: 1, Base: Tile{2, 0}},
	} {
		if _, err := NewBoard(field, nil); err == nil || err.Error() != want {
			t.Errorf("error = %v, want %s", err, want)
		}
	}
}

func TestCoverage(t *testing.T) {
	flak := Turret{Damage: 30, Reload: 20, Range: 1000, Air: true}
	board := mustBoard(t, standardField(), []Tower{{basic, Tile{6, 3}}, {flak, Tile{6, 4}}})
	var total Cover
	for _, c := range board.Coverage() {
		total.Towers, total.Ground, total.Air = total.Towers+c.Towers, total.Ground+c.Ground, total.Air+c.Air
	}
	// Centres lie 0, 1 (six) and √3 (six) away: 13 within 1.84, and 7 within 1.
	if want := (Cover{Towers: 13 + 7, Ground: 13 * 20, Air: 13*20 + 7*30}); total != want {
		t.Errorf("total = %+v, want %+v", total, want)
	}
}

func TestBestSiteMatchesTryingEveryTile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field, board := drawBoard(t)
		turret := drawTurret(t)
		want, wantScore := Tile{}, -1
		covers := func(tower Tower, routes ...[]Tile) int { return field.Grid.Covers(tower, slices.Concat(routes...)) }
		for _, tile := range field.Tiles() {
			trial, err := NewBoard(field, append(board.Towers(), Tower{turret, tile}))
			if err != nil {
				continue
			}
			score := 0
			for _, tower := range trial.Towers() {
				if tower.Turret.Ground {
					score += covers(tower, trial.Routes()...)
				}
			}
			if !turret.Ground {
				score = 1000*covers(Tower{turret, tile}, trial.airRoutes...) + len(slices.Concat(trial.Routes()...))
			}
			if score > wantScore {
				want, wantScore = tile, score
			}
		}
		if got, ok := board.BestSite(turret); got != want || ok != (wantScore >= 0) {
			t.Fatalf("BestSite = %v, %v; want %v", got, ok, want)
		}
	})
}

// standardField returns the open field of 14 columns and 7 rows, 91 tiles, that
// is crossed from the top left to the bottom right.
func standardField() Field {
	return Field{Columns: 14, Rows: 7, Base: Tile{13, 5}}
}
