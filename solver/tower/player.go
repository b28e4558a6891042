package tower

import (
	"context"
	"math"
	"math/rand/v2"

	"ballast/solver/hexsim"
)

// Style is how an automatic player spends. None of them sells.
type Style int

// The styles of play.
const (
	// Careful builds on hexsim.Board.BestSite, but upgrades a tower instead
	// where that adds more damage along the route per coin. It will save the
	// bounty of two waves for such an upgrade.
	Careful Style = iota
	// Careless builds on any tile beside the route, or as near as is free, by a
	// fixed random sequence. It neither upgrades nor makes a maze.
	Careless
	// Greedy is Careful without upgrades. [Variety] plays so.
	Greedy
)

// savingWaves is how many waves a careful player will wait for an upgrade.
const savingWaves = 2

// Player is an automatic player. The zero value is careful and buys the level's
// first turret.
type Player struct {
	Style Style
	// Order names the turrets to buy, each as soon as it can be afforded, and
	// repeats when it runs out. Empty means the level's first turret.
	Order []string
	Seed  uint64 // for Careless
}

// builder is a player in the middle of a game.
type builder struct {
	level  *Level
	style  Style
	order  []int // indices in level.Turrets; empty if it buys nothing
	random *rand.Rand
	board  *hexsim.Board

	bought       int // new towers so far
	purse, spent int
}

// newBuilder seats a player at a level that has been checked.
func newBuilder(level *Level, player Player) (*builder, error) {
	if err := checkRange("style", int(player.Style), int(Careful), int(Greedy)); err != nil {
		return nil, err
	}
	b := &builder{level: level, style: player.Style, purse: level.Coins, random: rand.New(rand.NewPCG(player.Seed, 0))}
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
	var err error
	b.board, err = hexsim.NewBoard(level.Field, level.Towers)
	return b, err
}

// purchase is a tower to build or to upgrade to.
type purchase struct {
	tower   hexsim.Tower
	cost    int
	upgrade bool
}

// shop spends what it can before a wave, which is given by its index.
func (b *builder) shop(ctx context.Context, wave int) error {
	for ctx.Err() == nil && len(b.order) > 0 {
		p, ok := b.choose(wave)
		if !ok || p.cost > b.purse-b.spent {
			return nil
		}
		b.spent += p.cost
		apply := b.board.Replace
		if !p.upgrade {
			apply = b.board.Build
			b.bought++
		}
		if err := apply(p.tower); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// choose returns what the player wants next, which it may have to save for.
func (b *builder) choose(wave int) (purchase, bool) {
	turret := &b.level.Turrets[b.order[b.bought%len(b.order)]]
	cash := b.purse - b.spent
	var upgrade purchase
	var upgradeWorth float64
	if b.style == Careful {
		upgrade, upgradeWorth = b.bestUpgrade(cash + b.expected(wave))
	}
	if upgradeWorth == 0 && turret.Price > cash {
		return purchase{}, false
	}
	site, ok := b.site(turret.Turret)
	build := purchase{tower: hexsim.Tower{Turret: turret.Turret, At: site}, cost: turret.Price}
	if upgradeWorth > 0 && (!ok || upgradeWorth > b.worth(build)+slack) {
		return upgrade, true
	}
	return build, ok
}

func (b *builder) site(turret hexsim.Turret) (hexsim.Tile, bool) {
	if b.style != Careless {
		return b.board.BestSite(turret)
	}
	var nearest []hexsim.Tile
	route, least := b.board.Route(), math.MaxInt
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
