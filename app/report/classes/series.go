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
			a.Name(i), a.Name(j), project.FormatChance(s.Exact, 2)), Detail: seriesCaption(s, epsilon) + "."},
		Blocks: []report.Block{{ID: "rounds", Title: a.seriesTitle(i, j), Table: roundsTable(s, a.Roster().Rules.Clock)}},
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

func roundsTable(s combat.Series, clock project.Clock) *report.Table {
	t := &report.Table{Columns: []report.Column{
		{Key: "round", Heading: "Round"}, report.MomentColumn(clock),
		{Key: "partial_sum", Heading: "Has won"}, {Key: "tail_bound", Heading: "Still fighting"},
	}}
	for n, sum := range s.PartialSums {
		t.Add(report.Number(float64(n+1), project.Plain), report.Moment(clock, s.Seconds[n]),
			report.Number(sum, project.Chance), report.Number(s.TailBounds[n], project.Chance))
	}
	return t
}

// cutOff returns the first round, from 1, after which less than epsilon is undecided, or 0.
func cutOff(s combat.Series, epsilon float64) int {
	return 1 + slices.IndexFunc(s.TailBounds, func(bound float64) bool { return bound < epsilon })
}

const stalemate = "A stalemate: neither can hurt the other, so it is a draw"

func seriesCaption(s combat.Series, epsilon float64) string {
	if len(s.PartialSums) == 0 {
		return stalemate
	}
	start := "The wins add up to " + project.FormatChance(s.Exact, 2) + report.SimulatedNote(s.Sampling)
	if round := cutOff(s, epsilon); round > 0 {
		return fmt.Sprintf("%s. After round %s, under %s of fights are still going",
			start, report.Thousands(int64(round)), project.Percent.Format(epsilon))
	}
	last := len(s.TailBounds)
	return fmt.Sprintf("%s. It is shown to round %s, when %s of fights are still going",
		start, report.Thousands(int64(last)), project.Chance.Format(s.TailBounds[last-1]))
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
	cut := cutOff(s, epsilon)
	c := &report.Chart{
		X: report.Axis{Label: "Round", Min: 1, Max: float64(len(s.PartialSums)), Whole: true}, Y: report.ChanceAxis(a.Name(i) + " has won"),
		Guides: []report.Guide{{At: s.Exact, Label: "in the end " + project.FormatChance(s.Exact, 2), Ink: report.TextInk}},
	}
	if cut > 0 {
		c.X.Max = max(report.Headroom(float64(cut)*1.08), 4)
		c.Guides = append(c.Guides, report.Guide{At: float64(cut), Upright: true, Label: "all but settled", Ink: report.MutedInk})
	}
	line := report.Line{Name: a.Name(i) + " has won", Ink: a.ink(i), Unlabelled: true}
	band := report.Band{Name: "still fighting", Ink: a.ink(i)}
	last, stride := len(s.PartialSums)-1, int(c.X.Max)/drawnRounds+1
	for n := 0; n < int(c.X.Max) || n <= last; n += stride {
		round, sum, tail := float64(n+1), s.PartialSums[min(n, last)], s.TailBounds[min(n, last)]
		line.Points = append(line.Points, report.Point{X: round, Y: sum})
		band.X, band.Low, band.High = append(band.X, round), append(band.Low, sum), append(band.High, min(sum+tail, 1))
	}
	c.Lines, c.Bands = []report.Line{line}, []report.Band{band}
	block.Caption, block.Chart = a.Name(i)+"’s"+strings.TrimPrefix(seriesCaption(s, epsilon), "The"), c
	return block
}
