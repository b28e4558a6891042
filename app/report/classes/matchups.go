package classes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
	"ballast/solver/rules"
)

// Chances is a [game.Matrix] for programs.
type Chances struct {
	Classes []string `json:"classes"`
	Order   string   `json:"order"`
	Win     Grid     `json:"win"`
	Draw    Grid     `json:"draw"`
	// Error is the standard error of each win chance: 0 for one that is exact.
	Error Grid `json:"error"`
	// Edge is what each gives for its cost against each other: see [Values]. It is null without costs.
	Edge *Grid `json:"edge"`
}

// Matchups reports who beats whom.
func (a *Arena) Matchups(ctx context.Context) (report.With[Chances], error) {
	m, err := a.Matrix(ctx)
	if err != nil {
		return report.With[Chances]{}, err
	}
	r := report.Report{Title: "Matchups", Verdict: a.lopsided(m.Win), Warnings: append(a.harmless(), a.TooLargeWarnings(m.Win)...)}
	r.Blocks = a.matrixTables(m)
	chances := Chances{Classes: m.Classes, Order: project.Orders[a.Order()].Key, Win: m.Win, Draw: m.Draw, Error: m.Error}
	if a.Roster().HasCosts() {
		value, err := a.ValueForCost(ctx)
		if err != nil {
			return report.With[Chances]{}, err
		}
		chances.Edge = new(Grid(value.Edge))
	}
	return report.WithResult(r, chances), nil
}

func (a *Arena) matrixTables(m game.Matrix) []report.Block {
	blocks := []report.Block{a.matrixTable("matchups", "Matchups", a.gridCaption(project.Win)+simulatedCount(m.Error), m.Win)}
	isPossible := func(chance float64) bool { return chance > 0 }
	hasDraws := func(row []float64) bool { return slices.ContainsFunc(row, isPossible) }
	if slices.ContainsFunc(m.Draw, hasDraws) {
		blocks = append(blocks, a.matrixTable("draws", "Draws", "Chance that both die at once, or that neither dies", m.Draw))
	}
	return append(blocks, a.errorsTable(m.Error)...)
}

func (a *Arena) matrixTable(id, title, caption string, chances [][]float64) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "class", Heading: "Class"}}}
	for i, values := range chances {
		t.Columns = append(t.Columns, report.Column{Key: a.Name(i), Heading: a.Name(i)})
		row := append(make([]report.Cell, 0, len(values)+1), report.Text(a.Name(i)))
		for _, v := range values {
			row = append(row, report.Number(v, project.Chance))
		}
		t.Add(row...)
	}
	return report.Block{ID: id, Title: title, Caption: caption + dashNote(chances), Table: t}
}

func (a *Arena) gridCaption(measure project.Measure) string {
	switch measure {
	case project.TimeToKill:
		return "Average " + project.Clocks[a.Roster().Rules.Clock].Key + " that the row needs to kill the column"
	case project.AttacksToKill:
		return "Average attacks that the row needs to kill the column"
	case project.Edge:
		return "How much more the row gives for its cost than the column. " + valueIsAModel
	}
	what := "Chance that the row wins"
	if measure == project.HPLeft {
		what = "The row’s share of hit points left, less the column’s"
	}
	return what + [...]string{
		combat.Coin: "; a coin decides who fires first", combat.First: ", firing first",
		combat.Second: ", firing second", combat.Simultaneous: "; both fire at once",
	}[a.Order()] + a.initiativeNote()
}

// initiativeNote qualifies a caption's words on who fires first, where a formula has the first say.
func (a *Arena) initiativeNote() string {
	if a.Roster().HasFormula(rules.Initiative) {
		return " at equal initiative"
	}
	return ""
}

// notedClasses is the largest roster whose cells have room for a note.
const notedClasses = 8

// HeatMapID is the chart of who beats whom.
const HeatMapID = "heat-map"

func (a *Arena) heatMap(
	ctx context.Context, measure project.Measure, values [][]float64, checks []game.Check, picked *report.GridPlace,
) report.Block {
	heat := &report.HeatMap{
		Rows: a.Names(), Columns: a.Names(), Unit: measure.Shown(a.Roster().Rules.Clock), Picked: picked,
		Cells: make([][]report.HeatCell, a.Len()), Describe: a.describeCell,
	}
	for i, row := range values {
		heat.Cells[i] = make([]report.HeatCell, len(row))
		for j, v := range row {
			switch cell := &heat.Cells[i][j]; {
			case i == j || measure == project.Edge && a.Class(i).Cost*a.Class(j).Cost == 0:
				cell.Value = math.NaN()
			case math.IsNaN(v):
				cell.Value, cell.Note = v, "too large"
			case a.Len() <= notedClasses:
				cell.Value, cell.Note = v, hitsNote(ctx, a.Pair(i, j))
			default:
				cell.Value = v
			}
		}
	}
	for _, c := range checks {
		for _, part := range c.Parts {
			if at := part.Worst; min(at.Class, at.Against) >= 0 && !part.Met && !part.Unknown() && !c.Target.IfPossible {
				heat.Cells[at.Class][at.Against].Flagged = true
			}
		}
	}
	title := "Who beats whom"
	switch measure {
	case project.Win:
		heat.Centre, heat.Reach = 0.5, 0.3
	case project.HPLeft:
		title, heat.Reach = "Who wins by how much", 0.7
	case project.Edge:
		title, heat.Reach = "Who gives more for the money", 0.5
	case project.TimeToKill, project.AttacksToKill:
		title, heat.Centre = project.Measures[measure].Label, median(values)
		heat.Reach = -heat.Centre // Quicker is better.
	}
	caption := a.gridCaption(measure) + dashNote(values)
	block := report.Block{ID: HeatMapID, Title: title, Caption: caption, Chart: &report.Chart{Heat: heat}}
	a.markSimulated(ctx, &block, measure)
	return block
}

