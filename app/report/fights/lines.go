package fights

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/formula"
	"ballast/solver/rules"
)

// LinesID is the table of one shot, line by line.
const LinesID = "shot-lines"

const linesTitle = "One shot, line by line"

func newLinesTable() *report.Table {
	return &report.Table{Columns: []report.Column{
		{Key: "line", Heading: "Line"}, {Key: "working", Heading: "With the numbers put in"}, {Key: "gives", Heading: "Gives"},
	}}
}

// linesTable has a row for each typed line, and for hit and damage in any case.
func (f Fight) linesTable() (report.Block, error) {
	steps, err := f.pair().Explain()
	if err != nil {
		return report.Block{}, err
	}
	t := newLinesTable()
	for _, step := range steps {
		if !step.IsTyped && !step.InShot {
			continue
		}
		name, working := step.Name, step.Working
		if line, isDriving := project.FindDrivingLine(name); isDriving {
			name = line.Label
		}
		if working == "" {
			working = "damage, dice and crits, less armour"
		}
		t.Add(report.Text(name), report.Text(working), gives(step))
	}
	if bonus := f.pair().Bonus(); bonus != 1 {
		t.Add(report.Text("Bonus"), report.Text("from the Classes page"), report.Text(project.Times.Format(bonus)))
	}
	class, opponent := f.names()
	return report.Block{ID: LinesID, Title: linesTitle, Caption: fmt.Sprintf("a is %s, and b is %s", class, opponent), Table: t}, nil
}

// gives says in a few words what a line comes to.
func gives(step rules.Step) report.Cell {
	if step.Err != nil {
		cause := step.Err
		if failed, ok := errors.AsType[*formula.LineError](cause); ok && strings.EqualFold(failed.Line, step.Name) {
			cause = failed.Err // The row names the line.
		}
		return report.Text(cause.Error()).Toned(report.Bad)
	}
	values := make([]float64, len(step.Outcomes))
	var meanChance float64
	for i, outcome := range step.Outcomes {
		values[i] = outcome.Value
		meanChance += outcome.Chance * min(max(outcome.Value, 0), 1)
	}
	switch {
	case len(step.Texts) > 0:
		return report.Text(strings.Join(step.Texts, " or "))
	case strings.EqualFold(step.Name, rules.Hit):
		return report.Text(exactChance(meanChance))
	case !step.IsDriving && slices.Equal(values, []float64{0, 1}):
		return report.Text("true " + exactChance(meanChance) + " of the time")
	}
	return report.Text(valuesText(values))
}

// exactChance has two decimals where the chance needs them: "90.25%", but "4%".
func exactChance(p float64) string {
	text := project.FormatChance(p, 2)
	if strings.Contains(text, ".") && !strings.ContainsAny(text, "<>") {
		return strings.TrimSuffix(strings.TrimRight(strings.TrimSuffix(text, "%"), "0"), ".") + "%"
	}
	return text
}

// mostClusters is how many ranges a line's values are told as.
const mostClusters = 3

// valuesText reads "64", "1 or 3", or "51 to 77, or 154 to 230". The values ascend.
func valuesText(values []float64) string {
	var parts []string
	separator := " or "
	for _, cluster := range clusters(values) {
		text := formula.FormatNumber(cluster[0])
		if len(cluster) > 1 {
			text, separator = text+" to "+formula.FormatNumber(cluster[len(cluster)-1]), ", or "
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, separator)
}

// clusters parts ascending values where there is a wide gap, as between plain hits and critical ones.
// If that gives more than mostClusters, they stay as one.
func clusters(values []float64) [][]float64 {
	if len(values) <= mostClusters {
		return slices.Collect(slices.Chunk(values, 1))
	}
	gaps := make([]float64, len(values)-1)
	for i := range gaps {
		gaps[i] = values[i+1] - values[i]
	}
	usual := slices.Sorted(slices.Values(gaps))[len(gaps)/2]
	wide := max(2.5*usual, (values[len(values)-1]-values[0])/10)
	var found [][]float64
	start := 0
	for i, gap := range gaps {
		if gap > wide {
			found, start = append(found, values[start:i+1]), i+1
		}
	}
	if len(found) >= mostClusters {
		return [][]float64{values}
	}
	return append(found, values[start:])
}
