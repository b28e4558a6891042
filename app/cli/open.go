package cli

import "ballast/app/store"

type openCommand struct {
	File string `arg:"" optional:"" help:"A project file."`
}

// Run leaves a file that will not open for the window to explain, since a double
// click has no terminal. With no window to be had, the fault is told here.
func (c openCommand) Run(t *terminal) error {
	err := t.Window(c.File)
	if err != nil && c.File != "" {
		if _, _, fault := store.Open(c.File); fault != nil {
			return fault
		}
	}
	return err
}
