package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

// The pieces of a tile map, each drawn at a centre and for a size of tile, on the map and in its key.

// outline is a tile less the gap between tiles.
func (f *tileField) outline(centre vg.Point, tile vg.Length) vg.Path {
	corners := make([]vg.Point, len(f.Outline))
	for i, corner := range f.Outline {
		corners[i] = vg.Point{X: vg.Length(corner.X), Y: -vg.Length(corner.Y)}
	}
	return figure(centre, tile-clamp(tile/18, 0.9, 2.5), corners)
}

// figure is a polygon whose corners are given in tiles from its centre.
func figure(centre vg.Point, tile vg.Length, corners []vg.Point) vg.Path {
	for i, corner := range corners {
		corners[i] = centre.Add(corner.Scale(tile))
	}
	return polygon(corners...)
}

func (f *tileField) drawGround(pen pen, centre vg.Point, tile vg.Length, cover float64) {
	if !finite(cover) {
		cover = 0
	}
	bare := mix(pen.palette.Card, pen.palette.Muted, 0.15)
	pen.fill(f.outline(centre, tile), mix(bare, pen.palette.Over, 0.75*clamp(cover, 0, 1)))
}

func (f *tileField) drawWall(pen pen, centre vg.Point, tile vg.Length) {
	stone := mix(pen.palette.Card, pen.palette.Muted, 0.82)
	pen.fill(f.outline(centre, tile), stone)
	if tile < 14 {
		return
	}
	var mortar vg.Path
	for _, joint := range [][2]vg.Point{
		{{X: -0.36, Y: 0.12}, {X: 0.36, Y: 0.12}}, {{X: -0.36, Y: -0.12}, {X: 0.36, Y: -0.12}},
		{{X: -0.15, Y: 0.12}, {X: -0.15, Y: -0.12}}, {{X: 0.15, Y: 0.12}, {X: 0.15, Y: -0.12}},
		{{Y: 0.12}, {Y: 0.34}}, {{Y: -0.12}, {Y: -0.34}},
	} {
		mortar = append(mortar, polyline(centre.Add(joint[0].Scale(tile)), centre.Add(joint[1].Scale(tile)))...)
	}
	pen.stroke(mortar, mix(stone, pen.palette.Card, 0.3), max(1, tile/40))
}

// drawGlass is a tile through which a picture of the map shows.
func (f *tileField) drawGlass(pen pen, centre vg.Point, tile vg.Length, cover float64) {
	outline := f.outline(centre, tile)
	if cover > 0 {
		pen.fill(outline, faded(pen.palette.Over, 0.45*min(cover, 1)))
	}
	pen.stroke(outline, faded(Light.Card, 0.45), 1)
}

func drawPlot(pen pen, centre vg.Point, tile vg.Length) {
	ring := circle(centre, 0.36*tile)
	pen.fill(ring, faded(pen.palette.Card, 0.85))
	pen.stroke(ring, pen.palette.Muted, clamp(tile/28, 1, 2), 0.11*tile, 0.078*tile)
}

func drawWaypoint(pen pen, centre vg.Point, tile vg.Length) {
	handle := circle(centre, clamp(tile/7, 3, 7))
	pen.fill(handle, pen.palette.Card)
	pen.stroke(handle, pen.palette.Accent, 2)
}

// drawRoutes draws every edge before any surface, so that roads join where they meet.
func (f *tileField) drawRoutes(pen pen, tile vg.Length, routes ...[]vg.Point) {
	routes = slices.DeleteFunc(routes, func(centres []vg.Point) bool { return len(centres) < 2 })
	edge, width := mix(pen.palette.Card, pen.palette.Warning, 0.7), 0.3*tile
	if f.Paved && f.Backdrop == nil {
		width = 0.6 * tile
	}
	for _, centres := range routes {
		pen.stroke(softened(centres), edge, max(width+1.5, 2))
	}
	for i := 0; tile >= 10 && i < len(routes); i++ {
		pen.stroke(softened(routes[i]), pen.palette.WarningSoft, width-0.5)
	}
	for i := 0; tile >= 20 && i < len(routes); i++ {
		pen.stroke(arrowsAlong(routes[i], tile), edge, max(1.1, tile/32))
	}
}

// arrowsAlong has an arrowhead half-way along each step of a route.
func arrowsAlong(centres []vg.Point, tile vg.Length) vg.Path {
	var arrows vg.Path
	for i, to := range centres[1:] {
		heading := math.Atan2(float64(to.Y-centres[i].Y), float64(to.X-centres[i].X))
		tip := towards(centres[i].Add(to).Scale(0.5), heading, 0.04*tile)
		arrows = append(arrows, polyline(towards(tip, heading+2.4, 0.1*tile), tip, towards(tip, heading-2.4, 0.1*tile))...)
	}
	return arrows
}

// softened is a polyline with its corners rounded.
func softened(points []vg.Point) vg.Path {
	path := polyline(points[0])
	for i := 1; i < len(points)-1; i++ {
		corner := points[i]
		path.Line(corner.Add(points[i-1].Sub(corner).Scale(0.35)))
		path.QuadTo(corner, corner.Add(points[i+1].Sub(corner).Scale(0.35)))
	}
	path.Line(points[len(points)-1])
	return path
}

