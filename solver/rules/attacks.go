package rules

import (
	"math"

	"ballast/solver/combat"
	"ballast/solver/formula"
)

// maxFightWork bounds the work on the formulas of one side in one fight, in the steps of [formula.Evaluator.Work].
const maxFightWork = 100_000_000

// halfFight is one fighter's attacks on another, with their numbers put in. It never changes.
type halfFight struct {
	game        *Game
	inputs      []input
	bonus       float64        // that the formulas leave to be applied last
	curveAttack *combat.Attack // set if the damage comes from a curve
}

// reader works out the attacks of a halfFight as they are asked for. It implements [combat.Attacks].
type reader struct {
	*halfFight
	evaluator *formula.Evaluator
	counts    []combat.Point // of shots, if they are the same in every attack
	shots     map[shotKey]*combat.Shot
	work      int
}

// shotKey holds as much of the clock as the shot's formulas read.
type shotKey struct {
	at   combat.Moment
	shot int
}

func (h *halfFight) open() *reader {
	return &reader{halfFight: h, evaluator: h.game.evaluator(h.inputs), shots: map[shotKey]*combat.Shot{}}
}

func (r *reader) outcomes(x *formula.Expr, line string) ([]formula.Outcome, error) {
	outcomes, err := r.evaluator.Outcomes(x)
	if r.work += r.evaluator.Work(); err == nil && r.work > maxFightWork {
		return nil, &formula.LineError{Line: line, Err: formula.ErrTooLarge}
	}
	return outcomes, err
}

func (r *reader) Shots(now combat.Moment) ([]combat.Point, error) {
	if r.counts != nil {
		return r.counts, nil
	}
	r.game.setClock(r.evaluator, now, 0)
	outcomes, err := r.outcomes(r.game.shots, Shots)
	if err != nil {
		return nil, err
	}
	if err := checkRange(Shots, outcomes[len(outcomes)-1].Value, 0, MaxShots); err != nil {
		return nil, err
	}
	counts, _ := asPoints(outcomes)
	if !r.game.readsClock(r.game.shots) {
		r.counts = counts
	}
	return counts, nil
}

// asPoints scales the chances of some outcomes to sum to 1, and returns their former sum.
func asPoints(outcomes []formula.Outcome) (points []combat.Point, sum float64) {
	for _, outcome := range outcomes {
		sum += outcome.Chance
	}
	points = make([]combat.Point, len(outcomes))
	for i, outcome := range outcomes {
		points[i] = combat.Point{Value: outcome.Value, Chance: outcome.Chance / sum}
	}
	return points, sum
}

func (r *reader) Shot(now combat.Moment, number int) (*combat.Shot, error) {
	g := r.game
	var key shotKey
	if g.shot.Reads(shotSlot) {
		key.shot = number
	}
	if g.readsClock(g.shot) {
		key.at = now
		clear(r.shots) // No earlier attack comes again.
	}
	if shot, known := r.shots[key]; known {
		return shot, nil
	}
	g.setClock(r.evaluator, now, number)
	outcomes, err := r.shotOutcomes()
	if err != nil {
		return nil, err
	}
	misses := 0.0
	if outcomes[0].Value == missed {
		misses, outcomes = outcomes[0].Chance, outcomes[1:]
	}
	rolls, lands := asPoints(outcomes)
	shot := &combat.Shot{Lands: lands / (lands + misses), Rolls: rolls}
	if len(rolls) == 0 || r.bonus == 0 {
		shot.Rolls = []combat.Point{{Value: 0, Chance: 1}}
	}
	r.shots[key] = shot
	return shot, nil
}

// shotOutcomes returns the outcomes of Game.shot. With a curve, hit is rolled once and is then the chance of each particle.
func (r *reader) shotOutcomes() ([]formula.Outcome, error) {
	if r.curveAttack == nil {
		return r.outcomes(r.game.shot, Damage)
	}
	aims, err := r.outcomes(r.game.line(Hit, actor), Hit)
	if err != nil {
		return nil, err
	}
	var outcomes []formula.Outcome
	for _, aim := range aims {
		aimed, err := curveOutcomes(*r.curveAttack, aim)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, aimed...)
		if r.work += 100 * len(r.curveAttack.Attacker.Curve); r.work > maxFightWork {
			return nil, &formula.LineError{Line: Hit, Err: formula.ErrTooLarge}
		}
	}
	return formula.Merged(outcomes), nil
}

// curveOutcomes returns the outcomes of Game.shot with a curve, for one outcome of hit.
func curveOutcomes(attack combat.Attack, aim formula.Outcome) ([]formula.Outcome, error) {
	attack.Attacker.Accuracy = min(max(aim.Value, 0), 1)
	strike, err := attack.Strike()
	if err != nil {
		return nil, err
	}
	outcomes := []formula.Outcome{{Value: missed, Chance: aim.Chance * (1 - strike.Lands)}}
	lands := aim.Chance * strike.Lands
	strike.Lands = 1
	for _, roll := range strike.FirstShot() {
		outcomes = append(outcomes, formula.Outcome{Value: roll.Value, Chance: lands * roll.Chance})
	}
	return outcomes, nil
}

func (r *reader) Interval(now combat.Moment) (float64, error) {
	r.game.setClock(r.evaluator, now, 0)
	return r.game.within(r.evaluator, Interval, actor, minInterval, maxNumber)
}

func (r *reader) Harmless(from combat.Moment) bool {
	g := r.game
	bounds := g.bounds(r.inputs)
	g.boundClock(bounds, from)
	if g.program.Analyse(bounds).Of(g.shots).Max <= 0 || r.bonus == 0 {
		return true
	}
	bounds[shotSlot] = formula.Bounds{Min: 1, Max: MaxShots}
	if r.curveAttack != nil {
		return g.program.Analyse(bounds).Of(g.line(Hit, actor)).Max <= 0
	}
	return g.program.Analyse(bounds).Of(g.shot).Max <= 0
}

// bounds returns, by slot, the bounds of some inputs. None of them moves.
func (g *Game) bounds(inputs []input) []formula.Bounds {
	bounds := make([]formula.Bounds, g.slotCount())
	for _, in := range inputs {
		b := &bounds[in.slot]
		b.Min, b.Max = in.number, in.number
		if in.roller != nil {
			for _, sides := range in.roller.Dice {
				b.Min, b.Max = b.Min+1, b.Max+float64(sides)
			}
		}
	}
	return bounds
}

// boundClock lets the attack and the time be any from some moment on.
func (g *Game) boundClock(bounds []formula.Bounds, from combat.Moment) {
	attacks := formula.Bounds{Min: float64(from.Attack), Max: math.Inf(1)}
	bounds[g.attackSlot(actor)], bounds[g.attackSlot(opponent)] = attacks, attacks
	bounds[timeSlot] = formula.Bounds{Min: from.Seconds, Max: math.Inf(1)}
}
