package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ballast/app/sheet"
)

// keepFlag settles the values that were changed both in a sheet and in the project.
type keepFlag struct {
	Keep []string `sep:"none" placeholder:"sheet|ballast[=CELL]" help:"Whose value to keep where both have changed it, in one cell or in all the rest."`
}

func (f keepFlag) choices() (sheet.Choices, error) {
	sides := map[string]sheet.Side{"sheet": sheet.SheetSide, "ballast": sheet.BallastSide}
	c := sheet.Choices{Cells: map[string]sheet.Side{}}
	for _, flag := range f.Keep {
		name, cell, hasCell := strings.Cut(flag, "=")
		side, known := sides[strings.ToLower(name)]
		if !known || hasCell && cell == "" {
			return c, fmt.Errorf("--keep takes sheet or ballast, alone or with a cell as in ballast=B3, not %q", flag)
		}
		cell = strings.ToUpper(cell)
		if earlier, given := c.Cells[cell]; given && earlier != side {
			return c, fmt.Errorf("--keep %s contradicts an earlier --keep", flag)
		}
		c.Cells[cell] = side
	}
	c.Others = c.Cells[""]
	delete(c.Cells, "")
	return c, nil
}

// checkKept refuses a mistyped cell, which would leave the one that was meant to the choice for all the rest.
func checkKept(file string, c sheet.Choices, conflicts []sheet.Conflict) error {
	for _, cell := range slices.Sorted(maps.Keys(c.Cells)) {
		if len(conflicts) > 0 && !slices.ContainsFunc(conflicts, func(c sheet.Conflict) bool { return c.Names(cell) }) {
			return fmt.Errorf("%s: --keep names %s, where there is nothing to choose", file, cell)
		}
	}
	return nil
}

// sortMergeNotes is [sortNotes] for an import or an update. It ends a list of conflicts with the flags that settle them.
func sortMergeNotes(file string, notes sheet.Notes, c sheet.Choices, conflicts []sheet.Conflict) ([]string, error) {
	warnings, err := sortNotes(file, notes)
	if i := slices.IndexFunc(conflicts, func(c sheet.Conflict) bool { return c.Kept == sheet.Undecided }); i >= 0 {
		err = errors.Join(err, fmt.Errorf(
			"nothing was written; choose for all with --keep sheet or --keep ballast, or for one cell as in --keep ballast=%s", conflicts[i].Place))
	}
	return warnings, errors.Join(err, checkKept(file, c, conflicts))
}
