package towers

import (
	"context"
	"fmt"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/tower"
)

// The blocks that compare easy, normal and hard.
const (
	DifficultiesID      = "difficulties"
	LivesByDifficultyID = "lives-by-difficulty"
)

// Difficulties reports how the automatic players do at easy, normal and hard.
func Difficulties(ctx context.Context, l *defence.Level) (report.Report, error) {
	played, err := l.PlayDifficulties(ctx)
	if ctx.Err() != nil {
		return report.Report{}, ctx.Err()
	}
	verdict := difficultiesVerdict(played)
	if err != nil {
		verdict = unplayable(err)
	}
	return levelReport(l, verdict, difficultiesTable(played), livesChart(played)), nil
}

// difficultiesVerdict warns of a difficulty that is lost, since a person may do no better.
func difficultiesVerdict(played []defence.GamesAt) report.Verdict {
	var won, lost, wonCarelessly []string
	for _, at := range played {
		if at.Careful.Won() {
			won = append(won, at.Difficulty.Key())
		} else {
			lost = append(lost, at.Difficulty.Key())
		}
		if at.Careless.Won() {
			wonCarelessly = append(wonCarelessly, at.Difficulty.Key())
		}
	}
	v := report.Verdict{Tone: report.Good, Headline: "The careful player wins on " + report.List(won)}
	switch {
	case len(won) == 0:
		v = report.Verdict{Tone: report.Bad, Headline: "The careful player loses at every difficulty"}
	case len(lost) > 0:
		v.Tone, v.Headline = report.Warning, v.Headline+", but loses on "+report.List(lost)
	}
	v.Detail = "The careless player wins on none. These games are simulated."
	if len(wonCarelessly) > 0 {
		v.Detail = "The careless player wins on " + report.List(wonCarelessly) + ". These games are simulated."
	}
	return v
}

func difficultiesTable(played []defence.GamesAt) report.Block {
	t := &report.Table{Columns: []report.Column{
		column("difficulty", "Difficulty"), column("careful", "Careful player"), column("leaks", "Leaks"),
		column("careless", "Careless player"), column("careless_leaks", "Leaks"),
	}}
	for _, at := range played {
		t.Add(
			report.Text(project.Difficulties[at.Difficulty].Label),
			endCell(at.Careful, at.Lives),
			report.Whole(at.Careful.Leaks),
			endCell(at.Careless, at.Lives),
			report.Whole(at.Careless.Leaks),
		)
	}
	return report.Block{ID: DifficultiesID, Title: "Easy, normal and hard", Caption: "Simulated, with the level’s build order", Table: t}
}

// endCell says how a game ended that began with so many lives.
func endCell(game tower.Game, lives int) report.Cell {
	if !game.Won() {
		return report.Text(fmt.Sprint("loses in wave ", game.LostIn)).Toned(report.Bad)
	}
	return report.Text(fmt.Sprintf("wins, %d of %s", game.Rounds[len(game.Rounds)-1].Lives, report.Count(lives, "life", "lives")))
}

func livesChart(played []defence.GamesAt) report.Block {
	chart := &report.Chart{Empty: "There are no waves to play yet."}
	if len(played) > 0 {
		chart = &report.Chart{X: waveAxis(len(played[0].Careful.Rounds))}
	}
	var all [][]report.Point
	for i, at := range played {
		lives := byWave(at.Careful.Rounds, func(r tower.Round) float64 { return float64(r.Lives) })
		name := project.Difficulties[at.Difficulty].Label
		chart.Lines = append(chart.Lines, report.Line{Name: name, Ink: report.Ink(i), Dots: true, Points: lives})
		all = append(all, lives)
	}
	chart.Y = countAxis("Lives", all...)
	return report.Block{ID: LivesByDifficultyID, Title: "Where the lives go", Caption: "The careful player’s lives after each wave", Chart: chart}
}
