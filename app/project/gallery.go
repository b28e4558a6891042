package project

import (
	"math"
	"slices"
	"strings"

	"ballast/solver/rules"
)

// GalleryEffect is a ready-made effect. It is a small design of its own: its name and notes describe
// it, its one stat says how much of it a class has, and its one class gives a usual amount.
type GalleryEffect struct{ Design }

// Stat returns the stat that says how much of the effect a class has.
func (g GalleryEffect) Stat() OwnStat { return g.Stats[0] }

// UsualAmount returns a value of the stat to start from. One that counts hit points is scaled to those of the game.
func (g GalleryEffect) UsualAmount(usualHP float64) float64 {
	example := &g.Classes[0]
	amount := example.Own[0].Number
	if g.Stat().Kind != NumberStat {
		return amount
	}
	amount *= usualHP / example.HP
	step := math.Pow10(int(math.Floor(math.Log10(amount))))
	return Tidy(step * math.Round(amount/step))
}

// IsIn reports whether a roster has the effect already.
func (g GalleryEffect) IsIn(r *Roster) bool { return Index(r.Effects, g.Effects[0].Name) >= 0 }

// AddGalleryEffect adds a ready-made effect with its stat and counters, under keys that are free. The
// classes at some rows get an amount of it. The rest have 0, locked so that Balance does not hand it to them.
func (r *Roster) AddGalleryEffect(g GalleryEffect, rows []int, amount float64) {
	added := g.Roster.clone()
	added.takeFreeKeys(r)
	r.Counters = append(r.Counters, added.Counters...)
	for _, line := range added.Formulas {
		r.wrapLine(line)
	}
	for _, effect := range added.Effects {
		effect.Name = FreeName(effect.Name, Names(r.Effects))
		at := slices.IndexFunc(r.Effects, Effect.absorbs)
		if at < 0 || effect.When != rules.OnHit {
			at = len(r.Effects)
		}
		r.Effects = slices.Insert(r.Effects, at, effect)
	}

	hadLimits, stat := r.HasLimits(), Stat(added.Stats[0].Key)
	r.AddStat(added.Stats[0])
	for i := range r.Classes {
		if c := &r.Classes[i]; slices.Contains(rows, i) {
			*r.Field(stat).Ref(c) = amount
		} else {
			c.Locked.Set(stat, true)
		}
	}
	if hadLimits {
		r.Limits.Set(stat, r.SensibleLimits(stat))
	}
}

// absorbs reports whether the effect takes something off the damage, as a shield does. It should then come after those that add to it.
func (e Effect) absorbs() bool {
	return e.When == rules.OnHit && slices.ContainsFunc(e.Set, func(statement string) bool {
		statement = strings.ReplaceAll(statement, " ", "")
		return strings.HasPrefix(statement, "damage=") && strings.Contains(statement, "damage-")
	})
}

// takeFreeKeys renames each of the roster's stats, counters and own lines whose key another roster uses.
func (r *Roster) takeFreeKeys(other *Roster) {
	for i, stat := range r.Stats {
		r.RenameStat(i, other.FreeKey(stat.Key, rules.StatKey))
	}
	for i, counter := range r.Counters {
		r.RenameCounter(i, other.FreeKey(counter.Key, rules.CounterKey))
	}
	for _, name := range r.OwnLines() {
		r.RenameFormula(r.FormulaIndex(name), other.FreeKey(name, rules.LineKey))
	}
}

// wrapLine adds a line. If the designer has typed a driving line of that name, hers takes the place of the default within it.
func (r *Roster) wrapLine(line Formula) {
	if r.HasFormula(line.Name) {
		typed := strings.TrimPrefix(strings.TrimSpace(r.FormulaText(line.Name)), "=")
		line.Text = strings.Replace(line.Text, new(Roster).FormulaText(line.Name), "("+typed+")", 1)
	}
	r.SetFormula(line.Name, line.Text)
}
