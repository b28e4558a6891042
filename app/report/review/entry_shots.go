package review

import (
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

func curveEntries(d *project.Design) []entry {
	fields := []project.Field[project.Curve]{project.ParticlesField, project.ExpectedHitsField, project.ExpectedDamageField}
	return entriesOf(d.Curves, func(c *project.Curve) entry {
		summary := fmt.Sprintf("%s damage at %s of %s hits",
			project.Decimal(c.ExpectedDamage), project.Decimal(c.ExpectedHits), project.Decimal(c.Particles))
		e := entry{name: c.Name, facts: numbers(fields, c), summary: summary}
		e.add(flatness(c), flag("whole_numbers", "Whole numbers", c.Whole))
		e.add(backstage(flag("overlay", "Shown with the others", c.Overlaid), flag("all_hits", "Charts show all hits", c.AllHits))...)
		for _, f := range project.CurvePlayerFields {
			if v := f.Of(*c); v != 0 {
				e.add(backstage(number(f.Quantity, v))...)
			}
		}
		return e
	})
}

// flatness is shown as the page shows it, under the key that the file has: k, which is 1 − flatness.
func flatness(c *project.Curve) fact {
	f := number(project.Flatness, c.Flatness())
	f.key = project.KField.Key
	return f
}

// storedNumber returns what the project file holds for a number that the change shows.
func (c Change) storedNumber(shown float64) float64 {
	if c.kind != curveKind || c.Stat != project.KField.Key {
		return shown
	}
	var curve project.Curve
	curve.SetFlatness(shown)
	return curve.K
}

func duelEntries(d *project.Design) []entry {
	return entriesOf(d.Duels, func(duel *project.Duel) entry {
		e := entry{name: duel.Name, summary: report.Count(int(duel.Ticks), "tick", "ticks")}
		e.add(number(project.TicksField.Quantity, duel.Ticks), flag("volley", "Volleys", duel.Volley), flag("noisy", "Misses are heard", duel.Noisy))
		e.add(timingFacts(duel)...)
		for _, side := range project.Sides {
			e.add(within(project.SideKey(side), "Side "+side.String(), text(nameStat, "Name", duel.Sides[side].Name))...)
			facts := within(project.SideKey(side), duel.SideName(side)+"’s", duellistFacts(&duel.Sides[side])...)
			for i := range facts {
				facts[i].named = true
			}
			e.add(facts...)
		}
		return e
	})
}

// timingFacts gives a duel's length, its player and its enemies, as far as it has them.
func timingFacts(d *project.Duel) (facts []fact) {
	if d.Seconds > 0 {
		facts = append(facts, number(project.SecondsField.Quantity, d.Seconds))
	}
	if d.HasPlayer() {
		player := append(numbers(project.PlayerFields, &d.Player), text("side", "Side", d.SideName(d.Player.Side)))
		facts = append(facts, backstage(within("player", "Model player:", player...)...)...)
	}
	for _, enemy := range d.Enemies {
		wins := number(project.PlayerWinsField.Quantity, enemy.PlayerWins)
		facts = append(facts, within("enemy."+enemy.Name, "Against "+enemy.Name+",", wins)...)
	}
	return facts
}

func duellistFacts(s *project.Duellist) []fact {
	facts := append([]fact{text("shape", "Accuracy curve", strings.ToLower(project.Shapes[s.Shape].Label))}, numbers(s.Fields(), s)...)
	switch s.Shape {
	case project.FormulaShape:
		facts = append(facts, text("accuracy", "Accuracy", s.Formula))
	case project.PointsShape:
		facts = append(facts, text("join", "Points joined by", lowered(project.Joins[s.Join].Label)))
		for i, p := range s.Points {
			reading := project.Percent.Format(p.Accuracy) + " at " + project.Percent.Format(p.Time) + " of the time"
			point := text(fmt.Sprint("points.", i), fmt.Sprint("Point ", i+1), reading)
			point.gist = "the accuracy curve has changed"
			facts = append(facts, point)
		}
	}
	return facts
}
