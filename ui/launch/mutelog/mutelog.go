// Package mutelog keeps Fyne from logging while it is initialised. Where the locale
// is C.UTF-8, as on most build servers, it would report a harmless error before
// every command. Packages are initialised in the order of their paths, so this
// one comes before Fyne's.
package mutelog

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets Fyne log again.
func End() { log.SetOutput(os.Stderr) }
