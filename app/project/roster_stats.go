package project

import (
	"cmp"
	"slices"
	"strings"
)

// OwnStat is a column of the designer's own. Formulas read it as a.key or b.key.
type OwnStat struct {
	Key string
	// Label is what the stat is called on screen. If it is empty, the key is.
	Label string
	// Heading, if set, is what the stat's column is called in the sheet. It is set on a rename.
	Heading string
	Kind    StatKind
	// Default, or DefaultText for a text, is the value of a class that states none.
	Default     float64
	DefaultText string
}

// StatKind says what values a stat of the designer's own takes.
type StatKind int

// The kinds of stat. A percentage is stored as a share.
const (
	NumberStat StatKind = iota
	WholeStat
	PercentStat
	TextStat
)

// StatKinds describes each StatKind.
var StatKinds = []Choice{
	NumberStat:  {"number", "Number"},
	WholeStat:   {"whole", "Whole number"},
	PercentStat: {"percent", "Percent"},
	TextStat:    {"text", "Text"},
}

// OwnValue is what one class has for a stat of the designer's own. The stat's kind says which member counts.
type OwnValue struct {
	Key    string
	Number float64
	Text   string
}

// TextField is a text that every class has.
type TextField struct {
	Key, Label string
	Ref        func(*Class) *string
}

// TypeFields describes the built-in texts that bonuses and formulas read.
var TypeFields = []TextField{
	{"attack_type", "Attack type", func(c *Class) *string { return &c.AttackType }},
	{"armour_type", "Armour type", func(c *Class) *string { return &c.ArmourType }},
}

// maxOwnNumber bounds the designer's own stats and variables, either side of 0.
const maxOwnNumber = 1e12

// RowName returns the stat's key.
func (s OwnStat) RowName() string { return s.Key }

// Title is what the stat is called on screen.
func (s OwnStat) Title() string { return cmp.Or(s.Label, s.Key) }

// Quantity describes the values of a stat that is not a text.
func (s OwnStat) Quantity() Quantity {
	q := Quantity{
		Key: s.Key, Label: s.Title(), Help: "A stat of your own. Formulas read it as a." + s.Key + " or b." + s.Key + ".",
		Min: -maxOwnNumber, Max: maxOwnNumber, Whole: s.Kind == WholeStat, Span: Limits{0, 20, 1}, Default: s.Default,
	}
	if s.Kind == PercentStat {
		q.Unit, q.Span = Percent, Limits{0, 1, 0.01}
	}
	return q
}

// classColumns are what a class has beside its stats. A sheet has them under these keys.
var classColumns = []string{"dice", "curve", "id", "notes", "in_play"}

// SheetKey returns the key under which a stat goes into a sheet. It is the stat's own,
// unless that would be read back as one of the columns that every class has.
func SheetKey(key string) string {
	if slices.Contains(classColumns, strings.ToLower(key)) {
		return key + "_own"
	}
	return key
}

// DefaultShown returns the default as it is shown and typed.
func (s OwnStat) DefaultShown() string {
	if s.Kind == TextStat {
		return s.DefaultText
	}
	return s.Quantity().Format(s.Default)
}

// SetDefault reads a default as it is typed.
func (s *OwnStat) SetDefault(typed string) (err error) {
	if s.Kind == TextStat {
		s.DefaultText = typed
		return nil
	}
	s.Default, err = s.Quantity().Parse(typed)
	return err
}

func (s OwnStat) defaultValue() OwnValue { return OwnValue{s.Key, s.Default, s.DefaultText} }

// valueIn points at the class's value. A class of another design may lack the stat, and then reads as the default.
func (s OwnStat) valueIn(c *Class) *OwnValue {
	for i := range c.Own {
		if c.Own[i].Key == s.Key {
			return &c.Own[i]
		}
	}
	return new(s.defaultValue())
}

// Field describes a stat that is not a text, as a member of a class.
func (s OwnStat) Field() Field[Class] {
	return Field[Class]{s.Quantity(), func(c *Class) *float64 { return &s.valueIn(c).Number }}
}

// TextField describes a text stat as a member of a class.
func (s OwnStat) TextField() TextField {
	return TextField{s.Key, s.Title(), func(c *Class) *string { return &s.valueIn(c).Text }}
}

// IsSameStat guesses whether a stat of one roster and a stat of another are one under two keys: at least
// half of the classes that are in both have the same value for them. A patch may have changed the rest.
func IsSameStat(before, after *Roster, old, now OwnStat) bool {
	if (old.Kind == TextStat) != (now.Kind == TextStat) {
		return false
	}
	earlier := make(map[string]*OwnValue, len(before.Classes))
	for i := range before.Classes {
		earlier[before.Classes[i].Identity()] = old.valueIn(&before.Classes[i])
	}
	var shared, same int
	for i := range after.Classes {
		was, inBoth := earlier[after.Classes[i].Identity()]
		if !inBoth {
			continue
		}
		shared++
		if is := now.valueIn(&after.Classes[i]); was.Number == is.Number && was.Text == is.Text {
			same++
		}
	}
	return 2*same >= shared
}

