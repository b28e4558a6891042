package classes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/metagame"
)

// The chart and the table of pick rates, and the table of counter rings.
const (
	PickRatesID = "pick-rates"
	MetagameID  = "metagame"
	RingsID     = "rings"
)

// Picks is the mix of classes that players will settle on.
type Picks struct {
	Classes []string `json:"classes"`
	// LikelyPickRates are a model of players who favour what wins. PickRates and WinRates suppose that they play perfectly.
	// All are NaN for a class that is left out, as one of its fights is too large to work out.
	LikelyPickRates Figures    `json:"likely_pick_rates"`
	PickRates       Figures    `json:"pick_rates"`
	WinRates        Figures    `json:"win_rates"`
	Unique          bool       `json:"unique"`
	Dominated       []string   `json:"dominated"`
	Rings           [][]string `json:"rings"`
	// Simulated says that some of the matchups are.
	Simulated bool `json:"simulated"`
}

// Metagame reports the pick rates of the classes in play.
func (a *Arena) Metagame(ctx context.Context) (report.With[Picks], error) {
	if err := checkMetagameSize(a.Len()); err != nil {
		return report.With[Picks]{}, err
	}
	m, err := a.Matrix(ctx)
	if err != nil {
		return report.With[Picks]{}, err
	}
	known := a.KnownPart(m)
	var names []string
	for _, i := range known.Kept {
		names = append(names, a.Name(i))
	}
	r, err := PickRates(ctx, names, known.Win)
	if err != nil {
		return r, err
	}
	for row, i := range known.Kept {
		r.Blocks[0].Chart.Bars[0].Inks[row] = a.ink(i)
	}
	if a.Roster().CostsDiffer() {
		r.Verdict.Tone, r.Verdict.Detail = report.Neutral, "That is if all cost the same; Value for cost counts their prices. "+r.Verdict.Detail
	}
	if len(known.LeftOut) > 0 {
		a.markLeftOut(&r, known.LeftOut)
		r.Warnings = a.TooLargeWarnings(m.Win)
	}
	r.Result.Simulated = m.Simulated()
	r.MarkSimulated(r.Result.Simulated)
	return r, nil
}

// markLeftOut puts the classes that have no pick rate back into a report on the others, in the roster's order.
func (a *Arena) markLeftOut(r *report.With[Picks], leftOut []int) {
	picks, table := &r.Result, r.Blocks[1].Table
	picks.Classes = a.Names()
	unknown := report.Number(math.NaN(), project.Chance)
	var names []string
	for _, i := range leftOut {
		names = append(names, a.Name(i))
		picks.LikelyPickRates = slices.Insert(picks.LikelyPickRates, i, math.NaN())
		picks.PickRates = slices.Insert(picks.PickRates, i, math.NaN())
		picks.WinRates = slices.Insert(picks.WinRates, i, math.NaN())
		table.Rows = slices.Insert(table.Rows, i, []report.Cell{report.Text(a.Name(i)), unknown, unknown, unknown, {}})
	}
	without := "Without " + report.List(names)
	const why = ", as a fight is too large to work out. "
	r.Verdict.Tone = report.Warning
	r.Verdict.Headline = without + ": " + strings.ToLower(r.Verdict.Headline[:1]) + r.Verdict.Headline[1:]
	for i := range r.Blocks {
		r.Blocks[i].Caption = without + why + r.Blocks[i].Caption
	}
}

func checkMetagameSize(classes int) error {
	if classes < 1 || classes > metagame.MaxClasses {
		return fmt.Errorf("pick rates need from 1 to %d classes in play, not %d", metagame.MaxClasses, classes)
	}
	return nil
}

// PickRates reports the pick rates for any table in which win[i][j] is the
// chance that class i beats class j.
func PickRates(ctx context.Context, names []string, win [][]float64) (report.With[Picks], error) {
	if err := checkMetagameSize(len(names)); err != nil {
		return report.With[Picks]{}, err
	}
	result, err := metagame.Solve(ctx, win, nil)
	if err != nil {
		return report.With[Picks]{}, err
	}
	g := equilibrium{result, names}
	picks := Picks{
		Classes:         names,
		LikelyPickRates: result.Likely.PickRates,
		PickRates:       result.PickRates,
		WinRates:        result.WinRates,
		Unique:          result.Unique,
		Dominated:       []string{},
		Rings:           [][]string{},
	}
	for _, d := range result.Dominated {
		picks.Dominated = append(picks.Dominated, names[d.Class])
	}
	for _, ring := range result.Rings {
		picks.Rings = append(picks.Rings, g.named(ring.Classes))
	}
	r := report.Report{Title: "Pick rates", Verdict: g.verdict(), Blocks: []report.Block{g.chart(), g.table(), g.rings()}}
	return report.WithResult(r, picks), nil
}

