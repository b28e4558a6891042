package sheet

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/solver/combat"
)

// classText is a class's member that holds text.
type classText struct {
	key, label string
	get        func(*project.Class) string
	set        func(*project.Class, string)
}

func textAt(key, label string, ref func(*project.Class) *string) classText {
	return classText{key, label, func(c *project.Class) string { return *ref(c) }, func(c *project.Class, text string) { *ref(c) = text }}
}

// classTexts are the built-in ones.
var classTexts = []classText{
	textAt(attackTypeKey, "Attack type", func(c *project.Class) *string { return &c.AttackType }),
	textAt(armourTypeKey, "Armour type", func(c *project.Class) *string { return &c.ArmourType }),
	textAt(curveKey, "Curve", func(c *project.Class) *string { return &c.Curve }),
	textAt(notesKey, "Notes", func(c *project.Class) *string { return &c.Notes }),
	{tagsKey, "Tags", (*project.Class).TagList, setTags},
}

// setTags takes a list as it is typed in a cell, or as JSON has it.
func setTags(c *project.Class, text string) {
	var tags []string
	if json.Unmarshal([]byte(text), &tags) == nil {
		text = strings.Join(tags, ",")
	}
	c.SetTagList(text)
	for i, tag := range c.Tags {
		c.Tags[i] = tidyLine(tag)
	}
}

// classModel is all that a sheet can hold of a class in one project.
type classModel struct {
	stats  []project.OwnStat
	fields []project.Field[project.Class]
	texts  []classText
	// fresh is a class for which a sheet says nothing, and blank has its values.
	fresh project.Class
	blank project.Values
}

func modelOf(roster *project.Roster) classModel {
	m := classModel{stats: slices.Clone(roster.Stats), fields: roster.Fields(), texts: slices.Clone(classTexts)}
	for _, f := range roster.OwnTexts() {
		m.texts = append(m.texts, textAt(f.Key, f.Label, f.Ref))
	}
	m.fresh = roster.Completed(project.Defaults(m.fields))
	m.blank = m.values(m.fresh)
	return m
}

func (m classModel) fieldIndex(key string) int {
	return slices.IndexFunc(m.fields, func(f project.Field[project.Class]) bool { return f.Key == key })
}

func (m classModel) isNumber(key string) bool { return m.fieldIndex(key) >= 0 }

// field describes a number. One that the project lacks reads as 0, and is not stored.
func (m classModel) field(key string) project.Field[project.Class] {
	if i := m.fieldIndex(key); i >= 0 {
		return m.fields[i]
	}
	return project.OwnStat{Key: key}.Field()
}

// values lists them for a baseline.
func (m classModel) values(c project.Class) project.Values {
	const longestKept = 40
	values := numbersOf(m.fields, c)
	values[NameKey], values[inPlayKey] = c.Name, yesOrNo(!c.Benched)
	flat, dice, _ := combat.ParseDice(c.Dice) // They have been checked.
	values[diceKey] = combat.FormatDice(dice) + signed(flat)
	for i, text := range m.texts {
		value := text.get(&c)
		// A digest is short, and does not keep the words of a note that was deleted.
		if text.key == notesKey && value != "" || i >= len(classTexts) && len(value) > longestKept {
			value = fmt.Sprintf("#%.4x", sha256.Sum256([]byte(value)))
		}
		values[text.key] = value
	}
	return values
}

// copyValue gives one class what another has for a key.
func (m classModel) copyValue(to *project.Class, from project.Class, key string) {
	if i := m.fieldIndex(key); i >= 0 {
		*m.fields[i].Ref(to) = m.fields[i].Of(from)
	}
	for _, text := range m.texts {
		if text.key == key {
			text.set(to, text.get(&from))
		}
	}
	switch key {
	case NameKey:
		to.Name = from.Name
	case diceKey:
		to.Dice = from.Dice
	case inPlayKey:
		to.Benched = from.Benched
	}
}

// changes lists the differences between two classes.
func (m classModel) changes(before, after project.Class) (changes []Change) {
	differ := func(key, label, was, is string) {
		if was != is {
			changes = append(changes, Change{Row: after.Name, Key: key, Label: label, Before: was, After: is})
		}
	}
	differ(NameKey, "Name", before.Name, after.Name)
	for _, f := range m.fields {
		if was, is := *f.Ref(&before), *f.Ref(&after); was != is {
			differ(f.Key, f.Label, f.Format(was), f.Format(is))
		}
	}
	if before.Dice != after.Dice && !sameDice(before.Dice, after.Dice) {
		differ(diceKey, "Dice", before.Dice, after.Dice)
	}
	for _, text := range m.texts {
		differ(text.key, text.label, text.get(&before), text.get(&after))
	}
	differ(inPlayKey, "In play", yesOrNo(!before.Benched), yesOrNo(!after.Benched))
	return changes
}
