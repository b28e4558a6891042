package project

// Defence is the input of the tower-defence tool.
type Defence struct{}

func (d Defence) clone() Defence { return d }

func (d *Defence) validate() error { return nil }
