package project

import "slices"

// Picture is an image of a level's map, which the window shows under the tiles to be traced.
// It is kept apart from the design, so that no snapshot, report or export has it.
type Picture struct {
	Level string
	// File is as in a [Mapping].
	File string
}

// PictureOf returns the path of a level's picture, or "".
func (s Sheets) PictureOf(level string) string {
	for _, picture := range s.Pictures {
		if picture.Level == level {
			return picture.File
		}
	}
	return ""
}

// SetPicture gives a level a picture or, with an empty path, takes it away.
func (s *Sheets) SetPicture(level, file string) {
	s.Pictures = slices.DeleteFunc(s.Pictures, func(p Picture) bool { return p.Level == level })
	if file != "" {
		s.Pictures = append(s.Pictures, Picture{level, file})
	}
}

// DuplicateLevel is [Defence.DuplicateLevel] for a level that shares its picture with the copy.
func (p *Project) DuplicateLevel(i int) {
	p.Defence.DuplicateLevel(i)
	p.Sheets.SetPicture(p.Levels[i+1].Name, p.Sheets.PictureOf(p.Levels[i].Name))
}

// DeleteLevel removes level i, and forgets its picture.
func (p *Project) DeleteLevel(i int) {
	p.Sheets.SetPicture(p.Levels[i].Name, "")
	p.Levels = slices.Delete(p.Levels, i, i+1)
}
