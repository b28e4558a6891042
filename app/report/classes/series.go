package classes

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// SeriesID is the chart of the chance to have won by each round, which closes in on the chance to win.
const SeriesID = "series"

// DefaultEpsilon is the undecided chance at which the series is cut off.
const DefaultEpsilon = 1e-4

// drawnRounds is the most rounds that get a point of their own.
const drawnRounds = 400

// Rounds is a win chance built up round by round.
type Rounds struct {
	Class       string    `json:"class"`
	Against     string    `json:"against"`
	Exact       float64   `json:"exact"`
	PartialSums []float64 `json:"partial_sums"`
	TailBounds  []float64 `json:"tail_bounds"`
	Seconds     []float64 `json:"seconds"`
	// Truncated says that the limit on rounds came before the cut-off.
	Truncated bool `json:"truncated"`
	// Method is "exact" or "simulated", and Error the standard error of Exact.
	Method string  `json:"method"`
	Error  float64 `json:"error"`
}

// Series reports class i's chance against class j, round by round, until less than epsilon is undecided.
func (a *Arena) Series(ctx context.Context, i, j int, epsilon float64) (report.With[Rounds], error) {
	s, err := a.Pair(i, j).Series(ctx, epsilon)
	if err != nil {
		return report.With[Rounds]{}, err
	}
	list := func(values []float64) []float64 { return append([]float64{}, values...) } // Empty, not null.
	r := report.Report{
		Title: "Round by round",
		Verdict: report.Verdict{Headline: fmt.Sprintf("%s beats %s %s of the time",
			a.Name(i), a.Name(j), project.FormatChance(s.Exact, 2)), Detail: a.course(s).caption(epsilon) + "."},
		Blocks: []report.Block{{ID: "rounds", Title: a.seriesTitle(i, j), Table: a.course(s).table()}},
	}
	rounds := Rounds{
		a.Name(i), a.Name(j), s.Exact, list(s.PartialSums), list(s.TailBounds), list(s.Seconds), s.Truncated,
		report.Method(s.Sampling), s.Sampling.Error,
	}
	return report.WithResult(r, rounds), nil
}

func (a *Arena) seriesTitle(i, j int) string {
	return fmt.Sprintf("%s v %s, round by round", a.Name(i), a.Name(j))
}

// course words a series. A simulated one has only the rounds in which some fight ended, so it is
// placed by the clock, and its rounds are not numbered.
type course struct {
	combat.Series
	clock project.Clock
}

func (a *Arena) course(s combat.Series) course { return course{s, a.Roster().Rules.Clock} }

func (c course) isByClock() bool { return c.Sampling.Simulated() }

// axis is that of [course.place]. It has no upper end yet.
func (c course) axis() report.Axis {
	switch {
	case !c.isByClock():
		return report.Axis{Label: "Round", Min: 1, Whole: true}
	case c.clock == project.InTurns:
		return report.Axis{Label: "Turn", Min: 1, Whole: true}
	}
	return report.Axis{Label: "Seconds", Unit: project.Figure}
}

// place returns where entry n stands on the axis.
func (c course) place(n int) float64 {
	if c.isByClock() {
		return c.axis().Min + c.Seconds[n]
	}
	return float64(n + 1)
}

// moment names entry n: "round 4", "turn 4" or "3 s".
func (c course) moment(n int) string {
	if axis := c.axis(); axis.Whole {
		return strings.ToLower(axis.Label) + " " + report.Thousands(int64(c.place(n)))
	}
	return project.Seconds.Format(c.place(n))
}

func (c course) table() *report.Table {
	t := &report.Table{Columns: []report.Column{
		{Key: "round", Heading: "Round"}, report.MomentColumn(c.clock),
		{Key: "partial_sum", Heading: "Has won"}, {Key: "tail_bound", Heading: "Still fighting"},
	}}
	first := 0
	if c.isByClock() {
		first = 1
	}
	t.Columns = t.Columns[first:]
	for n, sum := range c.PartialSums {
		row := []report.Cell{
			report.Number(float64(n+1), project.Plain), report.Moment(c.clock, c.Seconds[n]),
			report.Number(sum, project.Chance), report.Number(c.TailBounds[n], project.Chance),
		}
		t.Add(row[first:]...)
	}
	return t
}

