package look

import "fyne.io/fyne/v2"

// Padlocks, which Fyne's set of icons lacks.
var (
	LockedIcon   = padlock("locked.svg", "M7 11V8a5 5 0 0 1 10 0v3h-2V8a3 3 0 0 0-6 0v3z")
	UnlockedIcon = padlock("unlocked.svg", "M7 11V6a5 5 0 0 1 10 0v1h-2V6a3 3 0 0 0-6 0v5z")
)

func padlock(name, shackle string) fyne.Resource {
	return fyne.NewStaticResource(name, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">`+
		`<path d="`+shackle+`"/><path d="M6 11h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2z"/></svg>`))
}
