package rules

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ballast/solver/combat"

	"pgregory.net/rapid"
)

func drawPlainFighter(t *rapid.T) *Fighter {
	whole := func(label string, least, most int) float64 {
		return float64(rapid.IntRange(least, most).Draw(t, label))
	}
	f := &Fighter{Unit: combat.NewUnit(whole("hp", 4, 14), whole("damage", 2, 5), whole("accuracy", 2, 4)/4)}
	f.Shots, f.Interval, f.Delay = int(whole("shots", 1, 2)), 1+whole("interval", 0, 2)/2, whole("delay", 0, 1)
	switch whole("kind of roll", 0, 2) {
	case 1:
		f.Dice = []int{int(whole("sides", 2, 4))}
	case 2:
		f.Curve = []float64{0, 3, 7}
	}
	f.Numbers = make([]float64, len(plainStats))
	for range 4 {
		stat := rapid.IntRange(0, len(plainStats)-1).Draw(t, "stat")
		f.Numbers[stat] = max(1, map[string]float64{"heal": 4, "shields": 5, "late": 3, "thorns": 2}[plainStats[stat]])
	}
	f.Numbers[slices.Index(plainStats, "crit")] = whole("crit", 0, 1) / 2
	return f
}

func drawPlainFight(t *rapid.T, mostUnits int) *plainFight {
	rule := damageRule(rapid.IntRange(0, 2).Draw(t, "damage rule"))
	d := plainDefinitionWith(rule)
	d.Turns = TurnRule(rapid.IntRange(0, 2).Draw(t, "turns"))
	d.AlternateShots = rapid.Bool().Draw(t, "alternate shots")
	d.TimeLimit = float64(rapid.IntRange(3, 12).Draw(t, "time limit"))
	f := &plainFight{rules: &d, damage: rule, order: combat.Order(rapid.IntRange(0, 3).Draw(t, "order")), random: rand.New(rand.NewPCG(1, 2))}
	f.Targeting = Targeting(rapid.IntRange(0, 2).Draw(t, "targeting"))
	bonus := float64(rapid.IntRange(1, 2).Draw(t, "bonus"))
	f.Bonus = func(attacker, _ int) float64 { return []float64{bonus, 1}[min(attacker, 1)] }
	for side := range f.Sides {
		for i := range rapid.IntRange(1, mostUnits).Draw(t, "units") {
			if i == 0 || rapid.Bool().Draw(t, "another class") {
				f.Fighters = append(f.Fighters, drawPlainFighter(t))
			}
			f.Sides[side] = append(f.Sides[side], len(f.Fighters)-1)
		}
	}
	return f
}

// agrees compares a summary with fights of the plain simulator, within five standard errors of both.
func (f *plainFight) agrees(t *rapid.T, odds combat.Odds, s *combat.Summary, fights int) {
	const plainFights = 1000
	figures := map[string]*moments{}
	add := func(name string, value float64) {
		if figures[name] == nil {
			figures[name] = &moments{}
		}
		figures[name].add(value, 1)
	}
	for range plainFights {
		add("duration", f.play()/f.rules.TimeLimit)
		a, b := float64(min(len(f.living(0)), 1)), float64(min(len(f.living(1)), 1))
		add("win", a*(1-b))
		add("loss", b*(1-a))
		for i, u := range f.units {
			add(fmt.Sprint("hp of ", i), u.hp/u.HP)
		}
	}
	got := map[string]float64{"win": odds.Win, "loss": odds.Loss}
	if s != nil {
		got["duration"] = s.Duration.Value / f.rules.TimeLimit
		for i, u := range s.Units {
			got[fmt.Sprint("hp of ", i)] = u.MeanHP / u.MaxHP
		}
	}
	for name, value := range got {
		want := figures[name].estimate(combat.Sampling{Fights: plainFights})
		spread := want.Error
		if fights > 0 {
			spread *= math.Sqrt(1 + plainFights/float64(fights))
		}
		near(t, name, value, want.Value, 5*spread+6.0/plainFights)
	}
}

func TestEncountersAgreeWithAPlainSimulator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawPlainFight(t, 3)
		encounter := must(must(Compile(*f.rules)).Encounter(f.Encounter))
		s := must(encounter.Summarise(context.Background(), combat.Question{Order: f.order, Detailed: true, Effort: combat.Rough}))
		f.agrees(t, s.Odds, s, s.Fights)

		series := s.Series(1e-9)
		near(t, "the last partial sum", series.PartialSums[len(series.PartialSums)-1], s.Win, 1e-8)
		near(t, "the mean of the durations", s.Durations().Mean(), s.Duration.Value, 1e-8)
	})
}

