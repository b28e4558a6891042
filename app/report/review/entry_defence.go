package review

import (
	"cmp"
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
)

func turretEntries(d *project.Design) []entry {
	return entriesOf(d.Turrets, func(t *project.Turret) entry {
		e := entry{
			name: t.Name, facts: numbers(project.TurretFields, t),
			summary: fmt.Sprintf("%s damage every %s for %s coins", project.Decimal(t.Damage), project.Seconds.Format(t.Reload), project.Decimal(t.Price)),
		}
		e.add(text("hits", "Hits", report.List(t.Hits())), text("targeting", "Targeting", project.Targetings[t.Targeting].Key),
			text("attack_type", "Attack type", t.AttackType), text("upgrades_to", "Upgrade", report.List(t.UpgradesTo)))
		e.add(backstage(text("locked", "Locked", strings.Join(t.LockedKeys(), ", ")))...)
		e.add(statLimits(project.TurretFields, t.Limits)...)
		return e
	})
}

func creepEntries(d *project.Design) []entry {
	return entriesOf(d.Creeps, func(c *project.Creep) entry {
		summary := "speed " + project.Decimal(c.Speed)
		if c.HP > 0 { // See settleWaves.
			summary = project.Decimal(c.HP) + " HP at " + summary
		}
		e := entry{name: c.Name, summary: summary, facts: numbers(project.CreepFields, c)}
		e.add(flag("flying", "Flying", c.Flying), text("armour_type", "Armour type", c.ArmourType),
			text("splits_into", "Splits into", report.List(c.SplitsInto)))
		return e
	})
}

func levelEntries(d *project.Design) []entry {
	return entriesOf(d.Levels, func(l *project.Level) entry {
		e := entry{name: l.Name, summary: report.Count(len(l.Waves), "wave", "waves"), facts: numbers(project.LevelFields, l)}
		e.add(onMap(text("entrance", "Entrance", tileName(l.Entrance))), onMap(text("base", "Base", tileName(l.Base))))
		e.add(onMap(text("grid", "Tiles", project.Grids[l.Grid].Key)), text("turrets", "Turrets allowed", cmp.Or(report.List(l.Turrets), "all")))
		for i, road := range l.Paths {
			e.add(onMap(text(fmt.Sprint("paths.", i), fmt.Sprint("Road ", i+1), roadName(road))))
		}
		for _, at := range l.Plots {
			e.add(onMap(text(fmt.Sprintf("plots.%d.%d", at.Column, at.Row), "Plot at "+tileName(at), "plot")))
		}
		e.add(within("easy", "Easy:", numbers(project.MultipliersFields, &l.Easy)...)...)
		e.add(within("hard", "Hard:", numbers(project.MultipliersFields, &l.Hard)...)...)
		for _, at := range l.Walls {
			e.add(onMap(text(fmt.Sprintf("walls.%d.%d", at.Column, at.Row), "Wall at "+tileName(at), "wall")))
		}
		for _, t := range l.Towers {
			e.add(onMap(text(fmt.Sprintf("towers.%d.%d", t.At.Column, t.At.Row), "Tower at "+tileName(t.At), t.Turret)))
		}
		e.add(backstage(within("plan", "Planner:", planFacts(&l.Plan)...)...)...)
		e.add(backstage(within("sums", "Quick sums:", numbers(project.SumFields, &l.Sums)...)...)...)
		return e
	})
}

func tileName(at hexsim.Tile) string { return fmt.Sprintf("[%d, %d]", at.Column, at.Row) }

func roadName(road hexsim.Road) string {
	waypoints := make([]string, len(road))
	for i, at := range road {
		waypoints[i] = tileName(at)
	}
	return strings.Join(waypoints, " ")
}

func onMap(f fact) fact {
	f.gist = "the map has changed"
	return f
}

func planFacts(p *project.Plan) []fact {
	facts := append(numbers(project.PlanFields, p),
		text("creep", "Creep", p.Creep), text("order", "Build order", strings.Join(p.Order, ", ")),
		text("adjust", "Adjusts", project.Levers[p.Lever].Key),
		flag("keep_budget", "Keep to the budget", !p.NoBudget),
		flag("keep_groups", "Keep the groups", p.KeepGroups), flag("keep_towers", "Keep the towers", p.KeepTowers))
	for _, k := range p.Difficulty {
		facts = append(facts, fact{
			key:   fmt.Sprint("difficulty.", k.Wave),
			label: fmt.Sprint("Difficulty of wave ", k.Wave),
			value: report.Number(k.Share, project.Percent),
		})
	}
	return facts
}

// waveOf stands between the name of a level and the number of one of its waves.
const waveOf = ", wave "

func waveEntries(d *project.Design) (entries []entry) {
	for _, l := range d.Levels {
		for w, wave := range l.Waves {
			e := entry{name: fmt.Sprint(l.Name, waveOf, w+1), summary: report.Count(wave.Count(), "creep", "creeps")}
			for g := range wave.Groups {
				label := ""
				if len(wave.Groups) > 1 || g > 0 {
					label = fmt.Sprint("Group ", g+1)
				}
				e.add(within(fmt.Sprint("groups.", g), label, groupFacts(d, &wave.Groups[g])...)...)
			}
			e.add(number(project.BonusField.Quantity, wave.Bonus))
			e.add(backstage(flag("pinned", "Pinned", wave.Pinned))...)
			entries = append(entries, e)
		}
	}
	return entries
}

func groupFacts(d *project.Design, g *project.Group) []fact {
	facts := append([]fact{text("creep", "Creep", g.Creep)}, numbers(project.GroupFields, g)...)
	for i := range facts {
		if key := facts[i].key; key == "hp" && g.HP == 0 || key == "bounty" && d.BountyOf(*g) != g.Bounty {
			facts[i].value = report.Text("the creep’s own")
		}
	}
	return append(facts, text("path", "Road", fmt.Sprint(g.Path+1)))
}

func (c Change) isToWaveOf(level string) bool {
	return c.kind == waveKind && c.Stat != orderStat && c.Name[:strings.LastIndex(c.Name, waveOf)] == level
}
