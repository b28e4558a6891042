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
	// loneGames is the most for one family with upgrades, which has only its habit to vary.
	loneGames = 40
)

// VarietyProblem asks whether a level can be won with one or two types of
// turret. A type is a [Family].
type VarietyProblem struct {
	Level Level  // with at least one wave
	Games int    // the most for each pair, 1 to MaxGames
	Seed  uint64 // the same seed gives the same findings, on any number of cores
	// Order is the careful player's build order, as in [Player]. Its game counts
	// for the types that it uses, so the test never misses what that player finds.
	Order []string
}

// Verdict is the outcome of a variety test.
type Verdict int

// The verdicts. A win proves a flaw, but a search that finds none proves nothing.
const (
	Inconclusive Verdict = iota // not even the control won, so the level may be impossible
	NoneFound                   // the control won, and no single type or pair did
	WinnerFound                 // a single type or a pair won
)

// Attempt is the best game found with some types of turret.
type Attempt struct {
	Turrets   []string // the names of the families allowed, in the level's order
	Player    Player   // give it to Play, with the level, to have the game again
	Won       bool
	Survived  int // waves ended with a life left
	LivesLost int // by the end of the game, or of the wave that lost it
	Games     int // played by the search, which stops at a win
}

// Findings is the result of a variety test.
type Findings struct {
	Verdict Verdict
	// Winners are the subsets that won, less any pair with a type that wins alone.
	Winners []Attempt
	Subsets []Attempt // every single type, then every pair
	// Control may use every type. It plays as many games as a pair and at least
	// MinControlGames.
	Control Attempt
	// Careful is the careful player's game with the problem's Order. Its Turrets are those that it bought.
	Careful Attempt
}

// Common returns the types that every winner has. It is empty if they share none.
func (f Findings) Common() []string {
	if len(f.Winners) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.Winners[0].Turrets), func(name string) bool {
		return slices.ContainsFunc(f.Winners, func(w Attempt) bool { return !slices.Contains(w.Turrets, name) })
	})
}

// Variety searches the build orders and upgrade habits of every single type, every
// pair and all types together for a [Greedy] player that wins. It adds the careful
// player's games: with its own order, and with each type alone. A game counts for
// every subset that has the types it used. It uses every core, and tries neither
// clever mazes nor triples.
//
// It returns the same errors as [Play].
func Variety(ctx context.Context, p VarietyProblem, progress solver.Progress) (Findings, error) {
	if err := p.check(); err != nil {
		return Findings{}, err
	}
	attempts, err := runAll(ctx, p.searches(), progress)
	if err != nil {
		return Findings{}, err
	}
	return p.conclude(ctx, attempts)
}

// conclude makes findings of the attempts of all the searches, the control's first.
func (p *VarietyProblem) conclude(ctx context.Context, attempts []Attempt) (Findings, error) {
	games, err := p.knownGames(ctx, attempts)
	if err != nil {
		return Findings{}, err
	}
	for i := range attempts {
		for _, game := range games {
			attempts[i].adopt(game)
		}
	}
	f := findingsOf(attempts[0], attempts[1:])
	f.Careful = games[0]
	return f, nil
}

func (p *VarietyProblem) check() error {
	return cmp.Or(
		p.Level.check(),
		solver.CheckRange("waves", len(p.Level.Waves), 1, MaxWaves),
		solver.CheckRange("games", p.Games, 1, MaxGames),
	)
}

func findingsOf(control Attempt, subsets []Attempt) Findings {
	f := Findings{Control: control, Subsets: subsets}
	for _, a := range subsets {
		alone := func(w Attempt) bool { return len(w.Turrets) == 1 && slices.Contains(a.Turrets, w.Turrets[0]) }
		if a.Won && !slices.ContainsFunc(f.Winners, alone) {
			f.Winners = append(f.Winners, a)
		}
	}
	switch {
	case len(f.Winners) > 0:
		f.Verdict = WinnerFound
	case control.Won:
		f.Verdict = NoneFound
	}
	return f
}

// knownGames returns the careful player's game with its own order, then those with
// each type alone, then the best of each search. Each has only the types that it really bought.
func (p *VarietyProblem) knownGames(ctx context.Context, attempts []Attempt) ([]Attempt, error) {
	families := p.Level.Families()
	players := []Player{{Order: p.Order}}
	for _, f := range families {
		players = append(players, Player{Order: []string{f.Name}})
	}
	for _, a := range attempts {
		players = append(players, a.Player)
	}
	games := make([]Attempt, len(players))
	return games, parallel.For(ctx, len(players), func(i int) (err error) {
		games[i], err = attemptOf(ctx, &p.Level, families, players[i])
		return err
	})
}

// attemptOf plays one game, and finds which of the level's families it bought before it was won or lost.
func attemptOf(ctx context.Context, level *Level, families []Family, player Player) (Attempt, error) {
	if player.Style == Careful {
		game, err := playCarefully(ctx, level, player)
		if err != nil {
			return Attempt{}, err
		}
		player = game.Player
	}
	t, err := tryLevel(ctx, level, player)
	a := Attempt{Player: player, Won: t.survived == len(level.Waves), Survived: t.survived, LivesLost: t.livesLost}
	for _, f := range families {
		if slices.ContainsFunc(f.Tiers, func(tier string) bool { return slices.Contains(t.bought, tier) }) {
			a.Turrets = append(a.Turrets, f.Name)
		}
	}
	return a, err
}

// adopt takes another game if that went better and used no type that a lacks.
func (a *Attempt) adopt(game Attempt) {
	lacks := func(name string) bool { return !slices.Contains(a.Turrets, name) }
	if cmp.Or(game.Survived-a.Survived, a.LivesLost-game.LivesLost) > 0 && !slices.ContainsFunc(game.Turrets, lacks) {
		game.Turrets, game.Games = a.Turrets, a.Games
		*a = game
	}
}

// searches lists the control, which is the longest and so must start first,
// then the single types and the pairs.
func (p *VarietyProblem) searches() []search {
	var searches []search
	add := func(games int, families ...Family) {
		s := search{&p.Level, families, games, p.Seed, uint64(len(searches))}
		if len(families) == 1 {
			s.games = 1
			if s.upgrades() {
				s.games = loneGames
			}
		}
		searches = append(searches, s)
	}
	families := p.Level.Families()
	add(max(p.Games, MinControlGames), families...)
	for _, f := range families {
		add(1, f)
	}
	for i, first := range families {
		for _, second := range families[i+1:] {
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
