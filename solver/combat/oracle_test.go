package combat

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"
)

// The oracles here follow the rules of a fight shot by shot, and share no
// arithmetic with the solver.

func decimal(t *rapid.T, label string, lo, hi int, per float64) float64 {
	return float64(rapid.IntRange(lo, hi).Draw(t, label)) / per
}

func drawUnit(t *rapid.T) Unit {
	u := NewUnit(decimal(t, "hp", 2, 30, 2), decimal(t, "damage", 10, 60, 10), decimal(t, "accuracy", 5, 10, 10))
	u.Dice = rapid.SliceOfN(rapid.IntRange(1, 4), 0, 2).Draw(t, "dice")
	u.CritChance, u.CritMultiplier = decimal(t, "crit", 0, 4, 4), decimal(t, "multiplier", 10, 30, 10)
	u.Armour, u.Evasion = decimal(t, "armour", -2, 4, 2), decimal(t, "evasion", 0, 2, 10)
	u.Interval, u.Delay = decimal(t, "interval", 1, 3, 10), decimal(t, "delay", 0, 3, 10)
	u.Shots = rapid.IntRange(1, 3).Draw(t, "shots")
	if rapid.IntRange(0, 5).Draw(t, "curve") == 5 {
		u.Curve = []float64{0, 1.4, 4.6, 7}
	}
	return u
}

func drawFight(t *rapid.T) Fight {
	return Fight{drawUnit(t), drawUnit(t), decimal(t, "bonus", 8, 15, 10), decimal(t, "bonus", 8, 15, 10), Rules{
		Order:       Order(rapid.IntRange(0, 3).Draw(t, "order")),
		MinDamage:   decimal(t, "floor", 0, 3, 2),
		ArmourScale: decimal(t, "scale", 0, 1, 4),
	}}
}

func landedDamage(a Attack, roll float64, crit bool) float64 {
	if crit {
		roll = math.Floor(roll*a.Attacker.CritMultiplier + 1e-9)
	}
	if a.Rules.ArmourScale > 0 {
		roll /= 1 + a.Rules.ArmourScale*a.Defender.Armour
	} else {
		roll -= a.Defender.Armour
	}
	return max(roll, a.Rules.MinDamage) * a.Bonus
}

// micro is the unit of the oracle's HP. It makes every drawn damage a whole number.
const micro = 7 * 9 * 11 * 1e4

// everyShot lists what one shot can deal, with a miss as 0.
func everyShot(a Attack) map[int]float64 {
	u, aim := a.Attacker, a.Attacker.Accuracy*(1-a.Defender.Evasion)
	rolls, dealt := []Point{{u.Damage, aim}}, map[int]float64{0: 1 - aim}
	for _, sides := range u.Dice {
		var more []Point
		for _, roll := range rolls {
			for face := range sides {
				more = append(more, Point{roll.Value + float64(face+1), roll.Chance / float64(sides)})
			}
		}
		rolls = more
	}
	if n := float64(len(u.Curve) - 1); n > 0 {
		rolls, dealt[0] = nil, math.Pow(1-aim, n)
		for x := 1.0; x <= n; x++ {
			rolls = append(rolls, Point{math.Round(u.Curve[int(x)]), distuv.Binomial{N: n, P: min(aim, 1-1e-16)}.Prob(x)})
		}
	}
	for _, roll := range rolls {
		dealt[int(math.Round(landedDamage(a, roll.Value, false)*micro))] += roll.Chance * (1 - u.CritChance)
		dealt[int(math.Round(landedDamage(a, roll.Value, true)*micro))] += roll.Chance * u.CritChance
	}
	return dealt
}

// target is the distribution of a defender's HP, without its deaths.
type target map[int]float64

func (hp target) attacked(dealt map[int]float64, shots int) target {
	for range shots {
		next := target{}
		for left, p := range hp {
			for damage, q := range dealt {
				if left > damage && p*q > 1e-22 {
					next[left-damage] += p * q
				}
			}
		}
		hp = next
	}
	return hp
}

func (hp target) moments() (alive, left float64) {
	for value, chance := range hp {
		alive, left = alive+chance, left+chance*float64(value)/micro
	}
	return alive, left
}

// bruteForce returns, for each side, its chance to win and its expected HP.
func bruteForce(f Fight) (wins, left [2]float64) {
	byA, byB := f.Attacks()
	units, dealt := [2]Unit{f.A, f.B}, [2]map[int]float64{everyShot(byA), everyShot(byB)}
	hp := [2]target{{int(math.Round(f.A.HP * micro)): 1}, {int(math.Round(f.B.HP * micro)): 1}}
	first := map[Order][2]float64{Coin: {0.5, 0.5}, First: {1, 0}, Second: {0, 1}}[f.Rules.Order]
	for tenth := 0; len(hp[0]) > 0 && len(hp[1]) > 0 && tenth < 5000; tenth++ {
		next := hp
		for side, u := range units {
			if due(u, tenth) {
				next[1-side] = hp[1-side].attacked(dealt[side], u.Shots)
			}
		}
		for side := range units {
			enemyBefore, _ := hp[1-side].moments()
			enemyAfter, _ := next[1-side].moments()
			aliveBefore, leftBefore := hp[side].moments()
			aliveAfter, leftAfter := next[side].moments()
			wins[side] += (enemyBefore - enemyAfter) * (first[side]*aliveBefore + (1-first[side])*aliveAfter)
			left[side] += (enemyBefore - enemyAfter) * (first[side]*leftBefore + (1-first[side])*leftAfter)
		}
		hp = next
	}
	return wins, left
}

