package combat

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// cellCost is the work of copying and tidying one state.
const cellCost = 20

// board holds the chances of the states of a battle. Under focus fire, a side's
// state is the number of wounds that it has taken in all.
type board struct {
	side    int    // whose wounds the rows count; the columns count the other's
	corner  [2]int // the wounds of the first row and of the first column
	chances *mat.Dense
}

func (b board) transposed() board {
	return board{1 - b.side, [2]int{b.corner[1], b.corner[0]}, mat.DenseCopyOf(b.chances.T())}
}

func (b board) facing(side int) board {
	if b.side == side {
		return b
	}
	return b.transposed()
}

// part is the rows from top and the columns from left, short of bottom and right.
func (b board) part(top, bottom, left, right int) board {
	return board{b.side, [2]int{b.corner[0] + top, b.corner[1] + left}, b.chances.Slice(top, bottom, left, right).(*mat.Dense)}
}

// chain moves the chances of a battle through its rounds.
type chain struct {
	*battle
	ctx     context.Context
	odds    Odds
	work    int
	volleys [2]map[int]*binomial // wounds dealt, by the number of units that fire
}

func (b *battle) exact(ctx context.Context) (Odds, error) {
	c := chain{battle: b, ctx: ctx, volleys: [2]map[int]*binomial{{}, {}}}
	for _, order := range b.orders() {
		rounds := b.start
		for states := (board{chances: mat.NewDense(1, 1, []float64{1})}); states.chances != nil; {
			if err := ctx.Err(); err != nil {
				return Odds{}, err
			}
			rows, columns := states.chances.Dims()
			if c.work > maxWork || (rows+c.widest(0))*(columns+c.widest(1)) > maxSize {
				return Odds{}, ErrTooLarge
			}
			states = c.settle(c.play(states, rounds.next(), order))
		}
	}
	return c.odds.normalised(), ctx.Err()
}

// abandoned reports whether the present round need not be finished, as exact will give up.
func (c *chain) abandoned() bool { return c.work > maxWork || c.ctx.Err() != nil }

// stamina is the number of wounds that fell one unit of a side.
func (c *chain) stamina(side int) int { return c.sides[1-side].kill.endurance.most }

// wipeOut is the number of wounds that fell all of a side.
func (c *chain) wipeOut(side int) int { return c.sides[side].units * c.stamina(side) }

func (c *chain) standing(side, wounds int) int { return c.sides[side].units - wounds/c.stamina(side) }

func (c *chain) volley(side, units int) *binomial {
	if c.volleys[side][units] == nil {
		kill, wounds := c.sides[side].kill, new(binomial)
		wounds.set(float64(units)*kill.shots, kill.chance)
		c.volleys[side][units] = wounds
	}
	return c.volleys[side][units]
}

// widest is the most wounds that a side deals in a round.
func (c *chain) widest(side int) int {
	wounds := c.volley(side, c.sides[side].units)
	return min(wounds.least+len(wounds.chances), c.wipeOut(1-side))
}

func (c *chain) play(states board, now round, order Order) board {
	if order == Simultaneous && now.attacks[0] && now.attacks[1] {
		return c.exchange(states)
	}
	for _, side := range order.sequence() {
		if now.attacks[side] {
			states = c.fire(states.facing(side), func(wounds int) int { return c.standing(side, wounds) })
		}
	}
	return states
}

// fire has the side of the rows fire, with as many units as its wounds give.
func (c *chain) fire(states board, units func(wounds int) int) board {
	rows, columns := states.chances.Dims()
	last := c.wipeOut(1-states.side) - states.corner[1]
	width := min(columns+c.widest(states.side), last+1)
	next := mat.NewDense(rows, width, nil)
	for row := range rows {
		if c.abandoned() {
			break
		}
		from, to := states.chances.RawRowView(row), next.RawRowView(row)
		wounds := c.volley(states.side, units(states.corner[0]+row))
		for i, chance := range wounds.chances {
			shift := min(wounds.least+i, width-1)
			fits := min(columns, width-1-shift)
			floats.AddScaled(to[shift:shift+fits], chance, from[:fits])
			to[width-1] += chance * floats.Sum(from[fits:])
		}
		c.work += (columns+cellCost)*len(wounds.chances) + width*cellCost
	}
	return board{states.side, states.corner, next}
}

// exchange has both sides fire at once. Columns with one number of units
// standing are moved together, so that those units can still fire once hit.
func (c *chain) exchange(states board) board {
	rows, columns := states.chances.Dims()
	own, other := states.side, 1-states.side
	sum := board{
		side:    other,
		corner:  [2]int{states.corner[1], states.corner[0]},
		chances: mat.NewDense(columns+c.widest(own), rows+c.widest(other), nil),
	}
	for left := 0; left < columns && !c.abandoned(); {
		wounds := states.corner[1] + left
		right := min(columns, left+c.stamina(other)-wounds%c.stamina(other))
		hit := c.fire(states.part(0, rows, left, right), func(wounds int) int { return c.standing(own, wounds) })
		hit = c.fire(hit.transposed(), func(int) int { return c.standing(other, wounds) })
		height, width := hit.chances.Dims()
		place := sum.part(left, left+height, 0, width).chances
		place.Add(place, hit.chances)
		left = right
	}
	return sum
}

// settle counts the battles that are over, and crops the board to the rest. It
// has no chances if none are left.
func (c *chain) settle(states board) board {
	if c.abandoned() {
		return states
	}
	rows, columns := states.chances.Dims()
	top, bottom, left, right := rows, 0, columns, 0
	lastRow, lastColumn := c.wipeOut(states.side)-states.corner[0], c.wipeOut(1-states.side)-states.corner[1]
	for row := range rows {
		chances := states.chances.RawRowView(row)
		for column, chance := range chances {
			if fallen := [2]bool{row >= lastRow, column >= lastColumn}; fallen[0] || fallen[1] {
				c.odds.add(fallen[states.side], fallen[1-states.side], chance)
			} else if chance > negligible {
				top, bottom, left, right = min(top, row), row+1, min(left, column), max(right, column+1)
			} else {
				chances[column] = 0
			}
		}
	}
	c.work += 50 * cellCost
	if bottom == 0 {
		return board{}
	}
	return states.part(top, bottom, left, right)
}
