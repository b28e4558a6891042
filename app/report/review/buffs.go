package review

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// The groups of the patch notes. What is neither made stronger nor weaker, such as a
// level or a rule, follows under the heading of its kind.
const (
	buffs       = "Buffs"
	nerfs       = "Nerfs"
	adjustments = "Adjustments"
	additions   = "New"
	removals    = "Removed"
)

var groupOrder = []string{buffs, nerfs, adjustments, additions, removals}

// moreIsStronger says, for each kind of row that can be buffed and each stat whose
// meaning Ballast knows, whether a higher value makes the row stronger.
var moreIsStronger = map[*kind]map[string]bool{
	classKind: {
		"hp": true, "damage": true, "accuracy": true, "crit_chance": true, "crit_multiplier": true,
		"armour": true, "evasion": true, "shots": true, "interval": false, "delay": false, "cost": false,
	},
	bonusKind:  {"multiplier": true},
	curveKind:  {"expected_damage": true},
	turretKind: {"damage": true, "range": true, "splash": true, "slow": true, "slow_time": true, "price": false, "reload": false},
	creepKind:  {"hp": true, "speed": true, "armour": true, "lives": true},
}

// groupOf sorts the changes to one row into a group of the patch notes.
func (e effects) groupOf(ctx context.Context, k *kind, name string, changes []Change) string {
	stats, canBeBuffed := moreIsStronger[k]
	var stronger, weaker, unknown, retyped bool
	for _, c := range changes {
		more, known := stats[c.Stat]
		switch {
		case c.Stat == presentStat && c.After.Text == "":
			return removals
		case c.Stat == presentStat:
			return additions
		case c.Stat == nameStat:
		case !known || !c.Before.IsNumber || !c.After.IsNumber:
			unknown = true
			retyped = retyped || c.Stat == "attack_type" || c.Stat == "armour_type"
		case more == (c.After.Number > c.Before.Number):
			stronger = true
		default:
			weaker = true
		}
	}
	if !canBeBuffed {
		return k.heading
	}
	if stronger && weaker || retyped {
		return adjustments
	}
	if k == classKind {
		// The fights have the last word, since a game's own formulas may turn any stat round.
		if group := e.groupByFights(ctx, name); group != "" {
			return group
		}
	}
	switch {
	case stronger && !unknown:
		return buffs
	case weaker && !unknown:
		return nerfs
	}
	return adjustments
}

// groupByFights is empty if no fight of the class moves.
func (e effects) groupByFights(ctx context.Context, class string) string {
	r := e.rosters
	if !slices.Contains(r.shared, class) {
		return ""
	}
	gains, loses := r.after.Trend(ctx, r.after.index[class], *r.before.Class(r.before.index[class]))
	switch {
	case gains && loses:
		return adjustments
	case gains:
		return buffs
	case loses:
		return nerfs
	}
	return ""
}

// consequence is a sentence, without its full stop, about what a change does in play.
type consequence struct {
	text string
	// helps says that it is good news for the row that was changed.
	helps bool
	// weight is larger the more players will notice it.
	weight int
}

// The weights of consequences. Counts of hits weigh the number of opponents that they hold for, on top.
const (
	favouriteWeight = 1
	hitsWeight      = 2
	immunityWeight  = math.MaxInt
)

// plainest returns the weightiest consequence that fits the group, or nothing. A buffed class may
// still fare worse against another that was buffed more, but that is news about the other one.
func plainest(all []consequence, group string) string {
	all = slices.DeleteFunc(all, func(c consequence) bool { return group == buffs && !c.helps || group == nerfs && c.helps })
	if len(all) == 0 {
		return ""
	}
	return slices.MaxFunc(all, func(a, b consequence) int { return cmp.Compare(a.weight, b.weight) }).text
}
