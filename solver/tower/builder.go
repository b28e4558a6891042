package tower

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"ballast/solver/hexsim"
)

// builder is a player in the middle of a game.
type builder struct {
	level  *Level
	player Player // never Careful
	order  []int  // indices in level.Turrets; empty if it buys nothing
	random *rand.Rand
	board  *hexsim.Board

	turn         int // how far it has come through the build order
	built        int // new towers so far
	purse, spent int
	bought       []string // the turrets that it has built or upgraded to

	site      hexsim.Tile // for this turn's tower, if siteKnown
	siteKnown bool
	full      bool // there is nowhere left to build

	catalogue *catalogue // nil if the player can never upgrade
	wanted    []string   // the tiers that it has upgraded to or saved for
}

// newBuilder seats a player, for its first try, at a level that has been checked.
func newBuilder(level *Level, player Player) (*builder, error) {
	if err := player.check(); err != nil {
		return nil, err
	}
	player = player.firstTry()
	if player.Style == Careless {
		player.Habit = onlyWhenFull
	}
	b := &builder{level: level, player: player, purse: level.Coins, random: rand.New(rand.NewPCG(player.Seed, 0))}
	for _, name := range player.Order {
		i := level.find(name)
		if i < 0 {
			return nil, &hexsim.TurretError{Name: name, Err: ErrUnknownTurret}
		}
		b.order = append(b.order, i)
	}
	if len(b.order) == 0 {
		b.order = []int{0}
	}
	b.player.Habit.Sells = player.Habit.Sells && level.Economy.Refund > 0
	if player.Habit.Upgrades != Never && (level.hasUpgrades() || b.player.Habit.Sells) {
		b.catalogue = newCatalogue(level)
	}
	var err error
	b.board, err = hexsim.NewBoard(level.Field, level.Towers)
	return b, err
}

func (b *builder) cash() int { return b.purse - b.spent }

// purchase is a tower to build, or to put in the place of another.
type purchase struct {
	tower   hexsim.Tower
	cost    int
	upgrade bool
}

// shop takes the turns of the build order until one costs more than the player
// has. A turn on which there is nothing to buy is passed over.
func (b *builder) shop(ctx context.Context) error {
	for passed := 0; ctx.Err() == nil && passed < len(b.order); {
		p, ok := b.choose(b.order[b.turn%len(b.order)])
		if ok && p.upgrade {
			b.wanted = withName(b.wanted, p.tower.Turret.Name)
		}
		switch {
		case !ok:
			passed++
		case p.cost > b.cash():
			return nil
		default:
			passed = 0
			if err := b.buy(p); err != nil {
				return err
			}
		}
		b.turn++
		b.siteKnown = false
	}
	return ctx.Err()
}

func (b *builder) buy(p purchase) error {
	b.spent += p.cost
	b.bought = withName(b.bought, p.tower.Turret.Name)
	if p.upgrade {
		return b.board.Replace(p.tower)
	}
	b.built++
	return b.board.Build(p.tower)
}

// withName adds a name to a list that does not have it yet.
func withName(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// choose returns what the player wants on the turn of the turret with an index.
// It may have to save for it.
func (b *builder) choose(kind int) (purchase, bool) {
	turret := &b.level.Turrets[kind]
	if b.catalogue == nil && turret.Price > b.cash() {
		return purchase{cost: turret.Price}, true // Finding its site can wait.
	}
	b.findSite(turret.Turret)
	build := purchase{tower: hexsim.Tower{Turret: turret.Turret, At: b.site}, cost: turret.Price}
	habit := b.player.Habit
	if b.catalogue == nil || !b.full && b.built < habit.After {
		return build, !b.full
	}
	budget := math.MaxInt
	if habit.Upgrades == Spending && !b.full {
		budget = b.cash()
	}
	upgrade, worth := b.bestUpgrade(kind, budget)
	if b.full && habit.Sells && worth == 0 {
		upgrade, worth = b.bestTrade(kind)
	}
	if worth > 0 && (b.full || habit.Upgrades == Always || worth > b.worth(kind, build)+slack) {
		return upgrade, true
	}
	return build, !b.full
}

// findSite settles where this turn's tower would stand, or that there is no room.
func (b *builder) findSite(turret hexsim.Turret) {
	if b.siteKnown || b.full {
		return
	}
	if b.player.Style == Careless {
		b.site, b.siteKnown = b.anySite()
	} else {
		b.site, b.siteKnown = b.board.BestSite(turret)
	}
	b.full = !b.siteKnown
}

// anySite picks at random among the free tiles that are nearest to the route.
func (b *builder) anySite() (hexsim.Tile, bool) {
	var nearest []hexsim.Tile
	route, least := slices.Concat(b.board.Routes()...), math.MaxInt
	for _, site := range b.board.Sites() {
		steps := math.MaxInt
		for _, tile := range route {
			steps = min(steps, b.level.Field.Grid.Steps(site, tile))
		}
		if steps < least {
			nearest, least = nearest[:0], steps
		}
		if steps == least {
			nearest = append(nearest, site)
		}
	}
	if len(nearest) == 0 {
		return hexsim.Tile{}, false
	}
	return nearest[b.random.IntN(len(nearest))], true
}
