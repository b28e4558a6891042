package combat

import (
	"context"
	"math"
	"math/cmplx"
)

const (
	maxTable   = 4096 // attacks; longer kills are worked out as they are asked for
	maxAttacks = 1e15 // past this a float64 cannot count
	tailChance = 1e-17
)

// killTime is the distribution of the instant of a strike's killing blow. It is
// immutable, at most a few megabytes, usually under a kilobyte, and safe to
// share. The zero value never kills.
type killTime struct {
	endurance endurance
	chance    float64 // that one shot wounds; 0 if the kill never comes
	shots     float64
	clock     clock
	// The blow is all but surely one of the attacks first..last. The table, if
	// there is one, holds the chance of outliving each of them.
	first, last float64
	table       []float64
	// The instants of the blow if every shot wounds, and all wounds are the largest, or all the smallest.
	soonest, latest float64
}

func newKillTime(ctx context.Context, s *Strike) (*killTime, error) {
	wounds, hurts := s.wounds()
	chance := s.Lands * hurts
	if chance == 0 {
		return &killTime{}, nil
	}
	e, err := s.endurance(ctx, wounds)
	if err != nil {
		return nil, err
	}
	k := &killTime{endurance: e, chance: chance, shots: float64(s.Shots), clock: s.clock()}
	blowWith := func(wound Point) float64 { return k.clock.instant(math.Ceil(s.hitsOf(wound.Value) / k.shots)) }
	k.soonest, k.latest = blowWith(wounds[len(wounds)-1]), blowWith(wounds[0])
	// Chernoff bounds on the shots that it takes, each wrong with a chance under e^−40.
	fewest, most := float64(e.least), float64(e.most)
	if chance < 1 {
		fewest = max(fewest, (fewest-9*math.Sqrt(fewest*(1-chance)))/chance)
		most = (most + 9*math.Sqrt(most*(1-chance)) + 40) / chance
	}
	k.first, k.last = math.Ceil(fewest/k.shots), math.Ceil(most/k.shots)
	if k.last > maxAttacks {
		return nil, errTooLong
	}
	if k.last-k.first < maxTable {
		err = k.tabulate(ctx)
	}
	return k, err
}

// bytes is about the memory that k holds.
func (k *killTime) bytes() int {
	return 150 + 8*(cap(k.table)+cap(k.endurance.alive)+cap(k.endurance.left))
}

func (k *killTime) tabulate(ctx context.Context) error {
	table := make([]float64, 0, int(k.last-k.first)+1)
	var scratch binomial
	outlives := func(n float64) float64 { return k.outlives(n, &scratch) }
	if k.last*k.shots*float64(k.endurance.most) < (k.last-k.first)*k.lookUpWork() {
		outlives = k.shotByShot()
	}
	for n, alive := k.first, 1.0; alive > 0; n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if alive = min(alive, outlives(n)); alive < tailChance || n >= k.last {
			alive = 0
		}
		table = append(table, alive)
	}
	k.table, k.last = table, k.first+float64(len(table)-1)
	return nil
}

// shotByShot returns outlives for a rising n, in a way that is quicker for few wounds.
func (k *killTime) shotByShot() func(n float64) float64 {
	// The chance of outliving the shots so far, for a defender who began with some wounds.
	alive := make([]float64, k.endurance.most+1)
	for wounds := range alive {
		alive[wounds] = k.endurance.outlives(wounds)
	}
	fired, chance := 0.0, k.chance
	return func(n float64) float64 {
		for ; fired < n*k.shots; fired++ {
			for wounds, wounded := range alive[1:] {
				alive[wounds] += chance * (wounded - alive[wounds])
			}
		}
		return alive[0]
	}
}

func (k *killTime) never() bool { return k.chance == 0 }

// work estimates the steps in visiting every attack that may kill.
func (k *killTime) work() float64 {
	if k.table != nil || k.never() {
		return k.last - k.first
	}
	return (k.last - k.first) * k.lookUpWork()
}

// lookUpWork estimates the steps in one binomial number of wounds.
func (k *killTime) lookUpWork() float64 {
	return 3 * (20 + 20*math.Sqrt(float64(k.endurance.most)*(1-k.chance)))
}

// outlives is the chance that the defender is alive after n attacks.
func (k *killTime) outlives(n float64, scratch *binomial) float64 {
	switch {
	case k.never() || n < k.first:
		return 1
	case n >= k.last:
		return 0
	case k.table != nil:
		return k.table[int(n-k.first)]
	}
	scratch.set(n*k.shots, k.chance)
	var alive, dead float64
	for i, chance := range scratch.chances {
		survives := k.endurance.outlives(scratch.least + i)
		alive += chance * survives
		dead += chance * (1 - survives)
	}
	return alive / (alive + dead)
}

// meanSeconds returns the expected instant of the killing blow, or +Inf if it
// never comes.
func (k *killTime) meanSeconds() float64 {
	if k.never() {
		return math.Inf(1)
	}
	if k.table == nil || k.shots == 1 {
		return k.clock.instant((k.endurance.mean()/k.chance + k.meanSpareShots()) / k.shots)
	}
	attacks := k.first
	for _, alive := range k.table {
		attacks += alive
	}
	return k.clock.instant(attacks)
}

// meanSpareShots is the expected number of shots of the last attack that come
// after the killing one. That is a remainder, so it can be read from the
// generating function of the shots to kill, taken at the roots of unity.
func (k *killTime) meanSpareShots() float64 {
	e, p := &k.endurance, complex(k.chance, 0)
	spare := (k.shots - 1) / 2
	for i := 1.0; i < k.shots; i++ {
		root := cmplx.Rect(1, 2*math.Pi*i/k.shots)
		perWound := p * root / (1 - (1-p)*root)
		term, sum := cmplx.Pow(perWound, complex(float64(e.least), 0)), 0i
		for wounds := e.least; wounds <= e.most; wounds++ {
			sum += term * complex(e.outlives(wounds-1)-e.outlives(wounds), 0)
			term *= perWound
		}
		spare += real(sum / (root - 1))
	}
	return spare
}

// seconds returns the distribution of the instant of the killing blow.
func (k *killTime) seconds(ctx context.Context) (Distribution, error) {
	if k.never() {
		return Distribution{}, nil
	}
	var points []Point
	var scratch binomial
	stride, alive := math.Ceil((k.last-k.first+1)/maxPoints), 1.0
	for n := k.first; n <= k.last; n += stride {
		if err := ctx.Err(); err != nil {
			return Distribution{}, err
		}
		if after := k.outlives(n+stride-1, &scratch); after < alive {
			points = append(points, Point{k.clock.instant(n + (stride-1)/2), alive - after})
			alive = after
		}
	}
	return Distribution{Points: points, mean: k.meanSeconds()}, nil
}
