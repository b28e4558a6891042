package look

import "fyne.io/fyne/v2"

// The icons that Fyne's set lacks.
var (
	LockedIcon   = icon("locked", "M7 11V8a5 5 0 0 1 10 0v3h-2V8a3 3 0 0 0-6 0v3z", padlockBody)
	UnlockedIcon = icon("unlocked", "M7 11V6a5 5 0 0 1 10 0v1h-2V6a3 3 0 0 0-6 0v5z", padlockBody)
	SigmaIcon    = icon("sigma", "M5 3h14v3H10l6 6-6 6h9v3H5v-2.5l6.5-6.5L5 5.5z")
	SwordsIcon   = icon("swords", "M3 3h3l12 12 2-2 1.5 1.5-2.5 2.5 3 3-2 2-3-3-2.5 2.5L13 20l2-2L3 6z",
		"M21 3v3L9 18l2 2-1.5 1.5L7 19l-3 3-2-2 3-3-2.5-2.5L4 13l2 2L18 3z")
	CurveIcon = icon("curve", "M2 18.5C13 18.5 7 3 22 3v2.5C10 5.5 16 21 2 21z")
	TowerIcon = icon("tower", "M5 3h3v3h2.5V3h3v3H16V3h3v7l-2 2v6l2 1v2H5v-2l2-1v-6l-2-2z")
)

const padlockBody = "M6 11h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2z"

// icon fills some SVG paths on a square of 24 units.
func icon(name string, paths ...string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">`
	for _, path := range paths {
		svg += `<path d="` + path + `"/>`
	}
	return fyne.NewStaticResource(name+".svg", []byte(svg+"</svg>"))
}
