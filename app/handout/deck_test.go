package handout

import (
	"fmt"
	"strings"

	"ballast/app/chart/charttest"
	"ballast/app/project"
	"ballast/app/report"
)

// madeUpDeck has every kind of block, for that many classes.
func madeUpDeck(classes int) Deck {
	names := charttest.Names(classes)
	stats := &report.Table{Columns: []report.Column{{Heading: "Class"}, {Heading: "Hit points"}, {Heading: "Accuracy"}, {Heading: "Target"}, {Heading: "Notes"}}}
	wins := &report.Table{Columns: []report.Column{{Heading: "Class"}}}
	for i, name := range names {
		stats.Add(report.Text(name), report.Number(float64(1000+i), project.Plain), report.Number(0.66, project.Percent),
			report.Text([]string{"on target", "5.8 points over"}[i%2]).Toned([]report.Tone{report.Good, report.Warning}[i%2]),
			report.Text(strings.Repeat("Slow to turn and hard to sink. ", i%3*3)))
		wins.Columns = append(wins.Columns, report.Column{Heading: name})
		row := []report.Cell{report.Text(name)}
		for j := range names {
			row = append(row, report.Number(charttest.Win(i, j), project.Chance))
		}
		wins.Add(row...)
	}
	return Deck{Title: "Three ships", Subtitle: fmt.Sprintf("Proposed, against Live · %d classes", classes), Reports: []report.Report{
		{
			Title:    "Class balance",
			Verdict:  report.Verdict{Tone: report.Warning, Headline: "2 of 3 targets are missed", Detail: "Raising Destroyer’s accuracy from 93% to 96% meets all three."},
			Warnings: []string{"Cruiser counters Destroyer only when it fires first."},
			Blocks: []report.Block{
				charttest.Matchups(classes), {Title: "Stats", Caption: "As they stand", Table: stats}, {Title: "Win chances", Table: wins},
				charttest.Sweep(classes - 1), charttest.Series(), charttest.PickRates(classes),
			},
		},
		{Title: "Damage curve", Verdict: report.Verdict{Tone: report.Good, Headline: "Fire volley deals 50 on average"}, Blocks: []report.Block{charttest.Curve()}},
		{Title: "Duel", Verdict: report.Verdict{Headline: "Hold fire until 0.33", Detail: "After that, fire at random."}},
		{
			Title:   "Tower defence",
			Verdict: report.Verdict{Tone: report.Bad, Headline: "Wave 4 breaks through", Detail: "Two more towers → no leaks."},
			Blocks:  []report.Block{charttest.Level(14, 7), charttest.Waves()},
		},
	}}
}
