package project

import (
	"slices"
	"strings"
	"unicode"

	"ballast/solver/formula"
	"ballast/solver/rules"
)

// Completion is one way to finish the word that is being typed in a formula.
type Completion struct {
	// Text takes the place of the word.
	Text string
	// Detail says what it is: "Ogre’s Defence: 20".
	Detail string
}

var fightNameDetails = map[string]string{
	"shot": "which shot of the attack, from 1", "attack": "which attack, from 1",
	"time": "the time in the fight", "bonus": "a’s bonuses against b",
}

// Completions finds the word that a formula's text ends with, and lists the names that start so.
// a and b, which may be nil, are the classes whose values are shown. There are none for a word that is complete.
func (r *Roster) Completions(typed string, a, b *Class) (word string, found []Completion) {
	word, all := lastWord(typed), []Completion(nil)
	if inText := strings.Count(typed, `"`)%2 == 1; inText {
		opening := strings.LastIndex(typed, `"`)
		if !strings.HasSuffix(strings.ToUpper(strings.ReplaceAll(typed[:opening], " ", "")), "TABLE(") {
			return "", nil
		}
		word = typed[opening:]
		for _, table := range r.Tables {
			all = append(all, Completion{`"` + table.Name + `"`, "a table"})
		}
	} else if word != "" {
		all = slices.Concat(r.bareNames(), r.namesOf("a", a), r.namesOf("b", b))
		if strings.HasPrefix(strings.ToLower(word), "all") {
			all = append(all, r.namesOf("ally", nil)...)
		}
	}
	starts := func(text string) bool { return strings.HasPrefix(strings.ToLower(text), strings.ToLower(word)) }
	for _, c := range all {
		owner, key := rules.SplitName(c.Text)
		isLineOfUnit := owner != "" && r.HasFormula(key) && !Stat(key).IsBuiltIn()
		switch {
		case isLineOfUnit && !strings.Contains(word, "."): // It is offered bare.
		case starts(c.Text), owner != "" && starts(key):
			found = append(found, c)
		}
	}
	isTyped := func(c Completion) bool { return strings.EqualFold(c.Text, word) }
	if i := slices.IndexFunc(found, isTyped); i >= 0 && len(found) == 1 {
		return word, nil
	} else if i > 0 {
		found[0], found[i] = found[i], found[0]
	}
	return word, found
}

// lastWord returns the name that the text ends with, or nothing if it ends in a number or a sign.
func lastWord(text string) string {
	before := strings.TrimRightFunc(text, func(c rune) bool {
		return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) || c == '_' || c == '.'
	})
	if word := text[len(before):]; strings.IndexFunc(word, unicode.IsLetter) == 0 {
		return word
	}
	return ""
}

func (r *Roster) bareNames() (names []Completion) {
	for _, name := range r.OwnLines() {
		names = append(names, Completion{name, "a line of your own"})
	}
	for _, v := range r.Variables {
		names = append(names, Completion{v.Key, "a variable: " + Decimal(v.Value)})
	}
	for _, f := range formula.Functions {
		names = append(names, Completion{f.Name + "(", f.Example})
	}
	for _, name := range rules.FightNames {
		names = append(names, Completion{name, fightNameDetails[name]})
	}
	return names
}

// namesOf lists what can be read of one unit: the designer's own stats first, then the built-in ones, then lines.
func (r *Roster) namesOf(owner string, c *Class) (names []Completion) {
	add := func(key, label string, value func() string) {
		if c != nil {
			label = c.Name + "’s " + label + ": " + value()
		}
		names = append(names, Completion{owner + "." + key, label})
	}
	addNumbers := func(fields []Field[Class]) {
		for _, f := range fields {
			add(f.Key, f.Label, func() string { return f.Format(*f.Ref(c)) })
		}
	}
	addTexts := func(fields []TextField) {
		for _, f := range fields {
			add(f.Key, f.Label, func() string { return *f.Ref(c) })
		}
	}
	addNumbers(r.OwnFields())
	addTexts(r.OwnTexts())
	addNumbers(r.Fields()[:len(ClassFields)])
	addTexts(TypeFields)
	add("tags", "Tags", func() string { return c.TagList() })
	add("name", "Name", func() string { return c.Name })
	names = append(names, Completion{owner + "." + rules.HPNow, "its hit points at this moment"})
	for _, counter := range r.Counters {
		names = append(names, Completion{owner + "." + counter.Key, "a counter"})
	}
	for _, name := range append(r.OwnLines(), rules.MaxHP) {
		names = append(names, Completion{owner + "." + name, "that line, for " + owner})
	}
	return names
}
