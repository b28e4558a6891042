package sheet

import (
	"slices"

	"ballast/app/project"
)

func (s *Source) importClasses(im *Import, request Request) {
	d := &im.Design
	defer underSheetKeys(&d.Roster)(&d.Roster)
	if request.Mode == Replace {
		dropUnreadStats(&d.Roster)
	}
	var templateNotes Notes
	if request.Template != "" {
		templateNotes = s.useTemplate(request, d)
	}
	r := s.classReader(request.Reading, *d, im.compared)
	r.Notes = append(r.Notes, templateNotes...)
	im.request.Reading = r.withoutDeletedStats(im.request.Reading)
	hasRow := map[string]bool{}
	for _, m := range r.match(d.Classes) {
		if m.class >= 0 {
			hasRow[d.Classes[m.class].Name] = true
		}
	}
	im.Known, im.Lacking = len(hasRow), len(d.Classes)-len(hasRow)
	var removed []Change
	var encounters []project.Encounter
	if request.Mode == Replace {
		encounters = cloneRoster(d.Roster).Encounters
		clear(hasRow)
		d.Bonuses = d.TowerBonuses()
	}
	if request.Mode != Keep {
		removed = keepClasses(&d.Roster, hasRow)
	}
	before := d.Roster
	read := r.mergeInto(*d)
	im.Found, im.Table, d.Roster, im.Changes = &read.Found, read.Table, read.Roster, slices.Concat(read.Changes, removed)
	if len(encounters) > 0 {
		d.Encounters = encounters // No sheet has them, so they go on with the classes that have come back.
		d.ForgetAbsent()
	}
	im.suitLimits(r, before)
	if len(before.Classes) == 0 && len(d.Classes) > 1 && !r.own {
		im.adviseOnRules()
	}
}

// adviseOnRules tells of what a first sheet cannot say, and its odds depend on.
func (im *Import) adviseOnRules() {
	d := &im.Design
	if d.Luckless() {
		im.remark(Filled, "no class misses, crits or rolls dice, so each fight always ends the same way; set targets for HP left, not for win chances")
	}
	if d.Rules.ArmourScale == 0 && !d.HasFormula(project.DamageLine) && slices.ContainsFunc(d.Classes,
		func(c project.Class) bool { return c.Armour != 0 }) {
		im.remark(GuessedColumn, "armour is taken off each shot; if it divides damage in your game, set the armour scale in the rules")
	}
}

// keepClasses removes all but the named classes, with their bonuses, targets and troops.
// If none is left, the limits that were set for them go too.
func keepClasses(roster *project.Roster, kept map[string]bool) (removed []Change) {
	gone := func(name string) bool { return name != "" && !kept[name] }
	for _, c := range roster.Classes {
		if gone(c.Name) {
			removed = append(removed, Change{Row: c.Name, Removed: true})
		}
	}
	if len(removed) > 0 && len(kept) == 0 {
		roster.Limits, roster.Near = project.ByStat[project.Limits]{}, project.ByStat[bool]{}
	}
	roster.Classes = slices.DeleteFunc(roster.Classes, func(c project.Class) bool { return gone(c.Name) })
	roster.Bonuses = slices.DeleteFunc(roster.Bonuses, func(b project.Bonus) bool { return gone(b.Attacker) || gone(b.Defender) })
	roster.ForgetAbsent()
	return removed
}

// suitLimits leaves the solver room around the new classes, which follow those of before.
func (im *Import) suitLimits(r classReader, before project.Roster) {
	roster := &im.Design.Roster
	switch fresh := len(before.Classes) == 0 && !before.HasLimits(); {
	case len(roster.Classes) == 0:
	case fresh && roster.HasLimits():
		roster.Rules.Change = project.Relative
		shareLimits(roster)
	case fresh:
		roster.Rules.Change = project.Relative
		// A stat that the sheet has no cell for gets none, so that every answer can be written back.
		for _, stat := range roster.NumberStats() {
			hasCells := r.Has(string(stat)) && r.heading(string(stat)).Key != hitRollKey ||
				r.ownHeading(string(stat)) >= 0 || stat == project.Damage && r.givesDice
			// A stat of the designer's own counts from the day that a formula reads it.
			isAmount := slices.Contains(roster.MainStats(), stat) || !stat.IsBuiltIn()
			if hasCells && isAmount && (stat.IsPlain() || !roster.IsSwitch(stat)) {
				roster.Free(stat)
			}
		}
	default:
		im.noteStrays(before)
	}
}

// shareLimits gives the roster the limits that all its classes have alike.
func shareLimits(roster *project.Roster) {
	for stat, l := range roster.Classes[0].Limits.All() {
		if !slices.ContainsFunc(roster.Classes, func(c project.Class) bool { return c.Limits.Of(stat) != l }) {
			roster.Limits.Set(stat, l)
			for i := range roster.Classes {
				roster.Classes[i].Limits.Set(stat, project.Limits{})
			}
		}
	}
}

// noteStrays lists the classes that the sheet has put outside their limits, which then follow them.
func (im *Import) noteStrays(before project.Roster) {
	roster := &im.Design.Roster
	var outside []string
	fields := roster.Fields()
	for i := range roster.Classes {
		c := &roster.Classes[i]
		for _, f := range fields {
			changed := i >= len(before.Classes) || *f.Ref(&before.Classes[i]) != *f.Ref(c)
			if changed && roster.HasLeftLimits(c, project.Stat(f.Key)) {
				outside = append(outside, c.Name)
			}
		}
	}
	if len(outside) > 0 {
		im.remark(OutOfRange, "outside their limits, which follow them: %s", quoteAll(slices.Compact(outside)))
	}
}
