package sheet

import (
	"math"
	"slices"

	"ballast/app/project"
)

func (s *Source) importClasses(im *Import, request Request) {
	d := &im.Design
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
	if request.Mode == Replace {
		clear(hasRow)
		d.Bonuses = nil
	}
	if request.Mode != Keep {
		removed = keepClasses(&d.Roster, hasRow)
	}
	before := d.Roster
	read := r.mergeInto(*d)
	im.Found, im.Table, d.Roster, im.Changes = &read.Found, read.Table, read.Roster, slices.Concat(read.Changes, removed)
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
	if d.Rules.ArmourScale == 0 && !d.HasFormula(project.DamageLine) && slices.ContainsFunc(d.Classes, func(c project.Class) bool { return c.Armour != 0 }) {
		im.remark(GuessedColumn, "armour is taken off each shot; if it divides damage in your game, set the armour scale in the rules")
	}
}

// keepClasses removes all but the named classes, with their bonuses and targets.
// If none is left, the limits that were set for them go too.
func keepClasses(roster *project.Roster, kept map[string]bool) (removed []Change) {
	gone := func(name string) bool { return name != "" && !kept[name] }
	for _, c := range roster.Classes {
		if gone(c.Name) {
			removed = append(removed, Change{Row: c.Name, Removed: true})
		}
	}
	if len(removed) > 0 && len(kept) == 0 {
		roster.Limits = project.ByStat[project.Limits]{}
	}
	roster.Classes = slices.DeleteFunc(roster.Classes, func(c project.Class) bool { return gone(c.Name) })
	roster.Bonuses = slices.DeleteFunc(roster.Bonuses, func(b project.Bonus) bool { return gone(b.Attacker) || gone(b.Defender) })
	roster.Targets = slices.DeleteFunc(roster.Targets, func(t project.Target) bool { return gone(t.Class) || gone(t.Against) })
	return removed
}

// suitLimits leaves the solver room around the new classes, which follow those of before.
func (im *Import) suitLimits(r classReader, before project.Roster) {
	roster := &im.Design.Roster
	switch fresh := len(before.Classes) == 0 && !before.HasLimits(); {
	case len(roster.Classes) == 0:
	case fresh && roster.HasLimits():
		shareLimits(roster)
	case fresh:
		// A stat that the sheet has no cell for gets none, so that every answer can be written back.
		for _, stat := range project.PlainStats {
			hasCells := r.Has(string(stat)) && r.heading(string(stat)).Key != hitRollKey || stat == project.Damage && r.givesDice
			if hasCells && roster.Reads(string(stat)) {
				roster.Limits.Set(stat, limitsAround(roster.Classes, stat))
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

// roundSteps are the steps that a designer would choose, the largest first.
var roundSteps = []float64{1000, 500, 100, 50, 10, 5, 1, 0.5, 0.1, 0.05, 0.01}

// limitsAround runs from half the classes' least value to one and a half times
// their most, in the largest step that is fine enough and that their values keep to.
func limitsAround(classes []project.Class, stat project.Stat) project.Limits {
	f := project.BuiltIn(stat)
	values := make([]float64, len(classes))
	for i := range classes {
		values[i] = *f.Ref(&classes[i])
	}
	slices.Sort(values)
	least, median, most := values[0], values[len(values)/2], values[len(values)-1]
	if stat == project.Accuracy || most <= 0 {
		return f.Holding((&project.Roster{Classes: classes}).SensibleLimits(stat), least)
	}
	const fineness = 20 // steps up to the median, at least
	step := roundSteps[len(roundSteps)-1]
	for _, round := range roundSteps {
		off := 0
		for _, v := range values {
			if steps := project.Tidy(v / round); steps != math.Trunc(steps) {
				off++
			}
		}
		if round <= max(1, median/fineness) && 10*off <= len(values) || round <= median/(10*fineness) {
			step = round
			break
		}
	}
	l := project.Limits{Min: project.Tidy(max(step, step*math.Floor(least/2/step))), Max: min(f.Max, project.Tidy(step*math.Ceil(most*1.5/step))), Step: step}
	return f.Holding(l, least)
}
