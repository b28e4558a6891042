package sheet_test

import (
	"fmt"

	"ballast/app/project"
	"ballast/app/sheet"
)

func Example() {
	source := sheet.Pasted("Unit;HP;ATK;Hit %\nKnight;700/800;12,5;85\n")
	var options sheet.Options

	preview := source.Classes(options, project.Design{})
	for _, note := range preview.Notes {
		fmt.Println(note)
	}
	design := project.Design{Roster: preview.Roster}
	design.Classes[0].HP, design.Classes[0].Accuracy = 720, 0.9

	fmt.Printf("%s", source.Update(design, false, project.Mapping{Kind: sheet.ClassKind, Reading: options}).Data)
	// Output:
	// B2: hit points has more than one value, as in "700/800"; the first is taken
	// Unit;HP;ATK;Hit %
	// Knight;720/800;12,5;90
}