// cutOff returns the first round, from 1, after which less than epsilon is undecided, or 0.
func cutOff(s combat.Series, epsilon float64) int {
	return 1 + slices.IndexFunc(s.TailBounds, func(bound float64) bool { return bound < epsilon })
}

const stalemate = "A stalemate: neither can hurt the other, so it is a draw"

func (c course) caption(epsilon float64) string {
	if len(c.PartialSums) == 0 {
		return stalemate
	}
	start := "The wins add up to " + project.FormatChance(c.Exact, 2) + report.SimulatedNote(c.Sampling)
	if cut := cutOff(c.Series, epsilon); cut > 0 {
		return fmt.Sprintf("%s. After %s, under %s of fights are still going", start, c.moment(cut-1), project.Percent.Format(epsilon))
	}
	last := len(c.TailBounds) - 1
	return fmt.Sprintf("%s. It is shown to %s, when %s of fights are still going", start, c.moment(last), project.Chance.Format(c.TailBounds[last]))
}

// trace calls mark for each point of the chart, as far as end at least.
func (c course) trace(end float64, mark func(x, won, undecided float64)) {
	last := len(c.PartialSums) - 1
	if !c.isByClock() {
		for n := 0; n < int(end) || n <= last; n += int(end)/drawnRounds + 1 {
			mark(float64(n+1), c.PartialSums[min(n, last)], c.TailBounds[min(n, last)])
		}
		return
	}
	won, undecided := 0.0, 1.0
	mark(c.axis().Min, won, undecided)
	for n := 0; n <= last; n += last/drawnRounds + 1 {
		mark(c.place(n), won, undecided)
		won, undecided = c.PartialSums[n], c.TailBounds[n]
		mark(c.place(n), won, undecided)
	}
	mark(max(end, c.place(last)), c.PartialSums[last], c.TailBounds[last])
}

func (a *Arena) seriesChart(ctx context.Context, i, j int, epsilon float64) report.Block {
	block := report.Block{ID: SeriesID, Title: a.seriesTitle(i, j)}
	// The line runs on well past the cut-off, to show that nothing more happens.
	s, err := a.Pair(i, j).Series(ctx, epsilon*1e-8)
	switch {
	case err != nil:
		block.Chart = &report.Chart{Empty: "This fight is too large to follow round by round."}
		return block
	case len(s.PartialSums) == 0:
		block.Chart = &report.Chart{Empty: stalemate + "."}
		return block
	}
	fight := a.course(s)
	c := &report.Chart{
		X: fight.axis(), Y: report.ChanceAxis(a.Name(i) + " has won"),
		Guides: []report.Guide{{At: s.Exact, Label: "in the end " + project.FormatChance(s.Exact, 2), Ink: report.TextInk}},
	}
	c.X.Max = fight.place(len(s.PartialSums) - 1)
	if cut := cutOff(s, epsilon); cut > 0 {
		settled := fight.place(cut - 1)
		c.X.Max = max(report.Headroom(settled*1.08), 4)
		c.Guides = append(c.Guides, report.Guide{At: settled, Upright: true, Label: "all but settled", Ink: report.MutedInk})
	}
	line := report.Line{Name: a.Name(i) + " has won", Ink: a.ink(i), Unlabelled: true}
	band := report.Band{Name: "still fighting", Ink: a.ink(i)}
	fight.trace(c.X.Max, func(x, won, undecided float64) {
		line.Points = append(line.Points, report.Point{X: x, Y: won})
		band.X, band.Low, band.High = append(band.X, x), append(band.Low, won), append(band.High, min(won+undecided, 1))
	})
	c.Lines, c.Bands = []report.Line{line}, []report.Band{band}
	block.Caption, block.Chart = a.Name(i)+"’s"+strings.TrimPrefix(fight.caption(epsilon), "The"), c
	return block
}
