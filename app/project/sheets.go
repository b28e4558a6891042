package project

// Sheets holds what a project remembers about spreadsheets and engine files.
type Sheets struct{}

func (s Sheets) clone() Sheets { return s }

func (s *Sheets) validate() error { return nil }