// hitsNote reads "kills in 9 hits". The cell across the diagonal has the opponent's.
func hitsNote(ctx context.Context, p game.Pair) string {
	switch hits := p.HitsToKill(ctx); {
	case math.IsInf(hits.Mean, 1):
		return "cannot kill"
	case math.IsNaN(hits.Mean):
		return ""
	case hits.Mean == 1:
		return "kills in 1 hit"
	default:
		return "kills in " + hitsText(hits) + " hits"
	}
}

func hitsText(hits game.Hits) string {
	switch {
	case math.IsInf(hits.Mean, 1):
		return "∞"
	case math.IsNaN(hits.Mean):
		return "?"
	case hits.Fixed:
		return project.Decimal(hits.Mean)
	}
	return fmt.Sprintf("%.1f", hits.Mean)
}

func median(times [][]float64) float64 {
	all := slices.DeleteFunc(slices.Concat(times...), func(v float64) bool { return v <= 0 || math.IsInf(v, 0) || math.IsNaN(v) })
	if len(all) == 0 {
		return 1
	}
	slices.Sort(all)
	return all[len(all)/2]
}

// describeCell gives both seats, since the first shot alone can make a counter.
func (a *Arena) describeCell(at report.GridPlace) string {
	if at.Row == at.Column {
		return ""
	}
	// This runs as the pointer moves, and nearly always asks for a fight that the engine remembers.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second/2)
	defer cancel()
	p := a.Pair(at.Row, at.Column)
	if p.HasState() {
		cancel() // It is told only if it is remembered.
	}
	outcome, err := p.Outcome(ctx)
	if err != nil {
		return ""
	}
	if math.IsNaN(outcome.Ahead) {
		return fmt.Sprintf("%s v %s\nToo large to work out", a.Name(at.Row), a.Name(at.Column))
	}
	chance, odds := project.Chance.Format, outcome.Odds(a.Order())
	text := fmt.Sprintf("%s v %s\nWins %s, loses %s", a.Name(at.Row), a.Name(at.Column), chance(odds.Win), chance(odds.Loss))
	if odds.Draw > 0 {
		text += ", draws " + chance(odds.Draw)
	}
	for _, side := range [][2]int{{at.Row, at.Column}, {at.Column, at.Row}} {
		if bonus := a.Bonus(side[0], side[1]); bonus != 1 {
			text += fmt.Sprintf("\n%s has a bonus of %s", a.Name(side[0]), project.Times.Format(bonus))
		}
	}
	if outcome.HasState() {
		// The other turn orders would each have to be worked out afresh.
		return text + "\n" + report.MethodSentence(outcome.Sampling(a.Order()))
	}
	return text + fmt.Sprintf("\nFiring first %s, second %s\nKills in %s hits, dies in %s",
		chance(outcome.Odds(combat.First).Win), chance(outcome.Odds(combat.Second).Win),
		hitsText(p.HitsToKill(ctx)), hitsText(p.Swapped().HitsToKill(ctx)))
}

// lopsided names the most one-sided matchup.
func (a *Arena) lopsided(win [][]float64) report.Verdict {
	if a.Len() < 2 {
		return tooFew
	}
	winner, loser, best := 0, 0, -1.0
	for i := range win {
		for j := range win {
			if i != j && win[i][j] > best {
				winner, loser, best = i, j, win[i][j]
			}
		}
	}
	if best <= 0 && dashNote(win) != "" {
		return report.Verdict{Tone: report.Warning, Headline: "No fight that can be worked out has a winner"}
	}
	if best == 0 {
		return report.Verdict{Tone: report.Warning, Headline: "Nobody wins: every fight is a draw"}
	}
	return report.Verdict{Headline: fmt.Sprintf("Most one-sided: %s beats %s %s of the time",
		a.Name(winner), a.Name(loser), project.Chance.Format(win[winner][loser]))}
}

var tooFew = report.Verdict{Headline: "A fight takes two classes", Detail: "Add a class, or put more in play."}

// harmless warns of classes that can hurt nobody, which is more often a slip than a design.
func (a *Arena) harmless() []string {
	var names []string
	for i := range a.Len() {
		if a.Harmless(i) {
			names = append(names, a.Name(i))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{report.List(names) + " cannot hurt anyone, with no damage or no accuracy."}
}
