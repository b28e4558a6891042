package classpage_test

import (
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// hunt takes Hero ten attacks. Eight need 13 damage, or an Ogre of 80 hit points, which is the smaller ratio.
const hunt = `
rules.change = "relative"
limits = { hp = { min = 60, max = 200, step = 20 }, damage = "near" }
class = [{ name = "Hero", hp = 100, damage = 10, tags = ["Heroes"] }, { name = "Ogre", hp = 100, damage = 10, locked = ["damage"] }]
target = [{ group = "Heroes", against = "Ogre", attacks = { max = 8 } }]
`

func TestAChangeIsUntickedLockedAndSearchedAround(t *testing.T) {
	d := uitest.Open(t, hunt)
	d.Sees("Heroes kill Ogre", "at most 8 attacks", "2 attacks over")
	d.Press("Balance")
	d.Sees("1 change meets every target", "Ogre\nHit points", "100 → 80", "-20%")
	if note := d.Chart(classes.HeatMapID).Block().Chart.Heat.Cells[0][1].Note; !strings.HasPrefix(note, "was ") {
		t.Errorf("the grid says %q of today", note)
	}
	uitest.Find(d, "tick", func(tick *form.Tick) bool { return strings.Contains(tick.Help, "Ogre’s hit points") }).SetChecked(false)
	d.Settle()
	d.Sees("Today’s roster meets 0 of 1 target", "2 attacks over")
	d.Press("Lock it and search again")
	d.Sees("Hero\nDamage", "10 → 13")
	if d.Project().Classes[0].Damage != 10 {
		t.Fatal("the damage changed before Apply")
	}
	d.Press("Apply 1 change")
	if c := d.Project().Classes; c[0].Damage != 13 || c[1].HP != 100 || !c[1].Locked.Of(project.HP) {
		t.Errorf("the classes are %+v", c)
	}
}

func TestProposalsAreKeptAsOptionsWithoutBeingApplied(t *testing.T) {
	d := uitest.Open(t, hunt)
	d.Press("Balance")
	d.Press("Keep as option")
	d.Press("Buffs only")
	d.Press("Keep as option")

	p := d.Project()
	decided := p.Review
	decided.Options = nil
	baseline, _ := decided.DefaultBaseline(p.Design)
	states := []project.Design{p.Design, baseline.Design()}
	for _, name := range p.Review.Options {
		states = append(states, p.Review.Snapshots[project.Index(p.Review.Snapshots, name)].Design())
	}
	var got [][2]float64
	for _, state := range states {
		got = append(got, [2]float64{state.Classes[0].Damage, state.Classes[1].HP})
	}
	if want := [][2]float64{{10, 100}, {10, 100}, {10, 80}, {13, 100}}; !slices.Equal(got, want) {
		t.Errorf("the game, its baseline and the options have the damage and hit points %v, want %v", got, want)
	}
}

func TestAnAlternativeIsNotCalledTheSmallest(t *testing.T) {
	d := uitest.Open(t, hunt)
	d.Press("Balance")
	d.Sees("no smaller change")
	d.Press("Next")
	if text := d.Text(); strings.Contains(text, "no smaller change") {
		t.Errorf("the second proposal reads:\n%s", text)
	}
}

func TestAChipSearchesAgain(t *testing.T) {
	d := uitest.Open(t, hunt)
	d.Press("Balance")
	d.Press("Buffs only")
	d.Sees("Hero\nDamage", "10 → 13")
}

func TestABandIsSetInTheTargetsDialog(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Click("Ann beats Bob")
	d.Choose("(each class)")
	d.Choose("Between two values")
	d.Type("At least", "40")
	d.Type("At most", "70")
	d.Press("Done")
	d.Sees("Each class beats Bob", "40% to 70%")
}

func TestFairCostsAreTriedAndApplied(t *testing.T) {
	d := uitest.Open(t, `class = [{ name = "Giant", hp = 200, damage = 20, cost = 150 }, { name = "Levy", hp = 100, damage = 10, cost = 100 }]`)
	d.Press("Value for cost")
	d.Sees("Giant gives 33% more for the money", "model")
	d.Press("Try these costs")
	d.Press("Apply 2 changes")
	d.Sees("Every class is even for its cost")
}
