// Package seeded is the start of every test binary that has property tests.
package seeded

import (
	"errors"
	"flag"
	"log"
	"testing"
)

// Main runs the tests with the same random cases every time, unless -rapid.seed
// asks for others. A failure prints its case, and writes no file.
func Main(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