func TestDuelsAgreeWithAPlainSimulator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawPlainFight(t, 1)
		game := must(Compile(*f.rules))
		bout := must(game.Bout(Pair{A: f.Fighters[0], B: f.Fighters[1], BonusA: f.Bonus(0, 1), BonusB: 1}))
		odds, sampling, err := new(combat.Engine).Odds(context.Background(), bout, f.order)
		if err != nil || sampling.Simulated() {
			t.Fatal(sampling, err)
		}
		f.agrees(t, odds, nil, 0)

		// As an encounter it takes no short cut: every counter may change, and it is played from A's side.
		whole := must(must(game.Encounter(f.Encounter)).Summarise(context.Background(), combat.Question{Order: f.order}))
		near(t, "the encounter's chance to win", whole.Win, odds.Win, 1e-9)
		near(t, "the encounter's chance to lose", whole.Loss, odds.Loss, 1e-9)
	})
}

func duelOf(p Pair) Encounter {
	bonus := func(attacker, _ int) float64 { return []float64{p.BonusA, p.BonusB}[attacker] }
	return Encounter{Fighters: []*Fighter{p.A, p.B}, Sides: [2][]int{{0}, {1}}, Bonus: bonus, Variables: p.Variables}
}

func drawUnit(t *rapid.T) combat.Unit {
	whole := func(label string, least, most int) float64 {
		return float64(rapid.IntRange(least, most).Draw(t, label))
	}
	u := combat.NewUnit(whole("hp", 5, 25), whole("damage", 3, 6), whole("accuracy", 4, 10)/10)
	u.Dice = rapid.SliceOfN(rapid.IntRange(2, 4), 0, 2).Draw(t, "dice")
	u.CritChance, u.Armour, u.Evasion = whole("crit", 0, 2)/10, whole("armour", 0, 2), whole("evasion", 0, 2)/10
	u.Shots, u.Interval, u.Delay = int(whole("shots", 1, 3)), whole("interval", 1, 4)*0.3, whole("delay", 0, 2)*0.3
	if whole("has a curve", 0, 4) == 4 {
		u.Curve = []float64{0, 4, 5, 9}
	}
	return u
}

// Three methods that share little: the built-in race, the same from formulas, and the chain of states.
func TestEveryMethodGivesTheBuiltInFight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx, engine := context.Background(), new(combat.Engine)
		fight := combat.Fight{A: drawUnit(t), B: drawUnit(t), BonusA: rapid.SampledFrom([]float64{1, 1.5}).Draw(t, "bonus"), BonusB: 1}
		order := combat.Order(rapid.IntRange(0, 3).Draw(t, "order"))
		fight.Rules = combat.Rules{Order: order, MinDamage: 1, ArmourScale: rapid.SampledFrom([]float64{0, 0.5}).Draw(t, "scale")}
		want, builtIn := must(fight.Odds()), must(fight.Bout())

		game := must(Compile(Definition{MinDamage: 1, ArmourScale: fight.Rules.ArmourScale}))
		pair := Pair{A: &Fighter{Unit: fight.A}, B: &Fighter{Unit: fight.B}, BonusA: fight.BonusA, BonusB: 1}
		near(t, "the formulas' chance to win", must(engine.Outcome(ctx, must(game.Bout(pair)))).Odds(order).Win, want.Win, 1e-9)

		chain := must(engine.Summary(ctx, must(game.Encounter(duelOf(pair))), combat.Question{Order: order}))
		near(t, "the chain's chance to win", chain.Win, want.Win, 1e-9)
		near(t, "the chain's chance to draw", chain.Draw, want.Draw, 1e-9)
		near(t, "the chain's HP left", chain.HPLeft.Value, must(engine.HPLeft(ctx, builtIn, order)), 1e-9)
		unopposed := must(engine.Summary(ctx, must(game.Encounter(duelOf(pair))), combat.Question{Unopposed: true}))
		near(t, "the chain's time to kill", unopposed.Duration.Value, must(engine.MeanSeconds(ctx, builtIn.A)), 1e-8)
	})
}

