package project

import (
	"fmt"
	"slices"
	"strings"

	"ballast/solver/formula"
)

// Named is a row that the designer knows by its name.
type Named interface{ RowName() string }

// Names lists the rows' names in order.
func Names[T Named](rows []T) []string {
	names := make([]string, len(rows))
	for i, r := range rows {
		names[i] = r.RowName()
	}
	return names
}

// Index returns the position of the row with exactly that name, or -1.
func Index[T Named](rows []T, name string) int {
	return slices.IndexFunc(rows, func(r T) bool { return r.RowName() == name })
}

// Find is [Index] for a name that a person typed: letter case may differ where
// that leaves no doubt, and the error offers the nearest name. kind is what
// the rows are called, such as "class".
func Find[T Named](kind string, rows []T, name string) (int, error) {
	if i := Index(rows, name); i >= 0 {
		return i, nil
	}
	alike := func(r T) bool { return strings.EqualFold(r.RowName(), strings.TrimSpace(name)) }
	if i := slices.IndexFunc(rows, alike); i >= 0 && !slices.ContainsFunc(rows[i+1:], alike) {
		return i, nil
	}
	return -1, noSuch(kind, name, Names(rows))
}

// FreeName returns wanted, or "wanted 2", "wanted 3"… if that is taken.
func FreeName(wanted string, taken []string) string {
	name := wanted
	stem := []rune(wanted)
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprint(string(stem[:min(len(stem), MaxName-6)]), " ", n)
	}
	return name
}

// checkRefers refuses a name that no row has.
func checkRefers[T Named](kind string, rows []T, name string) error {
	if Index(rows, name) < 0 {
		return noSuch(kind, name, Names(rows))
	}
	return nil
}

// noSuch is the cause for a name that refers to no row of that kind.
func noSuch(kind, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("%q is no %s of this project", name, kind)
	}
	return fmt.Errorf("%q is no %s of this project; the nearest is %q", name, kind, Nearest(name, known))
}

// Nearest returns the known word that is spelt most like word, or "" if none is known.
func Nearest(word string, known []string) string {
	nearest, _ := formula.Nearest(word[:min(len(word), 4*MaxName)], known)
	return nearest
}