// Fields describes every number that a class has: the built-in stats, and then the designer's own.
func (r *Roster) Fields() []Field[Class] {
	stats := r.NumberStats()
	fields := make([]Field[Class], len(stats))
	for i, stat := range stats {
		fields[i] = r.Field(stat)
	}
	return fields
}

// OwnFields is the part of [Roster.Fields] that is the designer's own.
func (r *Roster) OwnFields() []Field[Class] { return r.Fields()[len(ClassFields):] }

// OwnTexts describes the designer's own text stats.
func (r *Roster) OwnTexts() (fields []TextField) {
	for _, s := range r.Stats {
		if s.Kind == TextStat {
			fields = append(fields, s.TextField())
		}
	}
	return fields
}

// NumberStats lists the stats of [Roster.Fields], in that order.
func (r *Roster) NumberStats() []Stat {
	stats := make([]Stat, 0, len(ClassFields)+len(r.Stats))
	for i := range ClassFields {
		stats = append(stats, Stat(ClassFields[i].Key))
	}
	for _, s := range r.Stats {
		if s.Kind != TextStat {
			stats = append(stats, Stat(s.Key))
		}
	}
	return stats
}

// HasStat reports whether s is one of the [Roster.NumberStats].
func (r *Roster) HasStat(s Stat) bool {
	own := Index(r.Stats, string(s))
	return s.IsBuiltIn() || own >= 0 && r.Stats[own].Kind != TextStat
}

// FindStat returns the number stat with a key that was typed in any letter case.
func (r *Roster) FindStat(key string) (Stat, bool) {
	for _, s := range r.NumberStats() {
		if strings.EqualFold(string(s), strings.TrimSpace(key)) {
			return s, true
		}
	}
	return "", false
}

// Field describes a stat under this roster's rules. A stat that the roster lacks reads as 0.
func (r *Roster) Field(s Stat) Field[Class] {
	if !s.IsBuiltIn() {
		if i := Index(r.Stats, string(s)); i >= 0 {
			return r.Stats[i].Field()
		}
		return OwnStat{Key: string(s)}.Field()
	}
	field := BuiltIn(s)
	field.Quantity = r.Rules.Clock.Quantity(field.Quantity)
	if s == HP && r.HasFormula(MaxHPLine) {
		field.Min, field.Default, field.Required = 0, 0, false // It is only a number that formulas may read.
	}
	return field
}

// Completed returns a copy of c with one value for each of the roster's own stats: its own, or else the default.
func (r *Roster) Completed(c Class) Class {
	var own []OwnValue
	for _, s := range r.Stats {
		own = append(own, *s.valueIn(&c))
	}
	c.Own, c.Tags = own, slices.Clone(c.Tags)
	return c
}

// LockedKeys lists the keys of the stats of c that the solver must leave alone.
func (r *Roster) LockedKeys(c *Class) []string {
	keys := []string{}
	for _, stat := range r.NumberStats() {
		if c.Locked.Of(stat) {
			keys = append(keys, string(stat))
		}
	}
	return keys
}

// UsedStats lists the stats that a stat sheet has a column for: the main ones, the
// designer's own, and each other one that some class has changed from its default.
func (r *Roster) UsedStats() []Stat {
	main := r.MainStats()
	return slices.DeleteFunc(r.NumberStats(), func(s Stat) bool {
		return s.IsBuiltIn() && !slices.Contains(main, s) && !r.isChanged(s)
	})
}

// isChanged reports whether some class has another value than the stat's default.
func (r *Roster) isChanged(s Stat) bool {
	field := r.Field(s)
	for i := range r.Classes {
		if *field.Ref(&r.Classes[i]) != field.Default {
			return true
		}
	}
	return false
}

// IsSwitch reports whether every class has 0 or 1 for a stat, which then says yes or no and is not an amount to tune.
func (r *Roster) IsSwitch(s Stat) bool {
	field := r.Field(s)
	for i := range r.Classes {
		if v := *field.Ref(&r.Classes[i]); v != 0 && v != 1 {
			return false
		}
	}
	return true
}

// Tags lists each tag that a class has, in order of appearance.
func (r *Roster) Tags() []string {
	var all Class
	for i := range r.Classes {
		for _, tag := range r.Classes[i].Tags {
			if !all.HasTag(tag) {
				all.Tags = append(all.Tags, tag)
			}
		}
	}
	return all.Tags
}

// IsBlank reports whether the designer has put nothing in the roster that a template would replace.
func (r *Roster) IsBlank() bool {
	return len(r.Classes)+len(r.Stats)+len(r.Variables)+len(r.Formulas)+len(r.Tables) == 0 && !r.HasOwnRules()
}
