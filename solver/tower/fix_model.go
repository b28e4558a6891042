package tower

import (
	"context"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"sync"

	"ballast/solver/hexsim"
	"ballast/solver/internal/tune"
)

// gameWork is about what it takes to play one wave of a game.
const gameWork = tune.Millisecond / 10

// subject is one search of the variety test, as [Fix] comes to know it.
type subject struct {
	search search
	knobs  []int // those that can alter its games
	// players are those of its games that matter: the winners of a subset, and the
	// best ones of the control. The newest is last.
	players []Player

	searched map[outcomeKey]Attempt
	played   sync.Map // from outcomeKey to the margin of that game
}

// outcomeKey says what was worked out, and at which values of a subject's knobs.
type outcomeKey struct {
	what   int // the number of games in a search, or the index of a player
	values string
}

func newSubject(s search, knobs []Knob) *subject {
	sub := &subject{search: s, searched: map[outcomeKey]Attempt{}}
	for k, knob := range knobs {
		if slices.ContainsFunc(knob.Turrets, s.uses) {
			sub.knobs = append(sub.knobs, k)
		}
	}
	return sub
}

// uses reports whether a turret can be in the search's games: bought, or standing from the start.
func (s search) uses(turret string) bool {
	return slices.ContainsFunc(s.families, func(f Family) bool { return slices.Contains(f.Tiers, turret) }) ||
		slices.ContainsFunc(s.level.Towers, func(t hexsim.Tower) bool { return t.Turret.Name == turret })
}

func (s *subject) key(what int, point []int) outcomeKey {
	var values []byte
	for _, k := range s.knobs {
		values = binary.AppendVarint(values, int64(point[k]))
	}
	return outcomeKey{what, string(values)}
}

func (s *subject) learn(player Player) {
	if !slices.ContainsFunc(s.players, func(known Player) bool { return reflect.DeepEqual(known, player) }) {
		s.players = append(s.players, player)
	}
}

// searchAt runs the search, cut short at so many games, on the level of a point.
func (s *subject) searchAt(ctx context.Context, level *Level, point []int, games int) (Attempt, error) {
	search := s.search
	search.level, search.games = level, min(games, search.games)
	key := s.key(search.games, point)
	if attempt, known := s.searched[key]; known {
		return attempt, nil
	}
	attempt, err := search.run(ctx, func(int) {})
	if err == nil {
		s.searched[key] = attempt
	}
	return attempt, err
}

// margin returns the margin of the first player that wins at a point or, if none
// does, the best margin. The level is made only if a game has to be played.
func (s *subject) margin(ctx context.Context, level func() Level, point []int) (best float64, games int, err error) {
	best = math.Inf(-1)
	for i := 0; i < len(s.players) && best <= 0; i++ {
		key := s.key(i, point)
		margin, known := s.played.Load(key)
		if !known {
			if margin, err = winningMargin(ctx, level(), s.players[i]); err != nil {
				return 0, games, err
			}
			s.played.Store(key, margin)
		}
		best = max(best, margin.(float64))
		games++
	}
	return best, games, nil
}

// winningMargin says how well a player does. It is above 0 for a win, and at most 1
// if no life is lost. For a lost game it falls by 1 for the whole level not survived.
func winningMargin(ctx context.Context, level Level, player Player) (float64, error) {
	t, err := tryLevel(ctx, &level, player)
	left := float64(level.Lives-t.livesLost) / float64(level.Lives)
	if left > 0 {
		return left, err
	}
	overrun := 1 - 1/(1-left) // from 0 towards 1, as more lives than the last are lost
	return -(float64(len(level.Waves)-1-t.survived) + overrun) / float64(len(level.Waves)), err
}

// fixModel is the known games as a tune.Model. Each term is the margin of one subject.
type fixModel struct {
	fixer *fixer
	terms []*subject
}

// leastWin is below the margin of any win, and above 0.
const leastWin = 0.5 / hexsim.MaxAmount

// tuneProblem asks that the known winners lose and, if a test has ever been
// inconclusive, that one of the control's games be won.
func (f *fixer) tuneProblem() *tune.Problem {
	model := &fixModel{fixer: f}
	p := tune.Problem{Model: model, Jumpy: true, ReadWork: gameWork * tune.Work(len(f.problem.Test.Level.Waves))}
	for i, s := range f.subjects {
		band := tune.Band{Lo: -2, Hi: 0}
		if i == 0 {
			band = tune.Band{Lo: leastWin, Hi: 2}
		}
		if len(s.players) > 0 && (i > 0 || len(f.inconclusive) > 0) {
			p.Goals = append(p.Goals, tune.Goal{Band: band, From: len(model.terms), To: len(model.terms) + 1, Unit: 1})
			model.terms = append(model.terms, s)
		}
	}
	var groups [][]string // The knobs of a group change the same turrets, and so reach the same goals.
	for k, knob := range f.problem.Knobs {
		reach := tune.ReachOf(p.Goals, func(term int) bool { return slices.Contains(model.terms[term].knobs, k) })
		group := slices.IndexFunc(groups, func(turrets []string) bool { return slices.Equal(turrets, knob.Turrets) })
		if group < 0 {
			group = len(groups)
			groups, p.GroupGoals = append(groups, knob.Turrets), append(p.GroupGoals, reach.Goals)
		}
		p.Variables = append(p.Variables, tune.Variable{
			Grid:  f.grids[k],
			Reach: reach,
			Toll:  float64(len(knob.Turrets)),
			Group: group,
		})
	}
	return tune.NewProblem(p)
}

func (m *fixModel) NewReader() tune.Reader {
	f := m.fixer
	return func(ctx context.Context, point []int, term int) (float64, tune.Work, error) {
		level := sync.OnceValue(func() Level { return f.problem.LevelWith(f.values(point)) })
		margin, games, err := m.terms[term].margin(ctx, level, point)
		if m.terms[term] == f.subjects[0] && hasPoint(f.inconclusive, point) {
			margin = min(margin, 0) // A known game may win here, but the test does not find it.
		}
		return margin, gameWork * tune.Work(games*len(f.problem.Test.Level.Waves)), err
	}
}

// Trend takes it as given that a better turret never does worse, so that the search
// bisects. That can be false, as when it leads a player to a worse maze, but [Fix]
// claims no proof, and an answer that rested on such luck would not pass the test.
func (m *fixModel) Trend(knob, _ int) (sign int, proved bool) {
	return m.fixer.problem.Knobs[knob].Strengthens, true
}

func (m *fixModel) Inputs(term int) []int { return m.terms[term].knobs }
