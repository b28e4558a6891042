package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/solver/rules"
)

// readTurnRules reads the keys of [rules] that say who strikes when.
func readTurnRules(r *reader, into *project.Rules) {
	into.Turns = rules.TurnRule(r.choice("turns", project.TurnRules))
	into.AlternateShots = r.flag("alternate_shots", false)
	into.TimeLimit = r.number(project.TimeLimitField.Key, 0)
	into.Clock = project.Clock(r.choice("clock", project.Clocks))
}

func writeTurnRules(w writer, r project.Rules) {
	if r.Turns != rules.Fixed {
		w.text("turns", project.TurnRules[r.Turns].Key)
	}
	w.flag("alternate_shots", r.AlternateShots, false)
	writeFields(w, []project.Field[project.Rules]{project.TimeLimitField}, r)
	if r.Clock != project.InSeconds {
		w.text("clock", project.Clocks[r.Clock].Key)
	}
}

// readOwnRules reads the designer's own stats, variables, formulas and tables.
func readOwnRules(r *reader, roster *project.Roster) {
	roster.Stats = readRows(r, "stat", readOwnStat)
	roster.Variables = readRows(r, "variable", readVariable)
	r.table("formulas", func(t *reader) {
		for _, name := range t.keysInOrder() {
			roster.Formulas = append(roster.Formulas, project.Formula{Name: name, Text: readLine(t, name)})
		}
	})
	roster.Tables = readRows(r, "table", readTable)
}

func writeOwnRules(w writer, roster project.Roster) {
	for _, stat := range roster.Stats {
		writeOwnStat(w.row("stat"), stat)
	}
	for _, variable := range roster.Variables {
		writeVariable(w.row("variable"), variable)
	}
	if len(roster.Formulas) > 0 {
		formulas := w.table("formulas")
		for _, f := range roster.Formulas {
			formulas.line(keyText(f.Name), formulaText(f.Text))
		}
	}
	for _, table := range roster.Tables {
		writeTable(w.row("table"), table)
	}
}

// readLine also takes a bare number, as in shots = 2.
func readLine(r *reader, key string) string {
	value := r.take(key)
	text, ok := textOrNumber(value)
	if !ok && value != nil {
		r.refuse(key, errors.New(`must be a formula in quotes, such as "a.damage * 2"`))
	}
	return text
}

func textOrNumber(value any) (text string, ok bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case int64:
		return strconv.FormatInt(v, 10), true
	case float64:
		return numberText(v), true
	}
	return "", false
}

// formulaText puts a formula that has double quotes in single ones, so that it reads as it was typed.
func formulaText(text string) string {
	basic := quoted(text)
	onlyQuotesAreEscaped := strings.ReplaceAll(basic, `\"`, `"`) == `"`+text+`"`
	if strings.Contains(text, `"`) && !strings.Contains(text, "'") && onlyQuotesAreEscaped {
		return "'" + text + "'"
	}
	return basic
}

func readOwnStat(r *reader) project.OwnStat {
	r.require("key")
	stat := project.OwnStat{Key: r.text("key"), Label: r.text("label"), Kind: project.StatKind(r.choice("kind", project.StatKinds))}
	stat.Heading = r.text("heading")
	if stat.Kind == project.TextStat {
		stat.DefaultText = r.text("default")
	} else {
		stat.Default = r.number("default", 0)
	}
	return stat
}

func writeOwnStat(w writer, stat project.OwnStat) {
	w.text("key", stat.Key)
	w.text("label", stat.Label)
	w.text("heading", stat.Heading)
	if stat.Kind != project.NumberStat {
		w.text("kind", project.StatKinds[stat.Kind].Key)
	}
	if stat.Default != 0 {
		w.number("default", stat.Default)
	}
	w.text("default", stat.DefaultText)
}

func readVariable(r *reader) project.Variable {
	r.require("key", "value")
	variable := project.Variable{Key: r.text("key"), Value: r.number("value", 0)}
	variable.Range = r.limits("range", variable.Quantity())
	variable.Limits = r.limits("limits", variable.Quantity())
	return variable
}

func writeVariable(w writer, variable project.Variable) {
	w.text("key", variable.Key)
	w.number("value", variable.Value)
	w.limits("range", variable.Range)
	w.limits("limits", variable.Limits)
}

func readTable(r *reader) project.Table {
	r.require("name", "columns", "rows")
	table := project.Table{Name: r.text("name")}
	for _, item := range r.list("columns", `a list of headings, such as ["Sword", "Axe"]`) {
		table.Columns = append(table.Columns, readHeading(r, "columns", item))
	}
	const want = `a list of rows that each start with a heading, such as [["Sword", 0, 1], ["Axe", -1, 0]]`
	for _, item := range r.list("rows", want) {
		values, _ := item.([]any)
		if len(values) == 0 {
			r.refuse("rows", errors.New("must be "+want))
			break
		}
		if len(table.Rows)*len(table.Columns) > project.MaxTableCells {
			break // Validation refuses it.
		}
		table.Rows = append(table.Rows, readTableRow(r, values, len(table.Columns)))
	}
	table.Default.IsSet = r.has("default")
	table.Default.Value = r.number("default", 0)
	return table
}

func readHeading(r *reader, key string, value any) string {
	heading, ok := textOrNumber(value)
	if !ok {
		r.refuse(key, errors.New("must have headings that are texts or numbers"))
	}
	return heading
}

// readTableRow takes an empty text, and whatever a short row lacks, as a missing cell.
func readTableRow(r *reader, values []any, columns int) project.TableRow {
	row := project.TableRow{Heading: readHeading(r, "rows", values[0])}
	row.Cells = make([]project.TableCell, max(columns, len(values)-1))
	for j, value := range values[1:] {
		if text, isText := value.(string); !isText {
			row.Cells[j] = project.TableCell{Value: r.asNumber("rows", value), IsSet: true}
		} else if text != "" {
			r.refuse("rows", fmt.Errorf("must hold numbers after each heading, and %q has %q", row.Heading, text))
		}
	}
	return row
}

func writeTable(w writer, table project.Table) {
	w.text("name", table.Name)
	headings := make([]string, len(table.Columns))
	for j, heading := range table.Columns {
		headings[j] = quoted(heading)
	}
	w.line("columns", "["+strings.Join(headings, ", ")+"]")
	var rows strings.Builder
	for _, row := range table.Rows {
		rows.WriteString("  [" + quoted(row.Heading))
		for _, cell := range row.Cells {
			if cell.IsSet {
				rows.WriteString(", " + numberText(cell.Value))
			} else {
				rows.WriteString(`, ""`)
			}
		}
		rows.WriteString("],\n")
	}
	w.line("rows", "[\n"+rows.String()+"]")
	if table.Default.IsSet {
		w.number("default", table.Default.Value)
	}
}
