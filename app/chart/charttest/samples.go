// Package charttest makes up charts of every kind, for the tests of the packages that draw them.
package charttest

import (
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
)

// Names returns that many names of classes. From the fourth on, some are awkward.
func Names(count int) []string {
	names := []string{"Battleship", "Cruiser", "Destroyer", "Épée légère", "Крейсер", "戦艦 Yamato",
		"Imperial long-range siege dreadnought II", "<script>alert(1)</script>", "Scout → Ranger"}
	for len(names) < count {
		names = append(names, fmt.Sprint("Frigate ", len(names)+1))
	}
	return names[:count]
}

// Win is a made-up chance that one class beats another.
func Win(class, against int) float64 {
	return 0.5 + 0.3*math.Sin(float64(class-against)*0.45)*math.Cos(float64(class+against)*0.2)
}

// Sample returns a function's values at count points from one X to another.
func Sample(from, to float64, count int, f func(float64) float64) []report.Point {
	points := make([]report.Point, count)
	for i := range points {
		x := from + (to-from)*float64(i)/float64(count-1)
		points[i] = report.Point{X: x, Y: f(x)}
	}
	return points
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

var chances = report.Axis{Unit: project.Chance, Max: 1}

// Matchups is a heat map of that many classes.
func Matchups(classes int) report.Block {
	heat := &report.HeatMap{Rows: Names(classes), Columns: Names(classes), Unit: project.Chance, Centre: 0.5, Reach: 0.3,
		Picked: &report.GridPlace{Column: 1}}
	for row := range classes {
		cells := make([]report.HeatCell, classes)
		for column := range cells {
			cells[column] = report.HeatCell{Value: Win(row, column), Note: "9 v 19 hits", Flagged: row == 1 && column == 2}
		}
		cells[row] = report.HeatCell{Value: math.NaN()}
		heat.Cells = append(heat.Cells, cells)
	}
	return report.Block{ID: "matchups", Title: "Who beats whom", Caption: "Chance that the row wins", Chart: &report.Chart{Heat: heat}}
}

// Sweep has a stepped line for each of that many opponents.
func Sweep(opponents int) report.Block {
	chart := &report.Chart{X: report.Axis{Label: "Hit points", Min: 60, Max: 200, Whole: true}, Y: chances,
		Guides: []report.Guide{{At: 130, Upright: true, Ink: report.MutedInk}}}
	for i, name := range Names(opponents) {
		win := func(hp float64) float64 { return logistic((hp - 140 + 25*math.Sin(float64(2*i))) / 20) }
		chart.Lines = append(chart.Lines, report.Line{
			Name:   "v " + name,
			Ink:    report.Ink(i),
			Steps:  true,
			Points: Sample(60, 200, 15, win),
		})
		chart.Spots = append(chart.Spots, report.Spot{Point: report.Point{X: 130, Y: win(130)}, Ink: report.Ink(i)})
	}
	return report.Block{ID: "sweep", Title: "If Cruiser’s hit points change", Caption: "Cruiser’s win chance; each step is one more hit to kill", Chart: chart}
}

// Series has a line, a band and guides.
func Series() report.Block {
	won := Sample(1, 50, 50, func(round float64) float64 { return 0.6 * logistic((round-22)/2.8) })
	band := report.Band{Name: "still undecided"}
	for _, p := range won {
		band.X, band.Low, band.High = append(band.X, p.X), append(band.Low, p.Y), append(band.High, 1-0.4*logistic((p.X-26)/2))
	}
	return report.Block{ID: "series", Title: "Battleship v Cruiser, round by round",
		Caption: "The running sum closes in on the exact 60.00%; by round 42 less than 0.01% is undecided",
		Chart: &report.Chart{
			X: report.Axis{Label: "Round", Min: 1, Max: 50, Whole: true}, Y: chances, Bands: []report.Band{band},
			Lines:  []report.Line{{Name: "Battleship has won", Unlabelled: true, Points: won}},
			Guides: []report.Guide{{At: 0.6, Label: "exact 60.00%", Ink: report.TextInk}, {At: 42, Upright: true, Ink: report.MutedInk}},
		}}
}

// Curve has handles, a backdrop, zones, a spike, a ghost, a gap and a line that leaves the axes.
func Curve() report.Block {
	damage := func(hits float64) float64 { return hits * hits / 2 }
	return report.Block{ID: "curve", Title: "Damage by the number of particles that land, for the volley of fire and its rivals",
		Caption: "Drag a ring to reshape the curve. The bars show how likely each number of hits is, and the dotted line is the curve as it was at the last snapshot, ≥ 2× → done.",
		Chart: &report.Chart{
			X: report.Axis{Label: "Particles that land", Whole: true}, Y: report.Axis{Label: "Damage", Max: 200},
			Zones: []report.Zone{
				{From: 0, To: 3, Label: "grazes", Ink: report.UnderInk},
				{From: 17, To: 20, Label: "overkill", Ink: report.MutedInk},
			},
			Bars: []report.Bars{{Name: "How often", Ink: report.MutedInk, Backdrop: true,
				Points: Sample(0, 20, 21, func(x float64) float64 { return 0.18 * math.Exp(-(x-10)*(x-10)/10) })}},
			Guides: []report.Guide{
				{At: 10, Upright: true, Label: "expected", Ink: report.MutedInk},
				{At: 10.5, Upright: true, Label: "mean", Ink: report.UnderInk},
			},
			Lines: []report.Line{
				{Name: "Fire volley", Dots: true, Points: Sample(0, 20, 21, damage)},
				{Name: "before", Ghost: true, Points: Sample(0, 20, 21, func(x float64) float64 { return 9.8 * x })},
				{Name: "Steep", Ink: 1, Dashed: true, Points: Sample(0, 20, 81, func(x float64) float64 { return x * x * x / 8 })},
				{Name: "Крейсер 戦艦", Ink: 2, Points: Sample(0, 20, 81, func(x float64) float64 { return 9 * math.Sqrt((x-4)*(x-7)) })},
			},
			Spots: []report.Spot{
				{Point: report.Point{X: 10, Y: 50}, Label: "10 hits: 50", Handle: true},
				{Point: report.Point{X: 2, Y: 120}, Label: "spike", Stem: true, Ink: 3},
			},
		}}
}

// PickRates has a labelled bar and a ghost for each of that many classes.
func PickRates(classes int) report.Block {
	last := float64(classes - 1)
	rate := func(x float64) float64 { return (1.2 + math.Sin(x)) / (2 * last) }
	now := report.Bars{Name: "Now", Labelled: true, Points: Sample(0, last, classes, rate)}
	for i := range classes {
		now.Inks = append(now.Inks, report.Ink(i))
	}
	evenRate := func(float64) float64 { return 0.5 / last }
	before := report.Bars{Name: "Before", Ghost: true, Points: Sample(0, last, classes, evenRate)}
	chart := &report.Chart{
		X:    report.Axis{Names: Names(classes)},
		Y:    report.Axis{Unit: project.Chance},
		Bars: []report.Bars{now, before},
	}
	return report.Block{ID: "picks", Title: "How often each class is picked", Caption: "By players who know the matchups", Chart: chart}
}

// Waves has bars side by side, some of them under zero.
func Waves() report.Block {
	chart := &report.Chart{X: report.Axis{Label: "Wave", Whole: true}, Y: report.Axis{Label: "Coins"}}
	for i, name := range []string{"Earned", "Spent", "Left"} {
		chart.Bars = append(chart.Bars, report.Bars{Name: name, Ink: report.Ink(i), Labelled: true,
			Points: Sample(1, 6, 6, func(wave float64) float64 { return 400*wave - float64(i)*450 })})
	}
	return report.Block{ID: "waves", Title: "Coins by wave", Chart: chart}
}

// Level is a hex map of at least 8 × 5 tiles, in the middle of a battle.
func Level(columns, rows int) report.Block {
	field := hexsim.Field{Columns: columns, Rows: rows}
	tile := func(column, row int) report.Point {
		return report.Point(field.Grid.Centre(hexsim.Tile{Column: column, Row: row}))
	}
	hex := &report.TileMap{Rows: rows, Entrances: []report.Point{tile(0, 0)}, Bases: []report.Point{tile(columns-1, rows-2)},
		Walls: []report.Point{tile(4, 0), tile(5, 0), tile(5, 1), tile(1, 3)},
		Towers: []report.MapTower{
			{At: tile(2, 0), Kind: "Basic", Mark: "B"}, {At: tile(3, 3), Kind: "Cannon", Mark: "C", Ink: 1, Range: 1.84},
			{At: tile(6, 2), Kind: "Frost", Mark: "Fr", Ink: 2}, {At: tile(0, 2), Kind: "Basic", Mark: "B"},
		},
		Creeps: []report.MapCreep{
			{At: tile(2, 1), Health: 1, Ink: 3}, {At: tile(4, 2), Health: 0.4, Ink: 3, Slowed: true},
			{At: tile(7, 3), Health: 0.7, Ink: 4, Flying: true},
		},
		Shots:  []report.MapShot{{From: tile(3, 3), To: tile(4, 2), Ink: 1, Splash: 0.6}},
		Routes: make([][]report.Point, 1),
	}
	hex.AirRoute = []report.Point{hex.Entrances[0], hex.Bases[0]}
	for _, corner := range field.Grid.Outline() {
		hex.Outline = append(hex.Outline, report.Point(corner))
	}
	for column := range columns {
		hex.Routes[0] = append(hex.Routes[0], tile(column, min(column/2, rows-2)))
	}
	for _, t := range field.Tiles() {
		cover := max(0, 1-math.Hypot(float64(t.Column-3), float64(t.Row-2))/4)
		hex.Tiles = append(hex.Tiles, report.MapTile{Place: report.GridPlace(t), At: tile(t.Column, t.Row), Cover: cover})
	}
	return report.Block{ID: "map", Title: "Stadium", Caption: "Click a tile to place a tower", Chart: &report.Chart{Map: hex}}
}