func due(u Unit, tenth int) bool {
	since := tenth - int(math.Round(u.Delay*10))
	return since >= 0 && since%int(math.Round(u.Interval*10)) == 0
}

// playBattle rolls every die of one battle, and returns the units left.
func playBattle(s unitSquads, random *rand.Rand) [2]int {
	byA, byB := s.Fight.Attacks()
	attacks, units, hp := [2]Attack{byA, byB}, [2]int{s.A, s.B}, [2]float64{s.Fight.A.HP, s.Fight.B.HP}
	order, sides := s.Fight.Rules.Order, [2]int{0, 1}
	if order == Second || order == Coin && random.IntN(2) == 0 {
		sides = [2]int{1, 0}
	}
	for tenth := 0; units[0] > 0 && units[1] > 0; tenth++ {
		before := units
		for _, side := range sides {
			a, firing := attacks[side], units[side]
			if order == Simultaneous {
				firing = before[side]
			}
			for shot := 0; due(a.Attacker, tenth) && shot < firing*a.Attacker.Shots && units[1-side] > 0; shot++ {
				roll := a.Attacker.Damage
				for _, faces := range a.Attacker.Dice {
					roll += float64(1 + random.IntN(faces))
				}
				if random.Float64() < a.Attacker.Accuracy*(1-a.Defender.Evasion) {
					hp[1-side] -= landedDamage(a, roll, random.Float64() < a.Attacker.CritChance)
				}
				if hp[1-side] < 1e-9 {
					hp[1-side] = a.Defender.HP
					units[1-side]--
				}
			}
		}
	}
	return units
}

func TestRichFightsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawFight(t)
		if must(outcomeOf(f)).Stalemate == 1 {
			t.Skip()
		}
		wins, left := bruteForce(f)
		odds := must(f.Odds())
		near(t, "win", odds.Win, wins[0], 1e-11)
		near(t, "loss", odds.Loss, wins[1], 1e-11)
		near(t, "sum", odds.Win+odds.Draw+odds.Loss, 1, exact)
		near(t, "hp left", must(hpLeftOf(f)), left[0]/f.A.HP-left[1]/f.B.HP, 1e-11)

		hpA, hpB, err := winnerHPOf(f)
		if err != nil {
			t.Fatal(err)
		}
		near(t, "A's HP", mean(hpA.Points)*odds.Win, left[0], 1e-8)
		near(t, "B's HP", mean(hpB.Points)*odds.Loss, left[1], 1e-8)
	})
}

func TestKillMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, _ := drawFight(t).Attacks()
		k := killOf(a)
		if k.never() {
			t.Skip()
		}
		dealt, seconds := everyShot(a), a.Attacker.Delay
		for hp := (target{int(math.Round(a.Defender.HP * micro)): 1}); len(hp) > 0; {
			hp = hp.attacked(dealt, a.Attacker.Shots)
			alive, _ := hp.moments()
			seconds += alive * a.Attacker.Interval
		}
		near(t, "mean seconds", k.meanSeconds(), seconds, 1e-9)
		near(t, "mean of the points", mean(must(k.seconds(t.Context())).Points), seconds, 1e-9)

		untabulated := *k
		untabulated.table = nil
		near(t, "mean seconds without a table", untabulated.meanSeconds(), seconds, 1e-9)

		hits, fixed, err := hitsToKillOf(a)
		spread := hitsOf(a)
		near(t, "mean hits", mean(spread.Points), hits, 1e-9)
		if fixed != spread.Fixed() || err != nil {
			t.Errorf("fixed = %v, %v; the points are %v", fixed, err, spread.Points)
		}
	})
}

func TestPlainOutcomeMatchesTheRecurrence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.IntRange(1, 300).Draw(t, "a"), rapid.IntRange(1, 300).Draw(t, "b")
		p, q := decimal(t, "p", 1, 100, 100), decimal(t, "q", 0, 100, 100)
		for order, corner := range map[Order]float64{First: 1, Second: 0} {
			win := make([]float64, b+1) // by the hits that B needs
			for j := range win {
				win[j] = 1
			}
			win[0] = corner
			for range a {
				next := make([]float64, b+1)
				for j := 1; j <= b; j++ {
					next[j] = (p*q*win[j-1] + p*(1-q)*win[j] + (1-p)*q*next[j-1]) / (p + q - p*q)
				}
				win = next
			}
			near(t, "win", PlainOutcome(a, b, p, q).Odds(order).Win, win[b], exact)
			near(t, "the other side's loss", PlainOutcome(b, a, q, p).Swapped().Odds(order).Win, win[b], exact)
		}
	})
}

// Wide ranges take the convolution's short cut, which small dice never reach.
func TestWideRangesMatchBruteForce(t *testing.T) {
	for _, multiplier := range []float64{1, 1.5, 2, 2.3} {
		for _, dice := range [][]int{{13}, {127}, {64, 3}} {
			u := NewUnit(400, 30, 1)
			u.Dice, u.CritChance, u.CritMultiplier = dice, 0.25, multiplier
			a := Attack{Attacker: u, Defender: u, Bonus: 1}
			dealt, hits := everyShot(a), 0.0
			for hp := (target{400 * micro: 1}); len(hp) > 0; hp = hp.attacked(dealt, 1) {
				alive, _ := hp.moments()
				hits += alive
			}
			near(t, "mean hits", hitsOf(a).Mean(), hits, exact)
		}
	}
}
