package towers

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
)

// MapID is the picture of the level.
const MapID = "map"

// shotTicks is how long a shot stays on the map.
const shotTicks = 3

// Scene is a level's map with some towers on it and, perhaps, a wave to play
// back. It never changes.
type Scene struct {
	level     *Level
	towers    []hexsim.Tower
	still     report.HexMap
	wave      hexsim.Wave
	recording *hexsim.Recording // nil if there is no wave
	lives     int               // before the wave
}

// Layout returns the map with the designer's own towers, and no wave.
func (l *Level) Layout() (*Scene, error) {
	board, err := hexsim.NewBoard(l.built.Field, l.built.Towers)
	if err != nil {
		return nil, err
	}
	return l.scene(board), nil
}

func (l *Level) scene(board *hexsim.Board) *Scene {
	field := l.built.Field
	s := &Scene{level: l, towers: board.Towers(), still: report.HexMap{
		Columns: field.Columns, Rows: field.Rows, Entrance: report.GridPlace(field.Entrance), Base: report.GridPlace(field.Base),
		Walls: places(field.Walls), Route: places(board.Route()),
	}}
	if slices.ContainsFunc(l.defence.Creeps, func(c project.Creep) bool { return c.Flying }) {
		s.still.AirRoute = places(board.AirRoute())
	}
	marks := marksOf(project.Names(l.defence.Turrets))
	for _, t := range s.towers {
		kind := l.kind(t.Turret.Name)
		s.still.Towers = append(s.still.Towers, report.HexTower{At: report.GridPlace(t.At), Kind: t.Turret.Name, Mark: marks[kind], Ink: report.Ink(kind)})
	}
	covers, most := board.Coverage(), math.SmallestNonzeroFloat64
	for _, c := range covers {
		most = max(most, c.Ground)
	}
	s.still.Cover = make([][]float64, field.Columns)
	for _, c := range covers {
		s.still.Cover[c.Tile.Column] = append(s.still.Cover[c.Tile.Column], c.Ground/most)
	}
	s.still.Describe = func(at report.GridPlace) string {
		return s.describe(covers[slices.IndexFunc(covers, func(c hexsim.Cover) bool { return c.Tile == hexsim.Tile(at) })])
	}
	return s
}

func places(tiles []hexsim.Tile) []report.GridPlace {
	all := make([]report.GridPlace, len(tiles))
	for i, t := range tiles {
		all[i] = report.GridPlace(t)
	}
	return all
}

// marksOf gives each name its initial, and one more letter that no other has after it.
func marksOf(names []string) []string {
	marks := make([]string, len(names))
	for i, name := range names {
		letters := []rune(strings.Join(strings.Fields(name), ""))
		mark := strings.ToUpper(string(letters[0]))
		for _, letter := range letters[1:] {
			if !slices.Contains(marks, mark+string(letter)) {
				mark += string(letter)
				break
			}
		}
		marks[i] = mark
	}
	return marks
}

func (s *Scene) describe(c hexsim.Cover) string {
	text := fmt.Sprintf("Column %d, row %d", c.Tile.Column, c.Tile.Row)
	if i := slices.IndexFunc(s.towers, func(t hexsim.Tower) bool { return t.At == c.Tile }); i >= 0 {
		text += "\n" + s.towers[i].Turret.Name
		if s.recording != nil {
			tally := s.recording.Result.Towers[i]
			text += fmt.Sprintf("\nIn this wave: %s damage, %s", report.Thousands(int64(tally.Damage)), report.Count(tally.Kills, "kill", "kills"))
		}
		return text
	}
	if c.Towers == 0 {
		return text + "\nOut of range"
	}
	return text + fmt.Sprintf("\nIn range of %s\nDamage a second: %.0f ground, %.0f air", report.Count(c.Towers, "turret", "turrets"), c.Ground, c.Air)
}

// Towers returns the towers on the map.
func (s *Scene) Towers() []project.Tower {
	var towers []project.Tower
	for _, t := range s.towers {
		towers = append(towers, project.Tower{Turret: t.Turret.Name, At: t.At})
	}
	return towers
}

// Seconds returns the length of the wave, or 0 if there is none.
func (s *Scene) Seconds() float64 {
	if s.recording == nil {
		return 0
	}
	return hexsim.Seconds(s.recording.Result.EndTick)
}

// Block draws the map so many seconds into the wave; at 0, before it begins.
// cursor, if set, outlines a tile and shows the range of a tower on it.
func (s *Scene) Block(seconds float64, cursor *report.GridPlace) report.Block {
	hex := s.still
	block := report.Block{
		ID: MapID, Chart: &report.Chart{Hex: &hex},
		Title:   fmt.Sprintf("%s: a route of %s", s.level.source.Name, report.Count(len(hex.Route), "tile", "tiles")),
		Caption: "The bluer a tile, the more fire reaches a creep that walks on it",
	}
	if hex.Cursor = cursor; cursor != nil {
		if i := slices.IndexFunc(hex.Towers, func(t report.HexTower) bool { return t.At == *cursor }); i >= 0 {
			hex.Towers = slices.Clone(hex.Towers)
			hex.Towers[i].Range = float64(s.towers[i].Turret.Range) / 1000
		}
	}
	if s.recording == nil || seconds <= 0 {
		return block
	}
	tick := seconds * hexsim.TicksPerSecond
	frame := s.recording.Frame(tick)
	block.Caption = fmt.Sprintf("%d killed, %d leaked, %s earned, %s left", frame.Kills, frame.Leaks, coins(frame.Coins),
		report.Count(max(0, s.lives-frame.LivesLost), "life", "lives"))
	for _, c := range slices.Backward(frame.Creeps) { // The leader is drawn on top.
		ink := report.Ink(project.Index(s.level.defence.Creeps, s.wave[c.Group].Creep.Name))
		hex.Creeps = append(hex.Creeps, report.HexCreep{At: onMap(c.At), Health: float64(c.HP) / float64(c.MaxHP), Ink: ink, Flying: c.Flying, Slowed: c.Slowed})
	}
	if seconds < s.Seconds() {
		for _, shot := range s.recording.Shots(int(tick)-shotTicks+1, int(tick)) {
			from := s.towers[shot.Tower]
			hex.Shots = append(hex.Shots, report.HexShot{From: onMap(from.At.Centre()), To: onMap(shot.To), Ink: hex.Towers[shot.Tower].Ink, Splash: float64(from.Turret.Splash) / 1000})
		}
	}
	return block
}

// onMap turns tiles into columns and rows.
func onMap(p hexsim.Point) report.Point { return report.Point{X: p.X / (math.Sqrt(3) / 2), Y: p.Y} }
