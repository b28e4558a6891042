package rulespage_test

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// twins kill each other with one hit in two.
const twins = `
stat = [{ key = "might", default = 10 }]
class = [{ name = "Ann", hp = 10, damage = 10, accuracy = 0.5 }, { name = "Bob", hp = 10, damage = 10, accuracy = 0.5 }]
`

func openRules(t *testing.T, text string) *uitest.Designer {
	d := uitest.Open(t, text)
	d.Press("Rules")
	return d
}

// typeDamage types at the end of the damage formula, without entering it.
func typeDamage(d *uitest.Designer, text string) {
	box := uitest.Find(d, "damage formula", func(b *form.FormulaBox) bool { return b.Label == "Damage" })
	d.Window.Canvas().Focus(box)
	d.Key(fyne.KeyEnd)
	test.Type(box, text)
	d.Settle()
}

func damageFormula(d *uitest.Designer) string {
	return new(d.Project()).FormulaText(project.DamageLine)
}

func TestTheResultsFollowTypingAndOutlastAMistake(t *testing.T) {
	d := openRules(t, twins)
	typeDamage(d, "a.mi")
	d.Key(fyne.KeyTab)
	typeDamage(d, " / 2")
	d.Sees("deals Bob 2.5 on average", "a kill takes 4 attacks")
	typeDamage(d, " + (")
	d.Sees("Damage cannot be used", "2.5 on average")
	if d.Key(fyne.KeyReturn); damageFormula(d) != "" {
		t.Errorf("%q was entered", damageFormula(d))
	}
	d.Key(fyne.KeyEscape)
	d.Sees("deals Bob 5 on average")
}

func TestAnUnknownNameBecomesAStatWithASlider(t *testing.T) {
	d := openRules(t, twins)
	typeDamage(d, "a.might - b.shell ")
	d.Press("Make shell a stat")
	if got := damageFormula(d); got != "a.might - b.shell" {
		t.Fatalf("the formula is %q", got)
	}
	d.Press("Classes")
	d.Type("shell", "5")
	// Bob now needs two hits: Ann wins 8/9 firing first and 7/9 firing second.
	d.Press("Rules")
	d.Sees("Ann wins 83.3%")
}

func TestAStatThatIsReadIsRenamedButNotDeleted(t *testing.T) {
	d := openRules(t, twins+`formulas.damage = "a.might"`)
	d.Press("Stats")
	d.Type("The name", "Raw power")
	d.Press("Delete this stat")
	d.Sees("cannot be deleted while a formula reads it: damage")
	if got := damageFormula(d); got != "a.raw_power" {
		t.Errorf("the formula is %q", got)
	}
}

func TestEveryPageFollowsTheVariableInTheTopBar(t *testing.T) {
	d := openRules(t, twins+`variable = [{ key = "level", value = 1, range = { min = 1, max = 2 } }]`+"\nformulas.max_hp = 'a.hp * level'")
	d.Drag(d.Project().Variables[0].Quantity(), 1)
	d.Sees("a kill takes 4 attacks", "Ann’s chance to win, by level")
	d.Press("Classes")
	d.Sees("level 2")
	d.Press("Undo")
	d.Sees("level 1")
}

func TestATableIsPastedAndRead(t *testing.T) {
	d := openRules(t, twins)
	d.Press("Tables")
	d.Press("Add a table")
	d.Window.Env().App.Clipboard().SetContent("\tAnn\tBob\nAnn\t1\t30%\nBob\t2\t1\n")
	d.Press("Paste")
	d.Press("A shot")
	d.Type("Damage", `a.damage * TABLE("Types", a.name, b.name)`)
	d.Type("Seen in your game", "3, 4")
	d.Sees("deals Bob 1.5 on average", "4 is not possible; the nearest is 3")
}

func TestATemplateAsksBeforeItReplacesAFormula(t *testing.T) {
	d := openRules(t, `formulas = { damage = "2d6" }`)
	d.Press("Start from a template")
	d.PopUp("Tabletop")
	d.Sees("take the place of your formulas")
	if p := d.Project(); p.FormulaText("damage") != "2d6" {
		t.Errorf("the formulas are %v", p.Formulas)
	}
}

func TestATemplateBringsItsClassesOnlyToAnEmptyProject(t *testing.T) {
	d := uitest.Start(t)
	d.Menu("File", "New")
	if p := d.Project(); len(p.Classes)+len(p.Curves)+len(p.Duels)+len(p.Levels) > 0 {
		t.Fatalf("a new project is %+v", p)
	}
	d.Press("Start from a template")
	d.PopUp("Tabletop")
	d.Sees("Armour class")

	d = openRules(t, twins)
	d.Press("Start from a template")
	d.PopUp("Tabletop")
	d.Key(fyne.KeyReturn)
	if p := d.Project(); !slices.Equal(project.Names(p.Classes), []string{"Ann", "Bob"}) || !p.HasFormula("hit") {
		t.Errorf("the roster is %+v", p.Roster)
	}
	d.Press("Watch a fight, blow by blow")
	d.Sees("This time")
}
