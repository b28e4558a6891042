package tower

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"ballast/solver"
	"ballast/solver/parallel"
)

// The size of a variety test.
const (
	DefaultGames    = 100 // a pair, while editing; use 1000 for a verdict
	MaxGames        = 100_000
	MinControlGames = 1000
)

// VarietyProblem asks whether a level can be won with one or two kinds of turret.
type VarietyProblem struct {
	Level Level  // with at least one wave
	Games int    // the most for each pair, 1 to MaxGames
	Seed  uint64 // the same seed gives the same findings, on any number of cores
}

// Verdict is the outcome of a variety test.
type Verdict int

// The verdicts. A win proves a flaw, but a search that finds none proves nothing.
const (
	Inconclusive Verdict = iota // not even the control won, so the level may be impossible
	NoneFound                   // the control won, and no single turret or pair did
	WinnerFound                 // a single turret or a pair won
)

// Attempt is the best game found with some kinds of turret.
type Attempt struct {
	Turrets   []string // the kinds allowed, in the level's order
	Player    Player   // give it to Play, with the level, to have the game again
	Won       bool
	Survived  int // waves ended with a life left
	LivesLost int // by the end of the game, or of the wave that lost it
	Games     int // played; the search stops at a win
}

// Findings is the result of a variety test.
type Findings struct {
	Verdict Verdict
	// Winners are the subsets that won, less any pair with a turret that wins alone.
	Winners []Attempt
	Subsets []Attempt // every single turret, then every pair
	// Control may use every kind. It plays as many games as a pair and at least
	// MinControlGames. If it fails where a subset wins, it takes that game.
	Control Attempt
}

// Variety searches the build orders of every single turret, every pair and all
// turrets together for one with which a [Greedy] player wins. It uses every
// core. It tries neither upgrades, selling, clever mazes nor triples.
//
// It returns the same errors as [Play].
func Variety(ctx context.Context, p VarietyProblem, progress solver.Progress) (Findings, error) {
	err := cmp.Or(p.Level.check(), checkRange("waves", len(p.Level.Waves), 1, MaxWaves), checkRange("games", p.Games, 1, MaxGames))
	if err != nil {
		return Findings{}, err
	}
	attempts, err := runAll(ctx, p.searches(), progress)
	if err != nil {
		return Findings{}, err
	}
	f := Findings{Control: attempts[0], Subsets: attempts[1:]}
	for _, a := range f.Subsets {
		alone := func(w Attempt) bool { return len(w.Turrets) == 1 && slices.Contains(a.Turrets, w.Turrets[0]) }
		if a.Won && !slices.ContainsFunc(f.Winners, alone) {
			f.Winners = append(f.Winners, a)
		}
	}
	if len(f.Winners) > 0 {
		f.Verdict = WinnerFound
		if !f.Control.Won {
			w := f.Winners[0]
			w.Turrets, w.Games = f.Control.Turrets, f.Control.Games
			f.Control = w
		}
	} else if f.Control.Won {
		f.Verdict = NoneFound
	}
	return f, nil
}

// searches lists the control, which is the longest and so must start first,
// then the single turrets and the pairs.
func (p *VarietyProblem) searches() []search {
	var searches []search
	add := func(games int, kinds ...string) {
		searches = append(searches, search{&p.Level, kinds, games, p.Seed, uint64(len(searches))})
	}
	var names []string
	for _, t := range p.Level.Turrets {
		names = append(names, t.Name)
	}
	add(max(p.Games, MinControlGames), names...)
	for _, name := range names {
		add(1, name)
	}
	for i, first := range names {
		for _, second := range names[i+1:] {
			add(p.Games, first, second)
		}
	}
	return searches
}

// runAll shares the searches among the cores.
func runAll(ctx context.Context, searches []search, progress solver.Progress) ([]Attempt, error) {
	total, played := 0, 0
	for _, s := range searches {
		total += s.games
	}
	var inOrder sync.Mutex // so that progress never goes back
	count := func(games int) {
		inOrder.Lock()
		defer inOrder.Unlock()
		played += games
		progress.Report(float64(played) / float64(total))
	}
	attempts := make([]Attempt, len(searches))
	return attempts, parallel.For(ctx, len(searches), func(i int) (err error) {
		attempts[i], err = searches[i].run(ctx, count)
		return err
	})
}