func drawAirRoute(pen pen, centres []vg.Point, tile vg.Length) {
	if len(centres) > 1 {
		width := clamp(tile/16, 1.6, 3)
		pen.stroke(softened(centres), faded(pen.palette.Text, 0.6), width, 0.3, 2.6*width)
	}
}

// drawEntrance draws an arrow at some angle or, if they are given, the numbers of the roads that begin here.
func (f *tileField) drawEntrance(pen pen, centre vg.Point, tile vg.Length, heading float64, roads string) {
	pen.fill(f.outline(centre, tile), pen.palette.Warning)
	if roads != "" {
		style := lettering.Style{Size: 1, Bold: true}
		style.Size = max(1, floor(min(0.5*tile, 0.8*tile/style.Width(roads))))
		pen.write(roads, style, pen.palette.Card, centre, draw.XCenter)
		return
	}
	arrow := []vg.Point{
		{X: 0.28},                              // the tip
		{X: 0.02, Y: 0.24}, {X: 0.02, Y: 0.09}, // one barb
		{X: -0.25, Y: 0.09}, {X: -0.25, Y: -0.09}, // the tail
		{X: 0.02, Y: -0.09}, {X: 0.02, Y: -0.24}, // the other barb
	}
	for i, corner := range arrow {
		arrow[i] = towards(towards(vg.Point{}, heading, corner.X), heading+math.Pi/2, corner.Y)
	}
	pen.fill(figure(centre, tile, arrow), pen.palette.Card)
}

func (f *tileField) drawBase(pen pen, centre vg.Point, tile vg.Length) {
	pen.fill(f.outline(centre, tile), pen.palette.Text)
	flag := []vg.Point{
		{X: -0.19, Y: -0.29}, {X: -0.19, Y: 0.28}, // up the pole
		{X: 0.25, Y: 0.28}, {X: 0.13, Y: 0.12}, {X: 0.25, Y: -0.04}, // the notched end of the cloth
		{X: -0.12, Y: -0.04}, {X: -0.12, Y: -0.29}, // down the pole
	}
	pen.fill(figure(centre, tile, flag), pen.palette.Card)
}

func drawTower(pen pen, centre vg.Point, tile vg.Length, tower report.MapTower) {
	colour, radius := pen.palette.Ink(tower.Ink), 0.37*tile
	pen.fill(circle(centre, 0.43*tile), pen.palette.Card)
	pen.fill(circle(centre, radius), colour)
	mark := lettering.Style{Size: 1, Bold: true}
	if mark.Size = floor(min(max(1.05*radius, min(9, 1.4*radius)), 1.6*radius/mark.Width(tower.Mark))); mark.Size < 6 {
		return
	}
	letters := Light.Card
	if brightness(colour) > 0.55 {
		letters = Light.Text
	}
	pen.write(tower.Mark, mark, letters, centre, draw.XCenter)
}

func drawShot(pen pen, from, to vg.Point, tile vg.Length, ink report.Ink) {
	colour, width := pen.palette.Ink(ink), clamp(tile/20, 1, 3)
	if far := distance(from, to); far > 0.4*tile { // Start at the tower's rim.
		from = from.Add(to.Sub(from).Scale(0.4 * tile / far))
	}
	pen.stroke(polyline(from, to), faded(colour, 0.25), 3*width)
	pen.stroke(polyline(from, to), colour, width)
}

var creepParts = []func(pen, vg.Point, vg.Length, report.MapCreep){drawHealth, drawCreep}

// drawCreep draws a diamond, or a dart if it flies, with a ring if it is slowed and a glow if it burns.
func drawCreep(pen pen, centre vg.Point, tile vg.Length, creep report.MapCreep) {
	corners := []vg.Point{{X: 0.19}, {Y: 0.19}, {X: -0.19}, {Y: -0.19}}
	if creep.Flying {
		corners = []vg.Point{{X: 0.23}, {X: -0.18, Y: 0.2}, {X: -0.07}, {X: -0.18, Y: -0.2}}
	}
	if creep.Slowed {
		pen.fill(circle(centre, 0.26*tile), faded(pen.palette.Card, 0.7))
		pen.stroke(circle(centre, 0.26*tile), pen.palette.Accent, max(1, tile/28))
	}
	if creep.Burning {
		pen.fill(circle(centre, 0.24*tile), faded(pen.palette.Bad, 0.45))
	}
	body := figure(centre, tile, corners)
	pen.fill(body, pen.palette.Ink(creep.Ink))
	pen.stroke(body, pen.palette.Text, clamp(tile/40, 0.7, 1.5))
}

// drawHealth draws a bar over a creep that is wounded.
func drawHealth(pen pen, centre vg.Point, tile vg.Length, creep report.MapCreep) {
	if creep.Health >= 1 {
		return
	}
	bar := box(centre.X-0.22*tile, centre.Y+0.3*tile, 0.44*tile, clamp(tile/12, 2, 5))
	pen.fill(grown(bar, 1).Path(), pen.palette.Text)
	pen.fill(bar.Path(), pen.palette.Card)
	if creep.Health > 0 {
		bar.Max.X = bar.Min.X + bar.Size().X*vg.Length(creep.Health)
		pen.fill(bar.Path(), pen.palette.Good)
	}
}
