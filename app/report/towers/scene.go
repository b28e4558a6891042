package towers

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"ballast/app/game/defence"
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
	level  *defence.Level
	replay defence.Replay
	towers []hexsim.Tower
	still  report.TileMap
}

// Layout returns the map with the designer's own towers, and no wave.
func Layout(l *defence.Level) (*Scene, error) {
	board, err := l.Layout()
	if err != nil {
		return nil, err
	}
	return newScene(l, defence.Replay{Board: board, Wave: defence.NoWave}), nil
}

func newScene(l *defence.Level, replay defence.Replay) *Scene {
	board, field := replay.Board, l.Built.Field
	s := &Scene{level: l, replay: replay, towers: board.Towers()}
	s.still = report.TileMap{
		Rows:  field.Rows,
		Walls: s.centres(field.Walls...),
		Plots: s.centres(field.Plots...),
		Paved: len(field.Roads) > 0,
	}
	for _, route := range board.Routes() {
		s.still.Routes = append(s.still.Routes, s.centres(route...))
		s.still.Entrances = append(s.still.Entrances, s.centre(route[0]))
		s.still.Bases = append(s.still.Bases, s.centre(route[len(route)-1]))
	}
	for _, corner := range field.Grid.Outline() {
		s.still.Outline = append(s.still.Outline, report.Point(corner))
	}
	if !s.still.Paved && slices.ContainsFunc(l.Design.Creeps, func(c project.Creep) bool { return c.Flying }) {
		s.still.AirRoute = s.centres(board.AirRoute()...)
	}
	marks, inks := turretMarks(&l.Design.Defence), TurretInks(&l.Design.Defence)
	for _, t := range s.towers {
		kind := l.Kind(t.Turret.Name)
		s.still.Towers = append(s.still.Towers, report.MapTower{
			At:   s.centre(t.At),
			Kind: t.Turret.Name,
			Mark: marks[kind],
			Ink:  inks[kind],
		})
	}
	covers, most := board.Coverage(), math.SmallestNonzeroFloat64
	for _, c := range covers {
		most = max(most, c.Ground)
	}
	for _, c := range covers {
		s.still.Tiles = append(s.still.Tiles, report.MapTile{
			Place: report.GridPlace(c.Tile),
			At:    s.centre(c.Tile),
			Cover: c.Ground / most,
		})
	}
	s.still.Describe = func(tile int) string { return s.describe(covers[tile]) }
	return s
}

func (s *Scene) centre(tile hexsim.Tile) report.Point {
	return report.Point(s.level.Built.Field.Grid.Centre(tile))
}

func (s *Scene) centres(tiles ...hexsim.Tile) []report.Point {
	points := make([]report.Point, len(tiles))
	for i, tile := range tiles {
		points[i] = s.centre(tile)
	}
	return points
}

func (s *Scene) describe(c hexsim.Cover) string {
	text := fmt.Sprintf("Column %d, row %d", c.Tile.Column, c.Tile.Row)
	if i := s.towerOn(c.Tile); i >= 0 {
		text += "\n" + s.towers[i].Turret.Name
		if s.replay.Recording != nil {
			tally := s.replay.Recording.Result.Towers[i]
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
	if s.replay.Recording == nil {
		return 0
	}
	return hexsim.Seconds(s.replay.Recording.Result.EndTick)
}

// Block draws the map so many seconds into the wave; at 0, before it begins.
// cursor, if set, outlines a tile and shows the range of a tower on it.
func (s *Scene) Block(seconds float64, cursor *hexsim.Tile) report.Block {
	picture := s.still
	block := report.Block{
		ID: MapID, Chart: &report.Chart{Map: &picture},
		Title:   s.title(),
		Caption: "The bluer a tile, the more fire reaches a creep that walks on it",
	}
	if cursor != nil {
		picture.Cursor = new(s.centre(*cursor))
		if i := s.towerOn(*cursor); i >= 0 {
			picture.Towers = slices.Clone(picture.Towers)
			picture.Towers[i].Range = float64(s.towers[i].Turret.Range) / 1000
		}
	}
	if s.replay.Recording == nil || seconds <= 0 {
		return block
	}
	tick := seconds * hexsim.TicksPerSecond
	frame := s.replay.Recording.Frame(tick)
	block.Caption = fmt.Sprintf("%d killed, %d leaked, %s earned, %s left", frame.Kills, frame.Leaks, coins(frame.Coins),
		report.Count(max(0, s.replay.Lives-frame.LivesLost), "life", "lives"))
	picture.Creeps = s.creeps(frame)
	if seconds < s.Seconds() {
		picture.Shots = s.shots(int(tick))
	}
	return block
}

// title is "Meadow: roads of 31 and 24 tiles, and 12 plots".
func (s *Scene) title() string {
	var lengths []string
	for _, route := range s.still.Routes {
		lengths = append(lengths, strconv.Itoa(len(route)))
	}
	kind := "a route"
	switch {
	case len(lengths) > 1:
		kind = "roads"
	case s.still.Paved:
		kind = "a road"
	}
	title := fmt.Sprintf("%s: %s of %s tiles", s.level.Source.Name, kind, report.List(lengths))
	if plots := len(s.still.Plots); plots > 0 {
		title += ", and " + report.Count(plots, "plot", "plots")
	}
	return title
}

// ForEditing returns the scene over a picture to trace, which may be nil, and with handles on some waypoints.
func (s *Scene) ForEditing(picture image.Image, waypoints []hexsim.Tile) *Scene {
	edited := *s
	edited.still.Backdrop, edited.still.Waypoints = picture, s.centres(waypoints...)
	return &edited
}

// towerOn returns the index of the tower on a tile, or -1.
func (s *Scene) towerOn(tile hexsim.Tile) int {
	return slices.IndexFunc(s.towers, func(t hexsim.Tower) bool { return t.At == tile })
}

// creeps lists the leader last, so that it is drawn on top.
func (s *Scene) creeps(frame hexsim.Frame) (creeps []report.MapCreep) {
	for _, c := range slices.Backward(frame.Creeps) {
		creeps = append(creeps, report.MapCreep{
			At:      report.Point(c.At),
			Health:  float64(c.HP) / float64(c.MaxHP),
			Flying:  c.Flying,
			Slowed:  c.Slowed,
			Burning: c.Burning,
			Ink:     report.Ink(project.Index(s.level.Design.Creeps, c.Name)),
		})
	}
	return creeps
}

func (s *Scene) shots(tick int) (shots []report.MapShot) {
	for _, shot := range s.replay.Recording.Shots(tick-shotTicks+1, tick) {
		from, splash := s.still.Towers[shot.Tower], float64(s.towers[shot.Tower].Turret.Splash)/1000
		shots = append(shots, report.MapShot{From: from.At, To: report.Point(shot.To), Ink: from.Ink, Splash: splash})
	}
	return shots
}