// Fights that are worked out round by round from two independent halves must agree with the chain of states too.
func TestTurnRulesAgreeWithTheChain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(label string, formulas ...string) Line {
			return Line{label, rapid.SampledFrom(formulas).Draw(t, label)}
		}
		d := Definition{
			Lines: []Line{
				pick(Initiative, "0", "a.armour", "d3 + a.armour", "IF(time > 1, a.armour, d2)", "MIN(attack, 2) * a.armour"),
				pick(Shots, "a.shots", "d3 - 1", "1 + MOD(attack, 2)"),
				pick(Damage, "a.damage", "a.damage + shot", "a.damage + d2 * bonus", "a.damage + (time > 1)"),
				pick(Interval, "a.interval", "IF(MOD(attack, 3) = 0, 0.9, a.interval)"),
				pick(StartHP, "a.max_hp", "a.max_hp - 2"),
			},
			Turns: TurnRule(rapid.IntRange(0, 2).Draw(t, "turns")), AlternateShots: rapid.Bool().Draw(t, "alternate"),
			TimeLimit: rapid.SampledFrom([]float64{0, 1.2, 3}).Draw(t, "time limit"),
		}
		ctx, engine, game := context.Background(), new(combat.Engine), must(Compile(d))
		order := combat.Order(rapid.IntRange(0, 3).Draw(t, "order"))
		pair := Pair{A: &Fighter{Unit: drawUnit(t)}, B: &Fighter{Unit: drawUnit(t)}, BonusA: 2, BonusB: 1}
		pair.A.Accuracy, pair.B.Accuracy = max(pair.A.Accuracy, 0.9), max(pair.B.Accuracy, 0.9)
		bout := must(game.Bout(pair))
		chain := must(engine.Summary(ctx, must(game.Encounter(duelOf(pair))), combat.Question{Order: order}))
		odds := must(engine.Outcome(ctx, bout)).Odds(order)
		near(t, "the chance to win", odds.Win, chain.Win, 1e-9+5*chain.Error)
		near(t, "the chance to lose", odds.Loss, chain.Loss, 1e-9+0.025*float64(min(chain.Fights, 1)))
		near(t, "the HP left", must(engine.HPLeft(ctx, bout, order)), chain.HPLeft.Value, 1e-9+5*chain.HPLeft.Error)
	})
}

func plainPair(a, b combat.Unit) Pair {
	numbers := func() []float64 { return make([]float64, len(plainStats)) }
	return Pair{A: &Fighter{Unit: a, Name: "Knight", Numbers: numbers()}, B: &Fighter{Unit: b, Name: "Ogre", Numbers: numbers()}, BonusA: 1, BonusB: 1}
}

func (f *Fighter) set(stat string, value float64) { f.Numbers[slices.Index(plainStats, stat)] = value }

func TestPairsThatNoEffectTouchesKeepTheirFastPath(t *testing.T) {
	game := must(Compile(plainDefinition()))
	for _, stat := range []string{"speed", "crit", "stun", "drain", "venom", "shields", "regen", "heal"} {
		pair := plainPair(combat.NewUnit(20, 3, 0.8), combat.NewUnit(20, 4, 0.7))
		pair.A.set(stat, 1)
		// A stun comes only with a critical hit, which this class never makes.
		want := !slices.Contains([]string{"speed", "crit", "stun"}, stat)
		if bout := must(game.Bout(pair)); bout.HasState() != want {
			t.Errorf("with %s, the fight having state is %v", stat, !want)
		}
	}
}

func TestFightsThatCannotEndAreExactDraws(t *testing.T) {
	outhealed := plainPair(combat.NewUnit(50, 3, 0.8), combat.NewUnit(50, 4, 0.7))
	outhealed.A.set("regen", 20)
	outhealed.B.set("regen", 20)
	// Clocks that never come round together give endless states, so only a proof can settle this one.
	harmless := plainPair(combat.NewUnit(50, 0, 0.8), combat.NewUnit(50, 0, 0.7))
	harmless.A.Interval = math.Sqrt2
	harmless.A.set("regen", 1)
	for name, pair := range map[string]Pair{"outhealed": outhealed, "harmless": harmless} {
		var engine combat.Engine
		bout := must(must(Compile(plainDefinition())).Bout(pair))
		odds, sampling, err := engine.Odds(t.Context(), bout, combat.Coin)
		if odds != (combat.Odds{Draw: 1}) || sampling.Simulated() || err != nil {
			t.Errorf("%s: %+v, %+v, %v", name, odds, sampling, err)
		}
		near(t, name+": the attacks", must(engine.MeanAttacks(t.Context(), bout.A)), math.Inf(1), 0)
	}
}

func TestEndlessSimulatedFightsAreCalledADraw(t *testing.T) {
	pair := plainPair(combat.NewUnit(50, 3, 0.8), combat.NewUnit(50, 4, 0.7))
	pair.A.Interval = math.Sqrt2
	pair.A.set("regen", 20)
	pair.B.set("regen", 20)
	encounter := must(must(Compile(plainDefinition())).Encounter(duelOf(pair)))
	s := must(encounter.Summarise(t.Context(), combat.Question{Effort: combat.Rough}))
	if s.Draw != 1 || s.CutOff == 0 || s.CutOff != s.Fights {
		t.Errorf("got %+v, %+v", s.Odds, s.Sampling)
	}
}

