package towers

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
)

// warnings collects what the simulator does not take as it was typed, or as it was likely meant.
type warnings []string

func (w *warnings) add(format string, args ...any) { *w = append(*w, fmt.Sprintf(format, args...)) }

func (w *warnings) distance(owner, what string, tiles float64) {
	if n, rounded := hexsim.Thousandths(tiles); rounded {
		w.add("%s: the %s of %s is rounded to %s, since the simulator counts in thousandths of a tile.", owner, what, project.Decimal(tiles), project.Decimal(float64(n)/1000))
	}
}

func unitWarnings(d project.Defence) (w warnings) {
	for _, t := range d.Turrets {
		w.tiers(d, t)
		w.distance(t.Name, "range", t.Range)
		w.distance(t.Name, "splash", t.Splash)
		if percent := math.Round(100 * t.Slow); percent != project.Tidy(100*t.Slow) {
			w.add("%s: the slow of %s is rounded to %v%%.", t.Name, project.Percent.Format(t.Slow), percent)
		}
		if t.Slow > 0 && t.SlowTime == 0 {
			w.add("%s: the slow does nothing while its slow time is 0.", t.Name)
		}
		if t.Burn > 0 && t.BurnTime == 0 {
			w.add("%s: the burn does nothing while its burn time is 0.", t.Name)
		}
	}
	for _, c := range d.Creeps {
		w.distance(c.Name, "speed", c.Speed)
		if len(d.Turrets) > 0 && !slices.ContainsFunc(d.Turrets, func(t project.Turret) bool { return canHit(t, c) }) {
			w.add("No turret can hit %s.", c.Name)
		}
	}
	return w
}

func canHit(t project.Turret, c project.Creep) bool {
	return c.Flying && t.Air || !c.Flying && t.Ground
}

// tiers points out each upgrade that is free because it is priced below the tier before it.
func (w *warnings) tiers(d project.Defence, t project.Turret) {
	for _, name := range t.UpgradesTo {
		if tier := d.Turrets[project.Index(d.Turrets, name)]; tier.Price < t.Price {
			w.add("%s is priced below %s, so the upgrade is free. A price is the total: if the upgrade costs %s, enter %s.",
				tier.Name, t.Name, project.Decimal(tier.Price), project.Decimal(t.Price+tier.Price))
		}
	}
}

func levelWarnings(l *defence.Level) []string {
	w := unitWarnings(l.Design.Defence)
	var barred []string
	for _, turret := range l.Source.Plan.Order {
		if !l.Source.Allows(turret) && !slices.Contains(barred, turret) {
			barred = append(barred, turret)
		}
	}
	if len(barred) > 0 {
		w.add("The players pass over %s in the build order, which this level does not allow.", report.List(barred))
	}
	return w
}
