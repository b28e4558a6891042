package chart

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// tileField is a tile map that has been laid out. It is a [plot.Plotter].
type tileField struct {
	*report.TileMap
	palette *Palette
	// The map's corners, in tiles.
	topLeft, bottomRight report.Point
	area                 vg.Rectangle
	tile                 vg.Length
}

func drawTileMap(pen pen, tiles *report.TileMap) reader {
	if len(tiles.Tiles) == 0 || len(tiles.Outline) == 0 {
		return nil
	}
	field := &tileField{TileMap: tiles, palette: pen.palette}
	field.measure()
	key := keyRows(field.key(), pen.Size())
	// Room for two rows, so that the map holds still when a new kind of tower is placed.
	keyHeight := vg.Length(max(len(key), min(2, mostKeyRows(pen.Size()))))*keyRowHeight + 6
	room := draw.Crop(pen.Canvas, 0, 0, keyHeight, 0)
	across, down := vg.Length(field.bottomRight.X-field.topLeft.X), vg.Length(field.bottomRight.Y-field.topLeft.Y)
	field.tile = min(room.Size().X/across, room.Size().Y/down, 110)
	if field.tile <= 0 {
		return nil
	}
	width, height := across*field.tile, down*field.tile
	field.area = box(room.Center().X-width/2, room.Center().Y-height/2, width, height)
	drawAlone(pen, field.area, field)
	left := clamp(field.area.Min.X, pen.Min.X, pen.Max.X-keyWidth(key))
	drawKeyRows(pen, key, vg.Point{X: left, Y: field.area.Min.Y - 10})
	return field
}

// measure finds the rectangle that holds every tile.
func (f *tileField) measure() {
	low, high := f.Tiles[0].At, f.Tiles[0].At
	for _, tile := range f.Tiles {
		low = report.Point{X: min(low.X, tile.At.X), Y: min(low.Y, tile.At.Y)}
		high = report.Point{X: max(high.X, tile.At.X), Y: max(high.Y, tile.At.Y)}
	}
	var reach report.Point
	for _, corner := range f.Outline {
		reach = report.Point{X: max(reach.X, corner.X), Y: max(reach.Y, corner.Y)}
	}
	f.topLeft = report.Point{X: low.X - reach.X, Y: low.Y - reach.Y}
	f.bottomRight = report.Point{X: high.X + reach.X, Y: high.Y + reach.Y}
}

func (f *tileField) Plot(c draw.Canvas, _ *plot.Plot) {
	pen := pen{c, f.palette}
	drawTile := f.drawGround
	if f.Backdrop != nil {
		pen.DrawImage(f.area, f.Backdrop)
		drawTile = f.drawGlass
	}
	for _, tile := range f.Tiles {
		drawTile(pen, f.place(tile.At), f.tile, tile.Cover)
	}
	for _, plot := range f.Plots {
		drawPlot(pen, f.place(plot), f.tile)
	}
	for _, wall := range f.Walls {
		f.drawWall(pen, f.place(wall), f.tile)
	}
	for _, tower := range f.Towers {
		if tower.Range > 0 {
			f.drawReach(pen, f.place(tower.At), tower.Range, tower.Ink, dashed...)
		}
	}
	drawAirRoute(pen, f.places(f.AirRoute), f.tile)
	routes := make([][]vg.Point, len(f.Routes))
	for i, route := range f.Routes {
		routes[i] = f.places(route)
	}
	f.drawRoutes(pen, f.tile, routes...)
	for _, base := range f.Bases {
		f.drawBase(pen, f.place(base), max(f.tile, 14))
	}
	for i, entrance := range f.Entrances {
		f.drawEntrance(pen, f.place(entrance), max(f.tile, 14), f.heading(i), f.roadsFrom(entrance))
	}
	for _, waypoint := range f.Waypoints {
		drawWaypoint(pen, f.place(waypoint), f.tile)
	}
	for _, tower := range f.Towers {
		drawTower(pen, f.place(tower.At), f.tile, tower)
	}
	f.drawBattle(pen)
	if f.Cursor != nil {
		pen.stroke(f.outline(f.place(*f.Cursor), f.tile), f.palette.Accent, 2.5)
	}
}

