package review

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/rules"
)

// asPlayed returns copies of the two designs without what players cannot meet, and the
// changes between them. Like [Pair.Before], before has the later names.
func (p *Pair) asPlayed() (before, after project.Design, changes []Change) {
	shown := project.Disclosure{OutOfPlay: p.NotesOutOfPlay}
	before, after = p.unaligned.Disclosed(shown), p.After.Design.Disclosed(shown)
	dropUnsentCreeps(&before.Defence, &after.Defence)
	for _, d := range []*project.Design{&before, &after} {
		dropIdleBonuses(d)
		for i := range d.Levels {
			if level := &d.Levels[i]; !level.Plan.KeepTowers {
				level.Towers = nil // They are only the designer's trial.
			}
		}
	}
	before, renames := align(before, after)
	settleWaves(&before.Defence, &after.Defence)
	settleIdleStats(&before, &after)
	return before, after, differences(before, after, renames)
}

// groupsOf lists the groups of every wave of every level.
func groupsOf(d *project.Defence) (groups []*project.Group) {
	for _, level := range d.Levels {
		for _, wave := range level.Waves {
			for i := range wave.Groups {
				groups = append(groups, &wave.Groups[i])
			}
		}
	}
	return groups
}

// dropUnsentCreeps removes the creeps that no wave sends, even by splitting. A design without waves
// does not say which those are, so it goes by the other design or keeps them all.
func dropUnsentCreeps(before, after *project.Defence) {
	was, now := groupsOf(before), groupsOf(after)
	if len(now) == 0 {
		return
	}
	if len(was) == 0 {
		was = now
	}
	keepSent := func(d *project.Defence, groups []*project.Group) {
		sent := map[string]bool{}
		var send func(creep string)
		send = func(creep string) {
			if i := project.Index(d.Creeps, creep); i >= 0 && !sent[creep] {
				sent[creep] = true
				for _, child := range d.Creeps[i].SplitsInto {
					send(child)
				}
			}
		}
		for _, g := range groups {
			send(g.Creep)
		}
		d.Creeps = slices.DeleteFunc(d.Creeps, func(c project.Creep) bool { return !sent[c.Name] })
	}
	keepSent(before, was)
	keepSent(after, now)
}

// dropIdleBonuses removes the bonuses that multiply by 1, or that nothing deals or takes.
func dropIdleBonuses(r *project.Design) {
	r.Bonuses = slices.DeleteFunc(r.Bonuses, func(b project.Bonus) bool {
		dealt := slices.ContainsFunc(r.Classes, func(c project.Class) bool { return b.DealtBy(&c) })
		taken := slices.ContainsFunc(r.Classes, func(c project.Class) bool { return b.TakenBy(&c) })
		return b.Multiplier == 1 || (!dealt || !taken) && !r.DealsAndTakes(b)
	})
}

// settleWaves leaves a difference in hit points only where players meet one. A creep
// whose own hit points every wave overrides is left with 0.
func settleWaves(before, after *project.Defence) {
	forBoth(before.Levels, after.Levels, func(was, now *project.Level) {
		for w := range min(len(was.Waves), len(now.Waves)) {
			for g := range min(len(was.Waves[w].Groups), len(now.Waves[w].Groups)) {
				old, group := &was.Waves[w].Groups[g], &now.Waves[w].Groups[g]
				if old.HP != 0 || group.HP != 0 {
					old.HP, group.HP = before.HPOf(*old), after.HPOf(*group)
				}
				if group.Count == 1 {
					old.Gap = group.Gap
				}
			}
		}
	})
	for _, d := range []*project.Defence{before, after} {
		groups := groupsOf(d)
		for i := range d.Creeps {
			creep := &d.Creeps[i]
			usesOwnHP := func(g *project.Group) bool { return g.Creep == creep.Name && g.HP == 0 }
			leavesIt := func(c project.Creep) bool { return slices.Contains(c.SplitsInto, creep.Name) }
			if len(groups) > 0 && !slices.ContainsFunc(groups, usesOwnHP) && !slices.ContainsFunc(d.Creeps, leavesIt) {
				creep.HP = 0
			}
		}
	}
	forBoth(before.Creeps, after.Creeps, func(was, now *project.Creep) {
		if was.HP == 0 || now.HP == 0 {
			was.HP = now.HP
		}
	})
}

// settleIdleStats takes back each change to a stat that another stat switches off.
// A stat that a formula reads is never switched off.
func settleIdleStats(before, after *project.Design) {
	isBuiltInOnly := func(stat project.Stat) bool { return len(after.FormulasReading(string(stat), rules.StatKey)) == 0 }
	builtInCrits, builtInDamage := isBuiltInOnly(project.CritMultiplier), isBuiltInOnly(project.Damage)
	forBoth(before.Classes, after.Classes, func(was, now *project.Class) {
		if builtInCrits && now.CritChance == 0 {
			was.CritMultiplier = now.CritMultiplier
		}
		if builtInDamage && now.Curve != "" {
			was.Damage, was.Dice = now.Damage, now.Dice
		}
	})
	forBoth(before.Turrets, after.Turrets, func(was, now *project.Turret) {
		if was.Slow*was.SlowTime == 0 && now.Slow*now.SlowTime == 0 {
			was.Slow, was.SlowTime = now.Slow, now.SlowTime
		}
		if was.Burn*was.BurnTime == 0 && now.Burn*now.BurnTime == 0 {
			was.Burn, was.BurnTime = now.Burn, now.BurnTime
		}
	})
	forBoth(before.Creeps, after.Creeps, func(was, now *project.Creep) {
		if now.Heal == 0 {
			was.HealRange, was.HealReload = now.HealRange, now.HealReload
		}
		if len(now.SplitsInto) == 0 {
			was.SplitCount = now.SplitCount
		}
	})
	if !slices.ContainsFunc(after.Classes, func(c project.Class) bool { return c.Armour != 0 }) {
		before.Rules.ArmourScale = after.Rules.ArmourScale
	}
}

// forBoth visits each row that is in both lists.
func forBoth[T project.Named](before, after []T, visit func(was, now *T)) {
	index := places(project.Names(before))
	for i := range after {
		if k, ok := index[after[i].RowName()]; ok {
			visit(&before[k], &after[i])
		}
	}
}