// A unit that heals 1 a second and loses 2 with an even chance takes a fair walk, which sweeps settle very slowly.
func TestRegenerationThatMatchesTheDamage(t *testing.T) {
	const hp = 200
	d := Definition{Effects: []Effect{{Name: "Heal", When: Periodic, Every: 1, Set: []string{"a.hp_now = a.hp_now + 1"}}}}
	pair := Pair{A: &Fighter{Unit: combat.NewUnit(1, 2, 0.5)}, B: &Fighter{Unit: combat.NewUnit(hp, 0, 1)}, BonusA: 1, BonusB: 1}
	got := must(new(combat.Engine).MeanKill(t.Context(), must(must(Compile(d)).Bout(pair)).A, true))
	// Before each attack its HP moves by ±1, held at the top, and a hit at 2 kills. By hand, going down
	// from the kth level below the top takes 2(k+1) attacks, which add up to n(n+1) for n = hp − 1 levels.
	near(t, "the mean attacks", got.Value, hp*(hp-1), 1e-6)
}

func TestAnEffectThatReadsTheBonusAppliesItItself(t *testing.T) {
	pair := Pair{A: &Fighter{Unit: combat.NewUnit(9, 10, 1)}, B: &Fighter{Unit: combat.NewUnit(90, 1, 1)}, BonusA: 3, BonusB: 1}
	for statement, want := range map[string]float64{"damage = damage + 1": 31, "damage = damage + bonus": 13, "damage = damage - 99": 0} {
		d := Definition{Effects: []Effect{{Name: "Extra", When: OnHit, Set: []string{statement}}}}
		strike := must(must(Compile(d)).Bout(pair)).A
		if got := strike.FirstShot(); !slices.Equal(got, []combat.Point{{Value: want, Chance: 1}}) {
			t.Errorf("%s deals %v, want %v", statement, got, want)
		}
	}
}

func TestLinesSeeTheCountersAsTheEventBegan(t *testing.T) {
	d := Definition{
		Lines:    []Line{{"held", "a.charge"}},
		Counters: []Counter{{"charge", "5"}},
		Effects:  []Effect{{Name: "Spend", When: OnHit, Set: []string{"a.charge = 1", "damage = 100 * held + a.charge"}}},
	}
	pair := Pair{A: &Fighter{Unit: combat.NewUnit(9, 1, 1)}, B: &Fighter{Unit: combat.NewUnit(600, 0, 1)}, BonusA: 1, BonusB: 1}
	story := must(must(must(Compile(d)).Bout(pair)).Tell(t.Context(), combat.First, 1))
	spend := combat.Blow{Target: 1, Effect: "Spend", Changes: []combat.Change{{Key: "charge", From: 5, To: 1}, {Key: Damage, From: 1, To: 501}}}
	shot := combat.Blow{Target: 1, Landed: true, Damage: 501, HPLeft: 99}
	if !reflect.DeepEqual(story.Blows[:2], []combat.Blow{spend, shot}) {
		t.Errorf("the story begins %+v", story.Blows[:2])
	}
}

func TestAFailureInAFightNamesTheStatementAndTheClasses(t *testing.T) {
	d := Definition{
		Counters: []Counter{{"left", "3"}},
		Effects:  []Effect{{Name: "Share", When: OnHit, Set: []string{"a.left = a.left - 1", "damage = 6 / a.left"}}},
	}
	bout := must(must(Compile(d)).Bout(plainPair(combat.NewUnit(50, 3, 1), combat.NewUnit(50, 4, 0))))
	_, _, err := new(combat.Engine).Odds(t.Context(), bout, combat.First)
	if want := `Knight against Ogre: statement 2 of effect "Share": it divides by zero`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestASimulationIsRepeatableAndCanBeCancelled(t *testing.T) {
	pair := plainPair(combat.NewUnit(40, 3, 0.8), combat.NewUnit(40, 3, 0.8))
	e := duelOf(pair)
	e.Sides, e.Targeting = [2][]int{{0, 0, 0, 0}, {1, 1, 1, 1}}, Random
	encounter, rough := must(must(Compile(Definition{})).Encounter(e)), combat.Question{Effort: combat.Rough}
	first, again := must(encounter.Summarise(t.Context(), rough)), must(encounter.Summarise(t.Context(), rough))
	if !first.Simulated() || !reflect.DeepEqual(first, again) {
		t.Errorf("got %+v, and then %+v", first, again)
	}
	near(t, "an even fight", first.Win, 0.5, 4*first.Error)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := encounter.Summarise(cancelled, combat.Question{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
