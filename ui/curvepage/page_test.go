package curvepage_test

import (
	"math"
	"testing"

	"ballast/app/project"
	"ballast/app/report/curves"
	"ballast/assets"
	"ballast/ui/uitest"
	"ballast/ui/view"
)

func TestADragIsOneStepOfUndo(t *testing.T) {
	d := uitest.OpenExample(t, assets.CurveExample)
	d.Sees("A player hit 20% more often takes 4% more damage, not 20%", "give or take 2.17")
	d.Drag(project.Flatness, 0.3, 0.1, 0)
	if k := d.Project().Curves[0].K; k != 1 {
		t.Errorf("with no flatness k is %v", k)
	}
	d.Press("Undo")
	d.Sees("give or take 2.17")
}

func TestAFallingCurveIsCured(t *testing.T) {
	d := uitest.OpenExample(t, assets.CurveExample)
	d.Type("Flatness", "75")
	d.Sees("One more hit can deal less")
	d.Press("Stop it falling")
	if zones := d.Chart(curves.DamageID).Block().Chart.Zones; len(zones) > 0 {
		t.Errorf("%v is still marked", zones)
	}
}

func TestAWantedMeanSetsTheExpectedDamage(t *testing.T) {
	d := uitest.OpenExample(t, assets.CurveExample)
	d.Type("Expected hits", "3")
	d.Type("Average damage", "30")
	// The reference has a mean of 28.5453768012 for an expected damage of 30.
	if got, want := d.Project().Curves[0].ExpectedDamage, 30*30/28.5453768012; math.Abs(got-want) > 1e-4 {
		t.Errorf("the expected damage is %v, not %v", got, want)
	}
	d.Sees("A typical player takes 30 on average")
}

func TestHitsStayUnderParticles(t *testing.T) {
	d := uitest.OpenExample(t, assets.CurveExample)
	d.Drag(project.ParticlesField.Quantity, 0)
	d.Drag(project.ExpectedHitsField.Quantity, 1)
	if c := d.Project().Curves[0]; c.Particles != 11 || c.ExpectedHits != 10.5 {
		t.Errorf("the sliders reach %v hits of %v", c.ExpectedHits, c.Particles)
	}
	d.Type("Particles", "8")
	d.Sees("Expected hits must be fewer than the particles", "expects 10.5 hits of 8 particles", "Damage for each number of hits")
}

func TestOverlayAndWholeTable(t *testing.T) {
	d := uitest.Open(t, curveAndClass+"[[curve]]\nname = \"Ice\"\nparticles = 30\nexpected_hits = 9\nexpected_damage = 9\noverlay = true\n")
	d.Press("Damage curve")
	if lines := d.Chart(curves.DamageID).Block().Chart.Lines; len(lines) != 3 {
		t.Errorf("there are %d lines", len(lines))
	}
	d.Tick("Whole numbers in the lookup table")
	d.Press("Lookup table")
	if got := uitest.All[*view.Grid](d)[0].Table().Rows[1][1].Number; got != 26 {
		t.Errorf("one hit deals %v, not 26.103 rounded", got)
	}
}

const curveAndClass = `
[[class]]
name = "Mage"
hp = 100
curve = "Fire"
[[curve]]
name = "Fire"
particles = 20
expected_hits = 10
expected_damage = 50
`

func TestAClassFollowsItsCurve(t *testing.T) {
	d := uitest.Open(t, curveAndClass)
	d.Press("Damage curve")
	d.Sees("This curve gives the damage of Mage")
	d.Type("The name", "Flame")
	if got := d.Project().Classes[0].Curve; got != "Flame" {
		t.Errorf("the class uses %q", got)
	}
	d.Press("Delete this curve")
	if mage := d.Project().Classes[0]; mage.Curve != "" || mage.Damage != 50 {
		t.Errorf("the class is left as %+v", mage)
	}
	d.Sees("plain damage is now dealt by Mage", "Make dodging matter less")
	d.Press("Add a curve")
	d.Sees("A typical player takes 50 on average")
}

func TestABulletHellBossFromAnEmptyProject(t *testing.T) {
	d := uitest.Open(t, "")
	d.Press("Damage curve")
	d.Press("Add a curve")
	d.Type("Particles", "400")
	d.Type("Expected hits", "4")
	hitsShown := func() float64 { return d.Chart(curves.DamageID).Block().Chart.X.Max }
	if hitsShown() > 20 {
		t.Errorf("the axis runs to %v hits", hitsShown())
	}
	d.Tick("Show all hits")
	if hitsShown() != 400 {
		t.Errorf("with all hits the axis runs to %v", hitsShown())
	}
	// Any hit kills, so the chances are those of none: (1 − hits/400)^400.
	d.Type("Player’s hit points", "1")
	d.Type("Volleys to survive", "1")
	d.Type("Expert’s hits", "1")
	d.Sees("Survives 1 volley: expert 36.7%, typical 1.8%, novice 0.2%")
}
