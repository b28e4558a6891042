package towers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/game/defence"
	"ballast/app/report"
	"ballast/solver"
	"ballast/solver/tower"
)

// The blocks of the variety test.
const (
	PairsID    = "variety-pairs"
	attemptsID = "variety-attempts"
)

// Variety is the result of a variety test.
type Variety struct {
	// Types names each family of turrets by its first tier.
	Types   []string   `json:"types"`
	Winners [][]string `json:"winners"`
	// Common has the types that are in every winner.
	Common     []string `json:"common"`
	ControlWon bool     `json:"control_won"`
	Control    Attempt  `json:"control"`
	// Attempts has each single turret and each pair, the best first.
	Attempts []Attempt `json:"attempts"`
	// Passed reports that the control won and nothing else did.
	Passed bool `json:"passed"`
}

// Attempt is the best game that was found with some kinds of turret.
type Attempt struct {
	Turrets   []string `json:"turrets"`
	Won       bool     `json:"won"`
	Survived  int      `json:"waves_survived"`
	LivesLost int      `json:"lives_lost"`
	Order     []string `json:"order"`

	player tower.Player
}

// Name returns "Basic + Mortar", or "All 10 types".
func (a Attempt) Name() string {
	if len(a.Turrets) > 2 {
		return fmt.Sprintf("All %d types", len(a.Turrets))
	}
	return strings.Join(a.Turrets, " + ")
}

// Outcome returns "wins" or "falls in wave 7".
func (a Attempt) Outcome() string {
	if a.Won {
		return "wins"
	}
	return fmt.Sprintf("falls in wave %d", a.Survived+1)
}

// Defender returns the player that plays the game again.
func (a Attempt) Defender() defence.Defender {
	name := a.Name()
	if len(a.Turrets) > 2 {
		name = "The mix of all turrets"
	}
	return defence.Defender{Name: name, Player: &a.player}
}

// With returns the attempt with two turrets, or with one if they are the same.
func (v Variety) With(first, second string) Attempt {
	return v.Attempts[slices.IndexFunc(v.Attempts, func(a Attempt) bool {
		one, other := a.Turrets[0], a.Turrets[len(a.Turrets)-1]
		return one == first && other == second || one == second && other == first
	})]
}

func attempt(a tower.Attempt) Attempt {
	return Attempt{a.Turrets, a.Won, a.Survived, a.LivesLost, append([]string{}, a.Player.Order...), a.Player}
}

// VarietyTest reports on the search for a win with one or two kinds of turret.
func VarietyTest(ctx context.Context, l *defence.Level, games int, progress solver.Progress) (report.With[Variety], error) {
	found, err := l.Variety(ctx, games, progress)
	if err != nil {
		return report.With[Variety]{}, err
	}
	return varietyReport(l, found, games), nil
}

func varietyReport(l *defence.Level, found tower.Findings, games int) report.With[Variety] {
	v := Variety{
		Types: found.Control.Turrets, Winners: [][]string{}, Common: append([]string{}, found.Common()...),
		ControlWon: found.Control.Won, Control: attempt(found.Control), Passed: found.Verdict == tower.NoneFound,
	}
	for _, a := range found.Winners {
		v.Winners = append(v.Winners, a.Turrets)
	}
	for _, a := range found.Subsets {
		v.Attempts = append(v.Attempts, attempt(a))
	}
	slices.SortStableFunc(v.Attempts, func(a, b Attempt) int {
		return cmp.Or(b.Survived-a.Survived, len(a.Turrets)-len(b.Turrets), a.LivesLost-b.LivesLost)
	})
	return report.WithResult(levelReport(l, v.verdict(games), pairChart(l, v), v.table()), v)
}

func (v Variety) verdict(games int) report.Verdict {
	best := v.Attempts[0]
	switch {
	case len(v.Winners) > 0:
		var names []string
		for _, turrets := range v.Winners {
			names = append(names, Attempt{Turrets: turrets}.Name())
		}
		return report.Verdict{
			Tone: report.Bad, Headline: "It can be won with only one or two turret types",
			Detail: "Won by " + report.List(names) + ". " + v.advice(),
		}
	case v.ControlWon:
		return report.Verdict{
			Tone: report.Good, Headline: "No win with one or two turret types was found",
			Detail: fmt.Sprintf("The best in %s a pair, %s, %s; all types together win. A longer search may still find one.", report.Count(games, "game", "games"), best.Name(), best.Outcome()),
		}
	}
	return report.Verdict{
		Tone: report.Warning, Headline: "Inconclusive: no win was found even with every turret type",
		Detail: fmt.Sprintf("The best mix %s, so the level may be impossible. Ease that wave, and test again.", v.Control.Outcome()),
	}
}

// advice says what to do about the winners.
func (v Variety) advice() string {
	switch {
	case len(v.Types) <= 2:
		return "The level offers no third type, so any win counts: add more turrets."
	case len(v.Winners) == 1 && len(v.Common) == 1:
		return "Weaken " + v.Common[0] + ", or add a wave that it cannot stop."
	case len(v.Winners) == 1:
		return "Weaken " + strings.Join(v.Common, " or ") + ", or add a wave that they cannot stop."
	case len(v.Common) > 0:
		return "They all have " + report.List(v.Common) + ": weaken that, or add a wave that they cannot stop."
	}
	return "They have no turret in common, so the waves are too easy or too much alike: make them harder, or more varied."
}

func (v Variety) table() report.Block {
	const alsoRans = 10
	t := &report.Table{Columns: []report.Column{column("turrets", "Turrets"), column("outcome", "Best game"), column("waves_survived", "Waves survived"), column("lives_lost", "Lives lost")}}
	t.Add(report.Text("Control: all types"), report.Text(v.Control.Outcome()), report.Whole(v.Control.Survived), report.Whole(v.Control.LivesLost))
	for i, a := range v.Attempts {
		if a.Won || i < alsoRans {
			t.Add(report.Text(a.Name()), report.Text(a.Outcome()), report.Whole(a.Survived), report.Whole(a.LivesLost))
		}
	}
	return report.Block{ID: attemptsID, Title: "The best games found", Caption: fmt.Sprintf("Out of %d single turrets and pairs, simulated", len(v.Attempts)), Table: t}
}

func pairChart(l *defence.Level, v Variety) report.Block {
	names, half := v.Types, float64(len(l.Built.Waves))/2
	heat := &report.HeatMap{Rows: names, Columns: names, Centre: half, Reach: -half}
	for range names {
		heat.Cells = append(heat.Cells, make([]report.HeatCell, len(names)))
	}
	for _, a := range v.Attempts {
		cell := report.HeatCell{Value: float64(a.Survived), Flagged: a.Won}
		if a.Won {
			cell.Note = "wins"
		}
		i, k := slices.Index(names, a.Turrets[0]), slices.Index(names, a.Turrets[len(a.Turrets)-1])
		heat.Cells[i][k], heat.Cells[k][i] = cell, cell
	}
	heat.Describe = func(at report.GridPlace) string {
		a := v.With(names[at.Row], names[at.Column])
		return a.Name() + "\nIts best game " + a.Outcome()
	}
	return report.Block{
		ID: PairsID, Title: "How far each pair gets", Chart: &report.Chart{Heat: heat},
		Caption: fmt.Sprintf("Waves survived out of %d, orange for over half. The diagonal is each type alone, with its upgrades, and a marked corner is a win",
			len(l.Built.Waves)),
	}
}
