package towers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/game/defence"
	"ballast/app/project"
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
	Winners    [][]string `json:"winners"`
	ControlWon bool       `json:"control_won"`
	Control    Attempt    `json:"control"`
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
}

// Name returns "Basic + Mortar", or "All 10 turrets".
func (a Attempt) Name() string {
	if len(a.Turrets) > 2 {
		return fmt.Sprintf("All %d turrets", len(a.Turrets))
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
	return defence.Defender{Name: name, Player: &tower.Player{Style: tower.Greedy, Order: a.Order}}
}

// With returns the attempt with two turrets, or with one if they are the same.
func (v Variety) With(first, second string) Attempt {
	return v.Attempts[slices.IndexFunc(v.Attempts, func(a Attempt) bool {
		one, other := a.Turrets[0], a.Turrets[len(a.Turrets)-1]
		return one == first && other == second || one == second && other == first
	})]
}

func attempt(a tower.Attempt) Attempt {
	return Attempt{a.Turrets, a.Won, a.Survived, a.LivesLost, a.Player.Order}
}

// VarietyTest reports on the search for a win with one or two kinds of turret.
func VarietyTest(ctx context.Context, l *defence.Level, games int, progress solver.Progress) (report.With[Variety], error) {
	found, err := l.Variety(ctx, games, progress)
	if err != nil {
		return report.With[Variety]{}, err
	}
	v := Variety{Winners: [][]string{}, ControlWon: found.Control.Won, Control: attempt(found.Control), Passed: found.Verdict == tower.NoneFound}
	for _, a := range found.Winners {
		v.Winners = append(v.Winners, a.Turrets)
	}
	for _, a := range found.Subsets {
		v.Attempts = append(v.Attempts, attempt(a))
	}
	slices.SortStableFunc(v.Attempts, func(a, b Attempt) int {
		return cmp.Or(b.Survived-a.Survived, len(a.Turrets)-len(b.Turrets), a.LivesLost-b.LivesLost)
	})
	return report.WithResult(levelReport(l, v.verdict(games), pairChart(l, v), v.table()), v), nil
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
			Tone: report.Bad, Headline: "The level can be won with only one or two turret types",
			Detail: "Won by " + report.List(names) + ". Weaken what they have in common, or add a wave that they cannot stop.",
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
	names, half := project.Names(l.Design.Turrets), float64(len(l.Built.Waves))/2
	heat := &report.HeatMap{Rows: names, Columns: names, Centre: half, Reach: -half}
	for range names {
		heat.Cells = append(heat.Cells, make([]report.HeatCell, len(names)))
	}
	for _, a := range v.Attempts {
		cell := report.HeatCell{Value: float64(a.Survived), Flagged: a.Won}
		if a.Won {
			cell.Note = "wins"
		}
		i, k := l.Kind(a.Turrets[0]), l.Kind(a.Turrets[len(a.Turrets)-1])
		heat.Cells[i][k], heat.Cells[k][i] = cell, cell
	}
	heat.Describe = func(at report.GridPlace) string {
		a := v.With(names[at.Row], names[at.Column])
		return a.Name() + "\nIts best game " + a.Outcome()
	}
	return report.Block{
		ID: PairsID, Title: "How far each pair gets", Chart: &report.Chart{Heat: heat},
		Caption: fmt.Sprintf("Waves survived out of %d, orange for over half. The diagonal is each turret alone, and a marked corner is a win", len(l.Built.Waves)),
	}
}