// equilibrium is the solver's mix of classes, with their names.
type equilibrium struct {
	metagame.Result
	names []string
}

func (g equilibrium) named(classes []int) []string {
	names := make([]string, len(classes))
	for k, i := range classes {
		names[k] = g.names[i]
	}
	return names
}

// rareShare is the part of an equal share of the picks under which a class counts as rarely picked.
const rareShare = 0.25

// IsRarelyPicked judges the likely pick rate of one of so many classes.
func IsRarelyPicked(rate float64, classes int) bool { return rate < rareShare/float64(classes) }

func (g equilibrium) verdict() report.Verdict {
	if g.AnyMix {
		return report.Verdict{Tone: report.Good, Headline: "Every matchup is even, so any mix is stable", Detail: "Players have no reason to prefer one class."}
	}
	rates := g.Likely.PickRates
	var rare []string
	for i, rate := range rates {
		if IsRarelyPicked(rate, len(rates)) {
			rare = append(rare, g.names[i])
		}
	}
	most, least := slices.Index(rates, slices.Max(rates)), slices.Index(rates, slices.Min(rates))
	detail := fmt.Sprintf("In this model %s is picked most, %s of the time", g.names[most], project.Chance.Format(rates[most]))
	if len(rare) > 0 {
		return report.Verdict{
			Tone: report.Warning, Headline: fmt.Sprintf("Players are likely to pass over %d of %d classes", len(rare), len(rates)),
			Detail: detail + ". Rarely picked: " + joinSome(rare, listedLimits) + ".",
		}
	}
	detail += fmt.Sprintf(", and %s least, %s.", g.names[least], project.Chance.Format(rates[least]))
	return report.Verdict{Tone: report.Good, Headline: "Every class is worth picking", Detail: detail}
}

func (g equilibrium) chart() report.Block {
	bars := report.Bars{Name: "Pick rate", Labelled: true}
	for i, rate := range g.Likely.PickRates {
		bars.Points, bars.Inks = append(bars.Points, report.Point{X: float64(i), Y: rate}), append(bars.Inks, report.Ink(i))
	}
	return report.Block{
		ID: PickRatesID, Title: "What players will pick",
		Caption: "Likely pick rates: a model of players who favour what wins, but do not play perfectly",
		Chart: &report.Chart{
			X: report.Axis{Names: g.names}, Bars: []report.Bars{bars},
			Y: report.Axis{Label: "Share of all picks", Unit: project.Chance, Max: min(1, report.Headroom(slices.Max(g.Likely.PickRates)*1.1))},
		},
	}
}

func (g equilibrium) table() report.Block {
	notes := make([]report.Cell, len(g.names))
	for _, d := range g.Dominated {
		note := "by a mix of others"
		if len(d.By) > 0 {
			note = "by " + report.List(g.named(d.By))
		}
		notes[d.Class] = report.Text(note).Toned(report.Warning)
	}
	t := &report.Table{Columns: []report.Column{
		{Key: "class", Heading: "Class"}, {Key: "likely_pick_rate", Heading: "Likely"},
		{Key: "pick_rate", Heading: "If perfect"}, {Key: "win_rate", Heading: "Wins v that mix"}, {Key: "dominated", Heading: "Dominated"},
	}}
	for i, name := range g.names {
		t.Add(report.Text(name), report.Number(g.Likely.PickRates[i], project.Chance),
			report.Number(g.PickRates[i], project.Chance), report.Number(g.WinRates[i], project.Chance), notes[i])
	}
	caption := "If everyone played perfectly, they would pick the mix that no class beats. A dominated class does worse than another choice against every opponent"
	if !g.Unique {
		caption += ". Other perfect mixes exist; this is the most even"
	}
	return report.Block{ID: MetagameID, Title: "Pick rates", Caption: caption, Table: t}
}

func (g equilibrium) rings() report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "ring", Heading: "Ring"}, {Key: "weakest", Heading: "Weakest link"}}}
	for _, ring := range g.Rings {
		t.Add(report.Text(strings.Join(g.named(ring.Classes), " › ")), report.Number(ring.Weakest, project.Chance))
	}
	caption := "Each beats the next, and the last beats the first"
	if len(g.Rings) == 0 {
		caption = "There are none: no chain of counters comes back to where it began"
	}
	return report.Block{ID: RingsID, Title: "Counter rings", Caption: caption, Table: t}
}
