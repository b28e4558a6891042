package chart

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// The measures of a hexagon, in tiles: neighbours' centres are one tile apart.
const (
	columnPitch = 0.8660254037844386 // √3/2
	hexRadius   = 0.5773502691896258 // 1/√3, from the centre to a corner
)

// hexField is a hex map that has been laid out. It is a [plot.Plotter].
type hexField struct {
	*report.HexMap
	palette *Palette
	area    vg.Rectangle
	tile    vg.Length
}

func drawHexMap(pen pen, hex *report.HexMap) reader {
	if hex.Columns < 1 || hex.Rows < 1 {
		return nil
	}
	field := &hexField{HexMap: hex, palette: pen.palette}
	key := keyRows(field.key(), pen.Size())
	// Room for two rows, so that the map holds still when a new kind of tower is placed.
	keyHeight := vg.Length(max(len(key), min(2, mostKeyRows(pen.Size()))))*keyRowHeight + 6
	room := draw.Crop(pen.Canvas, 0, 0, keyHeight, 0)
	across, down := vg.Length(float64(hex.Columns-1)*columnPitch+2*hexRadius), vg.Length(hex.Rows)
	if field.tile = min(room.Size().X/across, room.Size().Y/down, 110); field.tile <= 0 {
		return nil
	}
	width, height := across*field.tile, down*field.tile
	field.area = box(room.Center().X-width/2, room.Center().Y-height/2, width, height)
	drawAlone(pen, field.area, field)
	left := clamp(field.area.Min.X, pen.Min.X, pen.Max.X-keyWidth(key))
	drawKeyRows(pen, key, vg.Point{X: left, Y: field.area.Min.Y - 10})
	return field
}

func (f *hexField) Plot(c draw.Canvas, _ *plot.Plot) {
	pen := pen{c, f.palette}
	f.drawGround(pen)
	for _, wall := range f.Walls {
		if f.has(wall) {
			drawWall(pen, f.centre(wall), f.tile)
		}
	}
	for _, tower := range f.Towers {
		if tower.Range > 0 && f.has(tower.At) {
			f.drawReach(pen, f.centre(tower.At), tower.Range, tower.Ink, dashed...)
		}
	}
	drawAirRoute(pen, f.centres(f.AirRoute), f.tile)
	drawRoute(pen, f.centres(f.Route), f.tile)
	if f.has(f.Entrance) {
		drawEntrance(pen, f.centre(f.Entrance), max(f.tile, 14))
	}
	if f.has(f.Base) {
		drawBase(pen, f.centre(f.Base), max(f.tile, 14))
	}
	for _, tower := range f.Towers {
		if f.has(tower.At) {
			drawTower(pen, f.centre(tower.At), f.tile, tower)
		}
	}
	f.drawBattle(pen)
	if f.Cursor != nil && f.has(*f.Cursor) {
		pen.stroke(hexagon(f.centre(*f.Cursor), f.tile), f.palette.Accent, 2.5)
	}
}

func (f *hexField) drawGround(pen pen) {
	for column := range f.Columns {
		for row := range f.Rows - column%2 {
			var cover float64
			if column < len(f.Cover) && row < len(f.Cover[column]) && finite(f.Cover[column][row]) {
				cover = clamp(f.Cover[column][row], 0, 1)
			}
			drawGround(pen, f.centre(report.GridPlace{Column: column, Row: row}), f.tile, cover)
		}
	}
}

func (f *hexField) drawBattle(pen pen) {
	for _, shot := range f.Shots {
		if !finite(shot.From.X, shot.From.Y, shot.To.X, shot.To.Y) {
			continue
		}
		from, to := f.place(shot.From), f.place(shot.To)
		if shot.Splash > 0 {
			f.drawReach(pen, to, shot.Splash, shot.Ink)
		}
		drawShot(pen, from, to, f.tile, shot.Ink)
	}
	// The bars go under every creep, so that those of a swarm do not hide it.
	for _, part := range creepParts {
		for _, creep := range f.Creeps {
			if finite(creep.At.X, creep.At.Y, creep.Health) {
				part(pen, f.place(creep.At), max(f.tile, 14), creep)
			}
		}
	}
}

