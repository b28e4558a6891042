package cli

import "ballast/app/store"

type openCommand struct {
	Files []string `arg:"" optional:"" name:"file" sep:"none" help:"A project file. Of several, the window opens the first and says so."`
}

// Run leaves a file that will not open for the window to explain, since a double
// click has no terminal. With no window to be had, the fault is told here.
func (c openCommand) Run(t *terminal) error {
	err := t.Window(c.Files)
	if err != nil && len(c.Files) > 0 {
		if _, _, fault := store.Open(c.Files[0]); fault != nil {
			return fault
		}
	}
	return err
}
