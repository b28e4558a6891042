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
	Classes []report.Object `json:"classes"`
}

// Stats reports the roster as it stands, benched classes too.
func Stats(d project.Design) report.With[Sheet] {
	r := report.Report{Title: "Stats", Blocks: []report.Block{statsTable(d.Classes)}}
	return report.WithResult(r, Sheet{Records(d.Roster)})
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

// Records lists the classes for JSON, with every default and limit filled in.
func Records(r project.Roster) []report.Object {
	records := make([]report.Object, len(r.Classes))
	for i := range r.Classes {
		c := &r.Classes[i]
		record, limits := report.Object{{Key: "name", Value: c.Name}}, report.Object{}
		for stat, f := range project.ClassFields {
			record = append(record, report.Member{Key: f.Key, Value: *f.Ref(c)})
			if l := r.StatedLimits(c, project.Stat(stat)); l.IsSet() {
				limits = append(limits, report.Member{Key: f.Key, Value: report.Object{{Key: "min", Value: l.Min}, {Key: "max", Value: l.Max}, {Key: "step", Value: l.Step}}})
			}
		}
		for _, text := range classTexts {
			record = append(record, report.Member{Key: text.Key, Value: text.of(c)})
		}
		record = append(record, report.Object{{Key: "in_play", Value: !c.Benched}, {Key: "locked", Value: c.LockedKeys()}, {Key: "limits", Value: limits}}...)
		records[i] = record
	}
	return records
}

// statsTable has a column for only what the roster uses.
func statsTable(classes []project.Class) report.Block {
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
	for _, stat := range project.UsedStats(classes) {
		f := stat.Field()
		add(report.Column{Key: f.Key, Heading: f.Label}, func(c *project.Class) report.Cell { return report.Number(*f.Ref(c), f.Unit) })
		if stat == project.Damage {
			addTexts(classTexts[:2])
		}
	}
	addTexts(classTexts[2:])
	if slices.ContainsFunc(classes, func(c project.Class) bool { return c.Benched }) {
		add(report.Column{Key: "in_play", Heading: "In play"}, func(c *project.Class) report.Cell { return report.Text(yesNo(!c.Benched)) })
	}
	return report.Block{ID: StatsID, Title: "Stats", Table: t}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// Summary is a class in a few words: "130 HP · 11 dmg · 66%".
func Summary(c *project.Class) string {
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
