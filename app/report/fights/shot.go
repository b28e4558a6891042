package fights

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
	"ballast/solver/formula"
)

// ShotID is the chart, or the table, of what one shot deals.
const ShotID = "shot"

const (
	shotTitle = "What one shot deals"
	// mostAmounts is how many amounts get a bar or a row each. More are put together in ranges of one width.
	mostAmounts = 60
	// mostNamed is how many bars stand side by side, each over its own amount. More stand on a scale.
	mostNamed = 6
)

// splitShot parts the chance of dealing nothing from the other amounts.
func splitShot(shot game.Shot) (nothing float64, amounts []combat.Point) {
	if len(shot) > 0 && shot[0].Value == 0 {
		return shot[0].Chance, shot[1:]
	}
	return 0, shot
}

// inRanges adds up ascending amounts in ranges of a round width, each given by its start.
// The width is 0 if they are few enough to stay as they are.
func inRanges(amounts []combat.Point) (ranges []combat.Point, width float64) {
	if len(amounts) <= mostAmounts {
		return amounts, 0
	}
	width = report.RoundUp(amounts[len(amounts)-1].Value / mostAmounts)
	for _, amount := range amounts {
		start := project.Tidy(width * math.Floor(amount.Value/width+1e-9))
		if len(ranges) == 0 || ranges[len(ranges)-1].Value != start {
			ranges = append(ranges, combat.Point{Value: start})
		}
		ranges[len(ranges)-1].Chance += amount.Chance
	}
	return ranges, width
}

func (f Fight) shotChart(shot game.Shot) report.Block {
	class, opponent := f.names()
	caption := fmt.Sprintf("%s’s first shot at %s", class, opponent)
	nothing, amounts := splitShot(shot)
	amounts, width := inRanges(amounts)
	if width > 0 {
		caption += ", in ranges of " + project.Decimal(width)
	}
	bars := report.Bars{Name: class, Ink: f.ink(f.class)}
	if nothing > 0 {
		bars.Points, bars.Inks = []report.Point{{Y: nothing}}, []report.Ink{report.MutedInk}
		caption += "; " + exactChance(nothing) + " miss or deal nothing"
	}
	for _, amount := range amounts {
		bars.Points = append(bars.Points, report.Point{X: amount.Value + width/2, Y: amount.Chance})
		bars.Inks = append(bars.Inks, bars.Ink)
	}
	axis := report.Axis{Label: "Damage"}
	if width == 0 && len(bars.Points) <= mostNamed {
		bars.Labelled = true
		for i := range bars.Points {
			axis.Names = append(axis.Names, formula.FormatNumber(bars.Points[i].X))
			bars.Points[i].X = float64(i)
		}
	}
	c := &report.Chart{X: axis, Y: report.Axis{Label: "Chance", Unit: project.Chance}, Bars: []report.Bars{bars}}
	return report.Block{ID: ShotID, Title: shotTitle, Caption: caption, Chart: c}
}

func (f Fight) shotTable(shot game.Shot) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "damage", Heading: "Damage"}, {Key: "chance", Heading: "Chance"}}}
	nothing, amounts := splitShot(shot)
	if nothing > 0 {
		t.Add(report.Whole(0), report.Number(nothing, project.Chance))
	}
	amounts, width := inRanges(amounts)
	for _, amount := range amounts {
		t.Add(report.Number(amount.Value, project.Figure), report.Number(amount.Chance, project.Chance))
	}
	block := report.Block{ID: ShotID, Title: shotTitle, Table: t}
	if width > 0 {
		block.Caption = "Each row is a range of " + project.Decimal(width) + ", from the amount shown"
	}
	return block
}

var seenAmount = project.Quantity{Label: "An amount", Max: 1e12, Span: project.Limits{Max: 100, Step: 1}}

// parseAmounts reads a list such as "58, 71, 66" or "1,250; 980".
func parseAmounts(typed string) ([]float64, error) {
	var amounts []float64
	for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return unicode.IsSpace(r) || r == ';' }) {
		words := []string{strings.Trim(word, ",")}
		if _, err := seenAmount.Parse(words[0]); err != nil {
			words = strings.FieldsFunc(word, func(r rune) bool { return r == ',' }) // As in 58,71,66.
		}
		for _, one := range words {
			amount, err := seenAmount.Parse(one)
			if err != nil {
				return nil, fmt.Errorf("each amount %w", err)
			}
			amounts = append(amounts, amount)
		}
	}
	return amounts, nil
}

// JudgeSeen says whether a shot can deal the amounts that the designer has seen in her game.
// The headline is empty if she has typed none.
func JudgeSeen(shot game.Shot, typed string) report.Verdict {
	amounts, err := parseAmounts(typed)
	switch {
	case err != nil:
		return report.Verdict{Tone: report.Warning, Headline: err.Error()}
	case len(amounts) == 0 || len(shot) == 0:
		return report.Verdict{}
	}
	needsRounding := false
	for _, seen := range amounts {
		nearest := slices.MinFunc(shot, func(a, b combat.Point) int {
			return cmp.Compare(math.Abs(a.Value-seen), math.Abs(b.Value-seen))
		}).Value
		switch off := math.Abs(nearest - seen); {
		case off <= 1e-9*max(1, seen):
		case off < 1-1e-9 && seen == math.Trunc(seen):
			needsRounding = true
		default:
			headline := fmt.Sprintf("%s is not possible; the nearest is %s", project.Decimal(seen), formula.FormatNumber(nearest))
			return report.Verdict{Tone: report.Bad, Headline: headline}
		}
	}
	headline := "all are possible"
	if len(amounts) == 1 {
		headline = "that is possible"
	}
	if needsRounding {
		return report.Verdict{Tone: report.Warning, Headline: headline + " only if the game rounds, which these formulas do not"}
	}
	return report.Verdict{Tone: report.Good, Headline: headline}
}
