package defence

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/tower"
)

// knobs is what Fix it may move. First comes a knob for each stat that is free.
// Then come factors, each on one stat of all a family's tiers: a player gets
// round a change of one tier by buying another.
type knobs struct {
	all   []tower.Knob
	stats []freeStat // by knob, as far as they go
}

// freeStat is a stat that may change.
type freeStat struct {
	TurretChange // with no value after
	limits       project.Limits
	factor       int // the index of its family's knob, or -1
}

// knobsOf lists the knobs of the turrets for sale on a level.
func (l *Level) knobsOf(level tower.Level) (k knobs) {
	for _, t := range level.Turrets {
		i := l.Kind(t.Name)
		for _, field := range project.TurretFields {
			limits, value := l.Design.TurretLimits(i, field), field.Of(l.Design.Turrets[i])
			if limits.Min < limits.Max {
				k.all = append(k.all, knobOf(field, []string{t.Name}, value, limits))
				k.stats = append(k.stats, freeStat{TurretChange{Turret: t.Name, Field: field, Before: value}, limits, -1})
			}
		}
	}
	for _, family := range level.Families() {
		for _, field := range project.TurretFields {
			k.addFactor(family, field)
		}
	}
	return k
}

// factorLimits run from half to double.
var factorLimits = project.Limits{Min: 0.5, Max: 2, Step: 0.025}

// addFactor adds a knob for one stat of a family, if it is free in several tiers.
func (k *knobs) addFactor(family tower.Family, field project.Field[project.Turret]) {
	var stats []*freeStat
	var tiers []string
	for i := range k.stats {
		if stat := &k.stats[i]; stat.Field.Key == field.Key && slices.Contains(family.Tiers, stat.Turret) {
			stats, tiers = append(stats, stat), append(tiers, stat.Turret)
		}
	}
	if len(stats) < 2 {
		return
	}
	for _, stat := range stats {
		stat.factor = len(k.all)
	}
	k.all = append(k.all, knobOf(field, tiers, 1, factorLimits))
}

func knobOf(field project.Field[project.Turret], turrets []string, value float64, limits project.Limits) tower.Knob {
	knob := tower.Knob{Turrets: turrets, Value: value, Min: limits.Min, Max: limits.Max, Step: limits.Step, Strengthens: +1}
	if field.Key == "price" || field.Key == "reload" {
		knob.Strengthens = -1
	}
	return knob
}

// patch returns the changes that a value for each knob comes to. A stat that is scaled stays within its limits.
func (k *knobs) patch(values []float64) (changes TurretPatch) {
	for i, stat := range k.stats {
		change := stat.TurretChange
		change.After = values[i]
		if stat.factor >= 0 && values[stat.factor] != 1 {
			change.After = stat.limits.Snap(values[i] * values[stat.factor])
		}
		if change.After != change.Before {
			changes = append(changes, change)
		}
	}
	return changes
}
