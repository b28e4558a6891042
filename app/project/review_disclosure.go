package project

import (
	"regexp"
	"slices"

	"ballast/solver/rules"
)

// Disclosure says which private parts of a design other people may see, in a
// hand-out, on a slide or in the patch notes. The zero value shows them none.
type Disclosure struct {
	// Notes are the designer's own remarks, with the stats that hold more of them: see [Roster.IsRemark].
	Notes bool
	// OutOfPlay is the classes that are not in play, with all that belongs to them alone.
	OutOfPlay bool
}

// Disclosed returns a copy of the design without what is to stay private. Every
// result for the classes in play is the same as in d. Since a report on the copy
// never sees the rest, no table, chart or sentence can give it away.
func (d Design) Disclosed(shown Disclosure) Design {
	d = d.Clone()
	if !shown.Notes {
		d.Notes = ""
		for i := range d.Classes {
			d.Classes[i].Notes = ""
		}
		for i, stat := range slices.Backward(d.Stats) {
			if d.IsRemark(stat) {
				d.DeleteStat(i)
			}
		}
	}
	if !shown.OutOfPlay {
		d.deleteBenched()
	}
	return d
}

// remarkWord finds a word for remarks, in the languages that sheets are read in.
var remarkWord = regexp.MustCompile(`(?i)(^|\PL)(notes?|notas?|notiz\pL*|to.?do|fixme|memo|feedback|remark\pL*|remarque\pL*|observa\pL*)($|\PL)|` +
	`comment|coment|kommentar|merkung|коммент|замет|примеч|备注|備注|注释|備考|メモ|コメント|비고|메모`)

// IsRemark reports whether a stat is one more column of notes, such as "Dev comment":
// a text that is called so, and that no formula reads.
func (r *Roster) IsRemark(s OwnStat) bool {
	return s.Kind == TextStat && remarkWord.MatchString(s.Title()) && len(r.FormulasReading(s.Key, rules.StatKey)) == 0
}

// deleteBenched removes the classes that are out of play, their targets, bonuses and encounters,
// and the curves, the bonuses of types and the headings of tables that nothing in play shares with them.
func (d *Design) deleteBenched() {
	names := d.onlyBenchedHave(func(c *Class) string { return c.Name })
	curves := d.onlyBenchedHave(func(c *Class) string { return c.Curve })
	attackTypes := d.onlyBenchedHave(func(c *Class) string { return c.AttackType })
	armourTypes := d.onlyBenchedHave(func(c *Class) string { return c.ArmourType })

	d.maskBenchedNames()
	d.deleteBenchedHeadings()
	d.Classes = slices.DeleteFunc(d.Classes, func(c Class) bool { return c.Benched })
	d.deleteEncountersWith(names)
	d.Curves = slices.DeleteFunc(d.Curves, func(c Curve) bool { return curves[c.Name] })
	d.ForgetAbsent()
	d.Bonuses = slices.DeleteFunc(d.Bonuses, func(b Bonus) bool {
		if d.DealsAndTakes(b) {
			return false
		}
		return names[b.Attacker] || names[b.Defender] || attackTypes[b.AttackType] || armourTypes[b.ArmourType]
	})
}

// onlyBenchedHave returns the set of texts that some class has, but no class in play.
func (r *Roster) onlyBenchedHave(text func(*Class) string) map[string]bool {
	set := map[string]bool{}
	for i := range r.Classes {
		if c := &r.Classes[i]; c.Benched && text(c) != "" {
			set[text(c)] = true
		}
	}
	for i := range r.Classes {
		if c := &r.Classes[i]; !c.Benched {
			delete(set, text(c))
		}
	}
	return set
}
