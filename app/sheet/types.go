package sheet

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"ballast/app/project"
)

// The keys of the columns that bonuses go by.
const (
	attackTypeKey = "attack_type"
	armourTypeKey = "armour_type"
)

// typeSpellings holds the one spelling of each attack and armour type. A bonus
// for Pierce would otherwise pass over a class whose cell says "pierce".
type typeSpellings map[looseType]string

type looseType struct{ key, name string }

func loosely(key, name string) looseType {
	return looseType{key, strings.TrimRight(fold(norm.NFKC.String(name)), ".")}
}

// spellingsIn starts with the project's spellings. One that it has in two ways is left alone.
func spellingsIn(roster *project.Roster) typeSpellings {
	spellings := typeSpellings{}
	note := func(key, name string) {
		if known, met := spellings[loosely(key, name)]; met && known != name {
			spellings[loosely(key, name)] = ""
		} else {
			spellings[loosely(key, name)] = name
		}
	}
	for _, b := range roster.Bonuses {
		note(attackTypeKey, b.AttackType)
		note(armourTypeKey, b.ArmourType)
	}
	for i := range roster.Classes {
		note(attackTypeKey, roster.Classes[i].AttackType)
		note(armourTypeKey, roster.Classes[i].ArmourType)
	}
	return spellings
}

// respell returns a value's text, or for a type the spelling that was met first.
func (r classReader) respell(key string, v Value) string {
	if key != attackTypeKey && key != armourTypeKey || v.Text == "" || r.own && !r.forEngine {
		return v.Text
	}
	known, met := r.types[loosely(key, v.Text)]
	if !met {
		r.types[loosely(key, v.Text)] = v.Text
	}
	if known == "" || known == v.Text {
		return v.Text
	}
	r.gather(v.Text, warning(Renamed, key, NoRemedy, "%s is taken for the type %s", quote(v.Text), quote(known)), v.Cell.Ref)
	return known
}
