package rulespage_test

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/report/fights"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

func typeStatement(d *uitest.Designer, holding, text string) {
	box := uitest.Find(d, "statement "+holding, func(b *form.FormulaBox) bool { return b.Label == "This statement" && b.Text == holding })
	box.SetText(text)
	box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	d.Settle()
}

func TestAnEffectIsPickedFromTheGalleryAndThenEdited(t *testing.T) {
	// Ogre strikes first, and needs five blows where Hero needs five too.
	d := uitest.Open(t, `rules.order = "second"
class = [{ name = "Hero", hp = 500, damage = 100 }, { name = "Ogre", hp = 500, damage = 100 }]`)
	d.Press("Rules")
	d.Sees("Hero wins 0%")
	d.Press("Effects")
	d.Press("Pick from the gallery")
	d.Click("Regeneration")
	d.Press("Add")
	p := d.Project()
	if hero, ogre := p.Classes[0], p.Classes[1]; hero.Own[0].Number != 10 || ogre.Own[0].Number != 0 || !ogre.Locked.Of("regeneration") {
		t.Fatalf("the classes are %+v", p.Classes)
	}
	d.Sees("Hero wins 100%", "every second")

	typeStatement(d, "", "a.hp_now = a.hp_now - a.regenration")
	d.Sees("the nearest is a.regeneration")
	d.Press("Use a.regeneration")
	d.Sees("Hero wins 0%")
	typeStatement(d, "a.hp_now = a.hp_now + a.regeneration", "")
	if got := d.Project().Effects[0].Set; !slices.Equal(got, []string{"a.hp_now = a.hp_now - a.regeneration"}) {
		t.Errorf("the statements are %q", got)
	}
}

func TestThePairAndItsChartByLevelBothFollowAnEffect(t *testing.T) {
	// Ogre strikes first, and both need five blows until Hero heals.
	d := uitest.Open(t, `rules.order = "second"
variable = [{ key = "level", value = 1, range = { min = 1, max = 3 } }]
formulas.max_hp = "a.hp * level"
class = [{ name = "Hero", hp = 500, damage = 100 }, { name = "Ogre", hp = 500, damage = 100 }]`)
	d.Press("Rules")
	d.Press("Effects")
	d.Press("Pick from the gallery")
	d.Click("Regeneration")
	d.Press("Add")
	d.Sees("Hero wins 100%")
	if block := d.Chart(fights.ByVariableID).Block(); block.Caption != "" || block.Chart.Lines[0].Points[0].Y != 1 {
		t.Errorf("the chart is %+v", block)
	}
}