// heading returns the angle at which the road with an index sets out. An open field's entrance points right.
func (f *tileField) heading(road int) float64 {
	if !f.Paved || road >= len(f.Routes) || len(f.Routes[road]) < 2 {
		return 0
	}
	from, to := f.Routes[road][0], f.Routes[road][1]
	return math.Atan2(from.Y-to.Y, to.X-from.X)
}

// roadsFrom lists the numbers of the roads that begin at an entrance, if the map has several.
func (f *tileField) roadsFrom(entrance report.Point) string {
	var numbers []string
	for i, start := range f.Entrances {
		if start == entrance && len(f.Entrances) > 1 {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return strings.Join(numbers, ",")
}

func (f *tileField) drawBattle(pen pen) {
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
func (f *tileField) drawReach(pen pen, centre vg.Point, tiles float64, ink report.Ink, dashes ...vg.Length) {
	const corners = 96
	radius := f.tile * vg.Length(min(tiles, 2*(f.bottomRight.X+f.bottomRight.Y+2)))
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
func (f *tileField) key() []keyEntry {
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
	add(len(f.Entrances) > 0, "Entrance", func(p pen, at vg.Point) { f.drawEntrance(p, at, tile, 0, "") })
	add(len(f.Bases) > 0, "Base", func(p pen, at vg.Point) { f.drawBase(p, at, tile) })
	sampleTile := vg.Length(tile)
	if f.Paved {
		sampleTile = 10 // A road is twice as wide as a route.
	}
	route := func(p pen, at vg.Point) { f.drawRoutes(p, sampleTile, level(at)) }
	add(len(f.Routes) > 0 && !f.Paved, "Route", route)
	add(f.Paved, "Road", route)
	add(len(f.Plots) > 0, "Plot", func(p pen, at vg.Point) { drawPlot(p, at, tile+3) })
	add(len(f.AirRoute) > 1, "Flight path", func(p pen, at vg.Point) { drawAirRoute(p, level(at), tile) })
	add(len(f.Walls) > 0, "Wall", func(p pen, at vg.Point) { f.drawWall(p, at, tile-2) })
	add(true, "Under fire", func(p pen, at vg.Point) { f.drawGround(p, at, tile-2, 0.8) })
	return entries
}

func (f *tileField) places(points []report.Point) []vg.Point {
	placed := make([]vg.Point, len(points))
	for i, point := range points {
		placed[i] = f.place(point)
	}
	return placed
}

// place keeps to the map's rectangle.
func (f *tileField) place(p report.Point) vg.Point {
	return vg.Point{
		X: clamp(f.area.Min.X+f.tile*vg.Length(p.X-f.topLeft.X), f.area.Min.X, f.area.Max.X),
		Y: clamp(f.area.Max.Y-f.tile*vg.Length(p.Y-f.topLeft.Y), f.area.Min.Y, f.area.Max.Y),
	}
}

func (f *tileField) data(at vg.Point) report.Point {
	return report.Point{
		X: clamp(f.topLeft.X+float64((at.X-f.area.Min.X)/f.tile), f.topLeft.X, f.bottomRight.X),
		Y: clamp(f.topLeft.Y+float64((f.area.Max.Y-at.Y)/f.tile), f.topLeft.Y, f.bottomRight.Y),
	}
}

// probe finds the tile with the nearest centre, if that is no further than its corners are.
func (f *tileField) probe(at vg.Point) (Probe, bool) {
	nearest, least := -1, f.tile*vg.Length(math.Hypot(f.Outline[0].X, f.Outline[0].Y))
	for i, tile := range f.Tiles {
		far := distance(at, f.place(tile.At))
		if far <= least {
			nearest, least = i, far
		}
	}
	if nearest < 0 {
		return Probe{}, false
	}
	found := Probe{Cell: new(f.Tiles[nearest].Place), Handle: -1}
	if f.Describe != nil {
		found.Text = f.Describe(nearest)
	}
	return found, true
}
