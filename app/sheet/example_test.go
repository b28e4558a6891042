package sheet_test

import (
	"fmt"

	"ballast/app/project"
	"ballast/app/sheet"
)

func Example() {
	source := sheet.NewSource("units.csv", []byte("Unit;HP;ATK;Hit %\nKnight;700/800;12,5;85\n"))
	classes := project.Mapping{Kind: sheet.ClassKind}

	imported := source.Import(sheet.Request{Mapping: classes}, project.Design{})
	for _, note := range imported.Notes {
		fmt.Println(note)
	}
	p := project.Project{Design: imported.Design}
	imported.Remember(&p.Sheets, "units.csv")
	p.Classes[0].HP, p.Classes[0].Accuracy = 720, 0.9

	fmt.Printf("%s", source.Update(p, sheet.UpdateOptions{}, classes).Data)
	// Output:
	// B2: hit points has more than one value, as in "700/800"; the first is taken
	// Unit;HP;ATK;Hit %
	// Knight;720/800;12,5;90
}
