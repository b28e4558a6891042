package sheets_test

import (
	"testing"

	"ballast/ui/uitest"
)

func TestAQuestionIsAnsweredAndTheSheetStaysLinked(t *testing.T) {
	d := uitest.Start(t)
	path := preview(d, "units.csv", "Name,HP,Damage,Attack speed\nWell,100,20,2\nSpring,90,20,1\n")
	d.Sees("1 question", `What is "Attack speed"?`, `Well: "2" gives attack interval 0.5 s`)
	d.Press("Attacks a second")
	d.Press("Import")
	if got := d.Project().Classes[0].Interval; got != 0.5 {
		t.Fatalf("the interval is %v", got)
	}
	d.Wait()
	d.Sees("units.csv")

	put(t, path, "Name,HP,Damage,Attack speed\nWell,1250,20,4\nSpring,90,20,1\n")
	d.Wait()
	d.Press("Take 2 changes")
	if got := d.Project().Classes[0]; got.HP != 1250 || got.Interval != 0.25 {
		t.Fatalf("got %+v", got)
	}
	d.Press("Undo")
	if got := d.Project().Classes[0].HP; got != 100 {
		t.Errorf("Undo leaves %v HP", got)
	}
}
