package towers

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// The blocks of the quick sums.
const (
	CapacityID = "row-capacity"
	SolvedID   = "row-solved"
	PassID     = "turret-pass"
	TotalsID   = "level-totals"
)

// Capacity is the creeps that a row of turrets stops, not rounded down, and nil for no limit.
type Capacity struct {
	Formula        *float64 `json:"formula"`
	FormulaRounded *float64 `json:"formula_rounded"`
	Corrected      *float64 `json:"corrected"`
	// Simulated is also nil if the row is too large to simulate.
	Simulated *float64 `json:"simulated"`
}

// formNames is indexed by tower.Form.
var formNames = [...]string{tower.Article: "Article", tower.Rounded: "Rounded", tower.Corrected: "Corrected"}

// byForm solves for one quantity in each form.
func byForm(solve func(tower.Form) (float64, error)) (answers [len(formNames)]float64, err error) {
	for form := 0; form < len(answers) && err == nil; form++ {
		answers[form], err = solve(tower.Form(form))
	}
	return answers, err
}

// RowSums solves the wave inequality for a straight row of turrets.
func RowSums(ctx context.Context, s project.Sums) (report.With[Capacity], error) {
	row := defence.Row(s)
	creeps, creepsErr := byForm(row.CreepsStopped)
	solved, solvedErr := solvedTable(s)
	pass, passErr := row.Pass(s.Damage)
	if err := cmp.Or(creepsErr, solvedErr, passErr); err != nil {
		return report.With[Capacity]{}, err
	}
	var w warnings
	simulated, err := row.Simulate(ctx, hexsim.First)
	if err != nil {
		simulated = math.NaN()
		w.add("This row is not simulated: %v.", err)
	}
	r := report.Report{
		Title: "Quick sums", Verdict: rowVerdict(s, creeps, simulated), Warnings: w, Blocks: []report.Block{solved, passTable(pass)},
	}
	return report.WithResult(r, Capacity{
		Formula: report.OrNull(creeps[tower.Article]), FormulaRounded: report.OrNull(creeps[tower.Rounded]),
		Corrected: report.OrNull(creeps[tower.Corrected]), Simulated: report.OrNull(simulated),
	}), ctx.Err()
}

func rowVerdict(s project.Sums, creeps [len(formNames)]float64, simulated float64) report.Verdict {
	stopped := func(n float64) string {
		if math.IsInf(n, 1) {
			return "any number"
		}
		return project.Decimal(math.Floor(project.Tidy(n)))
	}
	row, trusted := report.Count(int(s.Turrets), "turret in a row stops", "turrets in a row stop"), creeps[tower.Corrected]
	wave := report.Amount(math.Floor(project.Tidy(trusted)), "creep", "creeps") + " of " + report.Amount(s.Shots, "shot", "shots")
	v := report.Verdict{Tone: report.Good, Headline: row + " " + wave + " each"}
	if math.IsInf(trusted, 1) {
		v.Headline = row + " a wave of any length"
	}
	if project.Tidy(trusted) < s.Creeps {
		v.Tone, v.Headline = report.Warning, fmt.Sprintf("%s, not %s", v.Headline, project.Decimal(s.Creeps))
	}
	v.Detail = "Trust this corrected figure"
	if !math.IsNaN(simulated) {
		v.Detail += ": the simulation stops " + stopped(simulated)
	}
	v.Detail += fmt.Sprintf(". The article’s formula says %s (%s rounded)", stopped(creeps[tower.Article]), stopped(creeps[tower.Rounded]))
	if creeps[tower.Article] > trusted {
		v.Detail += ", since it forgets that a wave gets shorter as its creeps die"
	}
	v.Detail += "."
	return v
}

func solvedTable(s project.Sums) (report.Block, error) {
	row := defence.Row(s)
	t := &report.Table{Columns: []report.Column{
		column("solved_for", "Solved for"),
		column("formula", formNames[tower.Article]),
		column("formula_rounded", formNames[tower.Rounded]),
		column("corrected", formNames[tower.Corrected]),
	}}
	for _, question := range []struct {
		name  string
		solve func(tower.Form) (float64, error)
		scale float64
	}{
		{"Most creeps stopped", row.CreepsStopped, 1},
		{"Most health, in shots", row.ShotsStopped, 1},
		{"Most health, in hit points", row.ShotsStopped, s.Damage},
		{"Fewest turrets needed", row.TurretsNeeded, 1},
		{"Turrets that stop any wave", row.CriticalLength, 1},
	} {
		answers, err := byForm(question.solve)
		if err != nil {
			return report.Block{}, err
		}
		cells := []report.Cell{report.Text(question.name)}
		for _, answer := range answers {
			cells = append(cells, report.Number(answer*question.scale, project.Figure))
		}
		t.Add(cells...)
	}
	return report.Block{ID: SolvedID, Title: "The wave inequality", Caption: "Each line holds the other numbers as they are", Table: t}, nil
}

func passTable(p tower.Pass) report.Block {
	t := &report.Table{Columns: []report.Column{column("quantity", "One turret, one creep"), column("by_rate", "By rate"), column("really", "Really")}}
	seconds := report.Number(p.Seconds, project.Duration)
	t.Add(report.Text("Time in range"), seconds, seconds)
	t.Add(report.Text("Shots"), report.Number(p.ShotsByRate, project.Figure), report.Whole(p.Shots))
	t.Add(report.Text("Most hit points killed"), report.Number(p.HPByRate, project.Figure), report.Number(p.HP, project.Figure))
	return report.Block{ID: PassID, Title: "What one turret does", Caption: "A ready turret fires as the creep comes into range, which the rate alone misses", Table: t}
}

// Sums is [RowSums] for the level's own numbers, with their chart and the
// level's totals. A hasty chart has fewer simulated points.
func Sums(ctx context.Context, l *defence.Level, hasty bool) (report.Report, error) {
	s := l.Source.Sums
	sums, err := RowSums(ctx, s)
	r := sums.Report
	if err != nil {
		return r, err
	}
	totals, err := l.Outline().Totals()
	if err != nil {
		return r, err
	}
	t := &report.Table{Columns: []report.Column{column("quantity", "Quantity"), column("value", "Value")}}
	t.Add(report.Text("Walking time"), report.Number(totals.WalkSeconds, project.Duration))
	t.Add(report.Text("Play time, in minutes"), report.Number(totals.PlaySeconds/60, project.Figure))
	t.Add(report.Text("Total budget, in coins"), report.Whole(totals.Budget))
	t.Add(report.Text("Of that, earned as bounty"), report.Whole(totals.Earned))
	t.Add(report.Text("Bounty that buys a turret in wave 1"), report.Whole(totals.Bounty))
	chart, err := capacityChart(ctx, s, hasty)
	r.Blocks = append(r.Blocks, chart, report.Block{ID: TotalsID, Title: "A level in round numbers", Caption: "Before it has a map or waves", Table: t})
	return r, err
}