// drawReach draws a circle of that many tiles, cut off at the edges of the map.
func (f *hexField) drawReach(pen pen, centre vg.Point, tiles float64, ink report.Ink, dashes ...vg.Length) {
	const corners = 96
	radius := f.tile * vg.Length(min(tiles, float64(2*(f.Columns+f.Rows))))
	ring := make([]vg.Point, corners+1)
	for i := range ring {
		ring[i] = towards(centre, 2*math.Pi*float64(i)/corners, radius)
	}
	colour := f.palette.Ink(ink)
	pen.fill(polygon(pen.ClipPolygonXY(ring)...), faded(colour, 0.1))
	for _, arc := range pen.ClipLinesXY(ring) {
		pen.stroke(polyline(arc...), faded(colour, 0.9), 1.3, dashes...)
	}
}

// key names what is on the map.
func (f *hexField) key() []keyEntry {
	const tile = 17
	level := func(at vg.Point) []vg.Point { return []vg.Point{at.Sub(vg.Point{X: 6}), at.Add(vg.Point{X: 6})} }
	var entries []keyEntry
	add := func(shown bool, name string, sample func(pen, vg.Point)) {
		if shown {
			entries = append(entries, keyEntry{name, sample})
		}
	}
	named := map[string]bool{"": true}
	for _, tower := range f.Towers {
		add(!named[tower.Kind], tower.Kind, func(p pen, at vg.Point) { drawTower(p, at, tile+3, tower) })
		named[tower.Kind] = true
	}
	add(f.has(f.Entrance), "Entrance", func(p pen, at vg.Point) { drawEntrance(p, at, tile) })
	add(f.has(f.Base), "Base", func(p pen, at vg.Point) { drawBase(p, at, tile) })
	add(len(f.Route) > 1, "Route", func(p pen, at vg.Point) { drawRoute(p, level(at), tile) })
	add(len(f.AirRoute) > 1, "Flight path", func(p pen, at vg.Point) { drawAirRoute(p, level(at), tile) })
	add(len(f.Walls) > 0, "Wall", func(p pen, at vg.Point) { drawWall(p, at, tile-2) })
	add(f.Cover != nil, "Under fire", func(p pen, at vg.Point) { drawGround(p, at, tile-2, 0.8) })
	return entries
}

func (f *hexField) has(place report.GridPlace) bool {
	return place.Column >= 0 && place.Column < f.Columns && place.Row >= 0 && place.Row < f.Rows-place.Column%2
}

func (f *hexField) centre(place report.GridPlace) vg.Point {
	return f.place(report.Point{X: float64(place.Column), Y: float64(place.Row) + float64(place.Column%2)/2})
}

func (f *hexField) centres(places []report.GridPlace) []vg.Point {
	var points []vg.Point
	for _, place := range places {
		if f.has(place) {
			points = append(points, f.centre(place))
		}
	}
	return points
}

// place keeps to the map's rectangle.
func (f *hexField) place(p report.Point) vg.Point {
	return vg.Point{
		X: clamp(f.area.Min.X+f.tile*vg.Length(hexRadius+p.X*columnPitch), f.area.Min.X, f.area.Max.X),
		Y: clamp(f.area.Max.Y-f.tile*vg.Length(0.5+p.Y), f.area.Min.Y, f.area.Max.Y),
	}
}

func (f *hexField) data(at vg.Point) report.Point {
	return report.Point{
		X: clamp((float64((at.X-f.area.Min.X)/f.tile)-hexRadius)/columnPitch, 0, float64(f.Columns-1)),
		Y: clamp(float64((f.area.Max.Y-at.Y)/f.tile)-0.5, 0, float64(f.Rows-1)),
	}
}

func (f *hexField) probe(at vg.Point) (Probe, bool) {
	point := f.data(at)
	var tile *report.GridPlace
	least := f.tile * hexRadius
	for _, column := range []int{int(point.X), int(point.X) + 1} {
		row := clamp(int(math.Round(point.Y-float64(column%2)/2)), 0, f.Rows-1-column%2)
		place := report.GridPlace{Column: column, Row: row}
		if far := distance(at, f.centre(place)); f.has(place) && far <= least {
			tile, least = &place, far
		}
	}
	if tile == nil {
		return Probe{}, false
	}
	return Probe{Cell: tile, Handle: -1, Text: f.describe(*tile)}, true
}

func (f *hexField) describe(tile report.GridPlace) string {
	if f.Describe != nil {
		return f.Describe(tile)
	}
	text := fmt.Sprintf("Column %d, row %d", tile.Column, tile.Row)
	for _, tower := range f.Towers {
		if tower.At == tile {
			return text + "\n" + tower.Kind
		}
	}
	return text
}
