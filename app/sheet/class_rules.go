package sheet

import (
	"maps"
	"slices"

	"ballast/app/project"
	"ballast/solver/combat"
	"ballast/solver/rules"
)

// The stats in which shots such as "1d3" keep their dice.
const (
	shotDiceKey  = "shot_dice"
	shotSidesKey = "shot_sides"
)

// ruleStats are the stats that a sheet may call for without having a column for them.
var ruleStats = []project.OwnStat{
	{Key: shotDiceKey, Label: "Dice for shots", Kind: project.WholeStat},
	{Key: shotSidesKey, Label: "Sides of those dice", Kind: project.WholeStat},
}

// addStats gives a roster the stats of the designer's own that the sheet has and it lacks, and returns their keys.
func (r classReader) addStats(roster *project.Roster) (added []string) {
	var stats []project.OwnStat
	for _, h := range slices.Sorted(slices.Values(r.kept)) {
		if !r.wasDeleted(r.Headings[h].Key) {
			stats = append(stats, statOf(r.Headings[h].Column))
		}
	}
	if r.rollsShots {
		stats = append(stats, ruleStats...)
	}
	for _, stat := range stats {
		if project.Index(roster.Stats, stat.Key) < 0 {
			roster.Stats, added = append(roster.Stats, stat), append(added, stat.Key)
		}
	}
	for i := 0; len(added) > 0 && i < len(roster.Classes); i++ {
		roster.Classes[i] = roster.Completed(roster.Classes[i])
	}
	return added
}

// wasDeleted reports whether a stat was read from the sheet before, and has since been deleted in Ballast.
func (r classReader) wasDeleted(key string) bool {
	if r.compared.discardEdits || project.Index(r.roster.Stats, key) >= 0 {
		return false
	}
	for values := range maps.Values(r.compared.baseline.Read) {
		if _, has := values[key]; has {
			return true
		}
	}
	return false
}

// withoutDeletedStats returns options that leave the column of each deleted stat unread from now on.
func (r classReader) withoutDeletedStats(o Options) Options {
	for _, i := range r.kept {
		if h := &r.Headings[i]; r.wasDeleted(h.Key) {
			o = o.With(meaningChoice(h, project.Unused))
			r.add(warning(KeptEdit, "", DiscardEdits, "%s is no longer read, as its stat was deleted in Ballast", quote(h.Title)), h.Cell.Ref)
		}
	}
	return o
}

// dropUnreadStats removes the designer's own stats that no formula names.
func dropUnreadStats(roster *project.Roster) {
	for i, stat := range slices.Backward(roster.Stats) {
		if len(roster.FormulasReading(stat.Key, rules.StatKey)) == 0 && !roster.Reads(stat.Key) {
			roster.DeleteStat(i)
		}
	}
}

// setUpRules adds the formula that each new stat calls for. A line that the designer has typed is left alone.
func (r classReader) setUpRules(roster *project.Roster, added []string) {
	setUp := func(key, line, formula, effect string) {
		heading := r.ownHeading(key)
		if key == shotDiceKey {
			heading = r.holders[shotsKey][0]
		}
		if h := r.Headings[heading]; !roster.HasFormula(line) {
			roster.SetFormula(line, formula)
			r.add(warning(RuleSetUp, h.Key, SetColumn, "%s %s, so this rule is set up: %s = %s", quote(h.Title), effect, line, formula), h.Cell.Ref)
		}
	}
	if slices.Contains(added, armourShareKey) && !roster.HasFormula(rules.Damage) {
		line, formula := armourShareRule(roster)
		setUp(armourShareKey, line, formula, "is a share that is taken off each hit")
	}
	hasMagazine := r.ownHeading(magazineKey) >= 0 && r.ownHeading(reloadKey) >= 0 && roster.HasStat(magazineKey) && roster.HasStat(reloadKey)
	if hasMagazine && (slices.Contains(added, magazineKey) || slices.Contains(added, reloadKey)) {
		setUp(reloadKey, rules.Interval, "IF(AND(a.magazine > 0, MOD(attack, a.magazine) = 0), MAX(a.reload, a.interval), a.interval)",
			"is the pause when the magazine is empty")
	}
	if r.rollsShots && slices.Contains(added, shotDiceKey) {
		setUp(shotDiceKey, rules.Shots,
			"a.shots + IF(a.shot_dice > 0, DICE(a.shot_dice, a.shot_sides) - a.shot_dice, 0)", "is rolled for each attack")
	}
}

// armourShareRule returns the line that takes a share off each hit. A damage formula would take the place
// of dice, curves, crits and flat armour; where a class has any, hit points are raised by as much instead.
func armourShareRule(roster *project.Roster) (line, formula string) {
	if slices.ContainsFunc(roster.Classes, func(c project.Class) bool { return c.Dice != "" || c.Curve != "" || c.CritChance > 0 || c.Armour != 0 }) {
		return rules.MaxHP, "a.hp / MAX(1 - a.armour_share, 1%)"
	}
	return rules.Damage, "a.damage * (1 - b.armour_share)"
}

// armourStopsMostHits reports whether the median armour, subtracted, takes all of the mean damage of a third of the classes.
func armourStopsMostHits(roster *project.Roster) bool {
	if len(roster.Classes) == 0 || roster.Rules.ArmourScale > 0 || roster.HasFormula(rules.Damage) {
		return false
	}
	armours := make([]float64, len(roster.Classes))
	for i := range roster.Classes {
		armours[i] = roster.Classes[i].Armour
	}
	slices.Sort(armours)
	stopped := 0
	for i := range roster.Classes {
		c := &roster.Classes[i]
		flat, dice, _ := combat.ParseDice(c.Dice) // They have been checked.
		damage := roll{c.Damage + flat, dice}.mean()
		stopped += oneIf(damage > 0 && damage <= armours[len(armours)/2])
	}
	return 3*stopped >= len(roster.Classes)
}

// noteKept lists the new stats, and points out those that look as if they decide fights and that no formula reads.
func (r classReader) noteKept(roster *project.Roster, added []string) {
	if r.own {
		return
	}
	var listed []int
	var unread []*Heading
	for _, i := range slices.Sorted(slices.Values(r.kept)) {
		if h := &r.Headings[i]; slices.Contains(added, h.Key) && !roster.Reads(h.Key) {
			listed, unread = append(listed, i), append(unread, h)
		}
	}
	r.listKept(listed, "no formula reads them yet")
	if len(r.roster.Classes) == 0 && r.Has(damageKey) && r.Has("armour") && armourStopsMostHits(roster) {
		damage, armour := r.heading(damageKey), r.heading("armour")
		r.add(warning(GuessedColumn, "armour", SetColumn,
			"%s is subtracted from %s, which leaves many hits with no damage; your game probably has another rule",
			quote(armour.Title), quote(damage.Title)), armour.Cell.Ref)
		unread = append(unread, damage, armour)
	}
	r.offerTemplate(unread)
}
