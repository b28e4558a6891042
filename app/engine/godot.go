package engine

import (
	"regexp"

	"ballast/app/store"
)

// keepFile is the line by which Godot leaves a file as it is, and puts it in builds.
const keepFile = `importer="keep"`

var (
	importerLine = regexp.MustCompile(`(?m)^importer[ \t]*=[^\r\n]*`)
	remapHeading = regexp.MustCompile(`(?m)^\[remap\]`)
)

// godotImport returns the settings that stop Godot from taking a CSV file for translations.
// Of settings that Godot has written, only the importer changes: scenes may refer to the file by its uid.
func godotImport(csvPath string) store.Content {
	path := csvPath + ".import"
	settings, _ := store.ReadFile(path) // Writing tells of any fault but its absence.
	switch {
	case importerLine.Match(settings):
		settings = importerLine.ReplaceAll(settings, []byte(keepFile))
	case remapHeading.Match(settings):
		settings = remapHeading.ReplaceAll(settings, []byte("[remap]\n"+keepFile))
	default:
		settings = append([]byte("[remap]\n\n"+keepFile+"\n"), settings...)
	}
	return store.Content{Path: path, Data: settings}
}
