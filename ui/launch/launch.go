// Package launch opens the real window. It alone imports Fyne's desktop driver,
// so that everything else builds and is tested without graphics libraries.
package launch

// Details is the part of FyneApp.toml that the program needs.
type Details struct{ ID, Name, Version string }
