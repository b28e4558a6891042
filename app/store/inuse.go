package store

import (
	"fmt"
	"path/filepath"
)

// InUseError says that another program holds a file open and lets no other use it, as Excel does
// on Windows. The same read or write will work once that program has closed the file.
type InUseError struct{ Path string }

func (e *InUseError) Error() string {
	return fmt.Sprintf("it is open in another program, such as Excel; close %s there and try again", filepath.Base(e.Path))
}
