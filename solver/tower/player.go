package tower

import (
	"cmp"
	"slices"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// Style is how an automatic player chooses where to build, and how to spend.
type Style int

// The styles of play.
const (
	// Careful plays as Greedy does, upgrading where that adds more than a new
	// tower and keeps no coins idle. If that lets a creep through, it tries the
	// level again with other habits, without each upgrade, and as Careless, and
	// keeps its best game.
	Careful Style = iota
	// Careless builds on any tile beside the route, or as near as is free, by a
	// fixed random sequence. It makes no maze, and upgrades only when it has
	// nowhere left to build.
	Careless
	// Greedy builds on hexsim.Board.BestSite, and upgrades as its Habit says.
	Greedy
)

// Player is an automatic player. The zero value is careful and buys the level's
// first turret.
type Player struct {
	Style Style
	// Order names the turrets to buy, one after another, and repeats when it runs
	// out. Empty means the level's first turret. An upgrade takes the place of a
	// purchase only from the same family, so each family gets its turns.
	Order []string
	Habit Habit  // for Greedy
	Seed  uint64 // for Careless
	// Without names tiers that the player never upgrades to.
	Without []string
}

// Habit is when a player upgrades. The zero value never does.
type Habit struct {
	Upgrades Upgrading
	// After is how many towers it builds before it thinks of an upgrade. With
	// nowhere left to build, it upgrades at once.
	After int
	// Sells lets it, with nowhere left to build, sell a tower for a stronger one of
	// the family whose turn it is, if the level gives a refund.
	Sells bool
}

// Upgrading is the rule by which a player prefers an upgrade to a new tower.
type Upgrading int

// The rules for upgrading.
const (
	Never    Upgrading = iota
	Spending           // if it adds more for each coin, and the coins are in hand
	Saving             // if it adds more for each coin, however long that must be saved for
	Always             // whenever the family has one
)

// onlyWhenFull is the habit of building for as long as there is room.
var onlyWhenFull = Habit{Upgrades: Spending, After: hexsim.MaxSide * hexsim.MaxSide}

// otherHabits lists the ways to spend that a level makes worth trying, besides
// Spending. None of them upgrades before it has built a number of towers.
func otherHabits(towers int, upgrades, selling bool) []Habit {
	var all []Habit
	if upgrades {
		all = append(all, onlyWhenFull)
		for _, more := range []int{0, 3, 8} {
			all = append(all, Habit{Upgrades: Saving, After: towers + more}, Habit{Upgrades: Always, After: towers + more})
		}
	}
	if selling {
		all = append(all, Habit{Upgrades: Spending, After: towers, Sells: true})
	}
	return all
}

// firstTry returns the player that p is in its first game, which is the only
// one unless p is careful. What it buys depends on its coins, and on the kinds of
// creep in the level, but not on how many come or how tough they are. That lets
// the planner know the defence before it has settled the waves.
func (p Player) firstTry() Player {
	if p.Style == Careful {
		p.Style, p.Habit = Greedy, Habit{Upgrades: Spending, After: max(1, len(p.Order))}
	}
	return p
}

// without returns p with one more tier that it never upgrades to.
func (p Player) without(tier string) Player {
	p.Without = append(slices.Clone(p.Without), tier)
	slices.Sort(p.Without)
	return p
}

func (p Player) check() error {
	return cmp.Or(
		solver.CheckRange("style", int(p.Style), int(Careful), int(Greedy)),
		solver.CheckRange("upgrades", int(p.Habit.Upgrades), int(Never), int(Always)),
	)
}
