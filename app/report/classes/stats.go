package classes

import (
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// StatsID is the table of every class's stats.
const StatsID = "stats"

// Sheet is the stats of every class, under the project file's keys.
type Sheet struct {
	Classes []ClassRecord `json:"classes"`
}

// Stats reports the roster as it stands, benched classes too.
func Stats(d project.Design) report.With[Sheet] {
	r := report.Report{Title: "Stats", Blocks: []report.Block{statsTable(&d.Roster)}}
	return report.WithResult(r, Sheet{classRecords(&d.Roster)})
}

// classText is a member of a class that is not a number.
type classText struct {
	report.Column
	of func(*project.Class) string
}

var classTexts = []classText{
	{report.Column{Key: "dice", Heading: "Dice"}, func(c *project.Class) string { return c.Dice }},
	{report.Column{Key: "curve", Heading: "Curve"}, func(c *project.Class) string { return c.Curve }},
	{report.Column{Key: "attack_type", Heading: "Attack type"}, func(c *project.Class) string { return c.AttackType }},
	{report.Column{Key: "armour_type", Heading: "Armour type"}, func(c *project.Class) string { return c.ArmourType }},
	{report.Column{Key: "id", Heading: "ID"}, func(c *project.Class) string { return c.ID }},
	{report.Column{Key: "notes", Heading: "Notes"}, func(c *project.Class) string { return c.Notes }},
}

// statsTable has a column for only what the roster uses.
func statsTable(r *project.Roster) report.Block {
	classes := r.Classes
	t := &report.Table{Rows: make([][]report.Cell, len(classes))}
	add := func(column report.Column, cell func(*project.Class) report.Cell) {
		t.Columns = append(t.Columns, column)
		for i := range classes {
			t.Rows[i] = append(t.Rows[i], cell(&classes[i]))
		}
	}
	addTexts := func(texts []classText) {
		for _, text := range texts {
			if slices.ContainsFunc(classes, func(c project.Class) bool { return text.of(&c) != "" }) {
				add(text.Column, func(c *project.Class) report.Cell { return report.Text(text.of(c)) })
			}
		}
	}
	add(report.Column{Key: "name", Heading: "Name"}, func(c *project.Class) report.Cell { return report.Text(c.Name) })
	used := r.UsedStats()
	for _, stat := range r.NumberStats() {
		if f := r.Field(stat); slices.Contains(used, stat) {
			add(statColumn(f.Key, f.Label), func(c *project.Class) report.Cell { return report.Number(*f.Ref(c), f.Unit) })
		}
		if stat == project.Damage {
			addTexts(classTexts[:2])
		}
	}
	for _, f := range r.OwnTexts() {
		add(statColumn(f.Key, f.Label), func(c *project.Class) report.Cell { return report.Text(*f.Ref(c)) })
	}
	addTexts([]classText{{report.Column{Key: "tags", Heading: "Tags"}, (*project.Class).TagList}})
	addTexts(classTexts[2:])
	if slices.ContainsFunc(classes, func(c project.Class) bool { return c.Benched }) {
		add(report.Column{Key: "in_play", Heading: "In play"}, func(c *project.Class) report.Cell { return report.Text(yesNo(!c.Benched)) })
	}
	return report.Block{ID: StatsID, Title: "Stats", Table: t}
}

// statColumn is headed by the stat's label, or by its key if the label would be read back as that of a built-in column.
func statColumn(key, label string) report.Column {
	key = project.SheetKey(key)
	isTaken := strings.EqualFold(strings.ReplaceAll(label, "_", " "), "In play") ||
		slices.ContainsFunc(classTexts, func(text classText) bool { return strings.EqualFold(text.Heading, label) })
	if isTaken {
		label = key
	}
	return report.Column{Key: key, Heading: label}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// summaryStats is how many stats a [Summary] names.
const summaryStats = 3

// Summary is a class in a few words: "130 HP · 11 dmg · 66%", or its first stats under the designer's own rules.
func Summary(r *project.Roster, c *project.Class) string {
	if !r.HasOwnRules() {
		return plainSummary(c)
	}
	main := r.MainStats()
	main = main[:min(len(main), summaryStats)]
	if slices.Equal(main, project.PlainStats) {
		return plainSummary(c)
	}
	var parts []string
	for _, stat := range main {
		field := r.Field(stat)
		name := strings.ReplaceAll(field.Key, "_", " ")
		if stat == project.HP {
			name = "HP"
		}
		parts = append(parts, field.Format(*field.Ref(c))+" "+name)
	}
	return strings.Join(parts, " · ")
}

func plainSummary(c *project.Class) string {
	damage := project.Decimal(c.Damage)
	switch {
	case c.Curve != "":
		damage = "curve"
	case c.Dice != "" && c.Damage == 0:
		damage = c.Dice
	case c.Dice != "":
		damage = c.Dice + "+" + strings.TrimPrefix(damage, "+")
	}
	return fmt.Sprintf("%s HP · %s dmg · %s", project.Decimal(c.HP), strings.Replace(damage, "+-", "-", 1), project.Percent.Format(c.Accuracy))
}
