package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/internal/cache"
	"ballast/solver/seeded"

	"github.com/pelletier/go-toml/v2"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t interface{ Errorf(string, ...any) }, what string, got, want, within float64) {
	if !(math.Abs(got-want) <= within) && got != want {
		t.Errorf("%s is %v, want %v within %.2g", what, got, want, within)
	}
}

// gameFile is as much of a project file as the games in testdata use.
type gameFile struct {
	Stat []struct {
		Key, Kind string
		Default   any
	}
	Rules struct {
		Order, Turns   string
		AlternateShots bool    `toml:"alternate_shots"`
		TimeLimit      float64 `toml:"time_limit"`
	}
	Formulas map[string]string
	Variable []struct {
		Key   string
		Value float64
	}
	Table []struct {
		Name    string
		Columns []any
		Rows    [][]any
		Default *float64
	}
	Counter []Counter
	Effect  []struct {
		Name, When, If string
		Every          float64
		Set            []string
	}
	Bonus []struct {
		AttackType string `toml:"attack_type"`
		ArmourType string `toml:"armour_type"`
		Multiplier float64
	}
	Encounter []struct {
		Name, Targeting string
		A, B            []struct {
			Class string
			Count int
		}
	}
	Class []map[string]any
}

func number(value any) float64 {
	if whole, ok := value.(int64); ok {
		return float64(whole)
	}
	x, _ := value.(float64)
	return x
}

func (f *gameFile) order() combat.Order {
	return combat.Order(max(0, slices.Index([]string{"coin", "first", "second", "simultaneous"}, f.Rules.Order)))
}

func (f *gameFile) definition() Definition {
	d := Definition{
		Turns:          TurnRule(max(0, slices.Index([]string{"fixed", "rolled", "swap"}, f.Rules.Turns))),
		AlternateShots: f.Rules.AlternateShots, TimeLimit: f.Rules.TimeLimit, Counters: f.Counter, Order: f.order(),
	}
	for _, stat := range f.Stat {
		d.Stats = append(d.Stats, Stat{stat.Key, stat.Kind == "text"})
	}
	for name, text := range f.Formulas {
		d.Lines = append(d.Lines, Line{name, text})
	}
	for _, variable := range f.Variable {
		d.Variables = append(d.Variables, variable.Key)
	}
	for _, e := range f.Effect {
		when := slices.Index([]string{"attack", "hit", "dealt", "miss", ""}, e.When)
		d.Effects = append(d.Effects, Effect{e.Name, Trigger(when), e.Every, e.If, e.Set})
	}
	for _, typed := range f.Table {
		table := formula.Table{Name: typed.Name, HasDefault: typed.Default != nil, Default: *cmp.Or(typed.Default, new(0.0))}
		for _, heading := range typed.Columns {
			table.Columns = append(table.Columns, fmt.Sprint(heading))
		}
		for _, row := range typed.Rows {
			var cells []float64
			for _, cell := range row[1:] {
				cells = append(cells, number(cell))
			}
			table.Rows, table.Cells = append(table.Rows, fmt.Sprint(row[0])), append(table.Cells, cells)
		}
		d.Tables = append(d.Tables, table)
	}
	return d
}

func (f *gameFile) fighter(name string) *Fighter {
	class := f.Class[slices.IndexFunc(f.Class, func(class map[string]any) bool { return class["name"] == name })]
	fighter := &Fighter{Unit: combat.NewUnit(0, 0, 1), Name: name}
	for key, field := range map[string]*float64{
		"hp": &fighter.HP, "damage": &fighter.Damage, "accuracy": &fighter.Accuracy, "crit_chance": &fighter.CritChance,
		"crit_multiplier": &fighter.CritMultiplier, "armour": &fighter.Armour, "evasion": &fighter.Evasion,
		"interval": &fighter.Interval, "delay": &fighter.Delay,
	} {
		if value, given := class[key]; given {
			*field = number(value)
		}
	}
	fighter.Shots = max(1, int(number(class["shots"])))
	fighter.AttackType, _ = class["attack_type"].(string)
	fighter.ArmourType, _ = class["armour_type"].(string)
	tags, _ := class["tags"].([]any)
	for _, tag := range tags {
		fighter.Tags = append(fighter.Tags, fmt.Sprint(tag))
	}
	own, _ := class["stats"].(map[string]any)
	for _, stat := range f.Stat {
		value := cmp.Or(own[stat.Key], stat.Default)
		text, _ := value.(string)
		fighter.Numbers, fighter.Texts = append(fighter.Numbers, number(value)), append(fighter.Texts, text)
	}
	return fighter
}

func (f *gameFile) bonus(attacker, defender *Fighter) float64 {
	product := 1.0
	for _, bonus := range f.Bonus {
		if bonus.AttackType == attacker.AttackType && bonus.ArmourType == defender.ArmourType {
			product *= bonus.Multiplier
		}
	}
	return product
}

// answer is one entry of an answers.json, with the game that it is about.
type answer struct {
	File, A, B, Encounter string
	Set                   map[string]float64
	Win, Loss, Attacks    *float64
	MeanDamage            *float64 `json:"mean_damage"`
	Damage                [][2]float64
	Within                float64

	game *gameFile
}

func answers(folder string) (list []answer) {
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join("testdata", folder, "answers.json"))), &list); err != nil {
		panic(err)
	}
	for i := range list {
		if err := toml.Unmarshal(must(os.ReadFile(filepath.Join("testdata", folder, list[i].File))), &list[i].game); err != nil {
			panic(err)
		}
	}
	return list
}

func (a answer) name() string {
	name := strings.TrimSuffix(a.File, ".ballast") + "-" + cmp.Or(a.Encounter, a.A+"-"+a.B)
	for key, value := range a.Set {
		name += fmt.Sprint("-", key, value)
	}
	return strings.NewReplacer(" ", "", ",", "-").Replace(name)
}

func (a answer) variables() (values []float64) {
	for _, variable := range a.game.Variable {
		value, isSet := a.Set[variable.Key]
		if !isSet {
			value = variable.Value
		}
		values = append(values, value)
	}
	return values
}

func (a answer) pair() Pair {
	own, other := a.game.fighter(a.A), a.game.fighter(a.B)
	return Pair{own, other, a.game.bonus(own, other), a.game.bonus(other, own), a.variables()}
}

// encounter returns the answer's encounter, or its pair as one.
func (a answer) encounter() Encounter {
	e := Encounter{Variables: a.variables()}
	e.Bonus = func(attacker, defender int) float64 { return a.game.bonus(e.Fighters[attacker], e.Fighters[defender]) }
	add := func(side int, class string, count int) {
		e.Sides[side] = append(e.Sides[side], slices.Repeat([]int{len(e.Fighters)}, max(count, 1))...)
		e.Fighters = append(e.Fighters, a.game.fighter(class))
	}
	if a.Encounter == "" {
		add(0, a.A, 1)
		add(1, a.B, 1)
	}
	for _, typed := range a.game.Encounter {
		if typed.Name != a.Encounter {
			continue
		}
		e.Targeting = Targeting(max(0, slices.Index([]string{"first", "weakest", "random"}, typed.Targeting)))
		for _, group := range typed.A {
			add(0, group.Class, group.Count)
		}
		for _, group := range typed.B {
			add(1, group.Class, group.Count)
		}
	}
	return e
}

func (a answer) checkOdds(t *testing.T, odds combat.Odds, sampling combat.Sampling) {
	if sampling.Simulated() {
		t.Errorf("it was simulated")
	}
	if a.Win != nil {
		near(t, "the chance to win", odds.Win, *a.Win, 1e-9)
	}
	if a.Loss != nil {
		near(t, "the chance to lose", odds.Loss, *a.Loss, 1e-9)
	}
}

func TestRealGamesComeOutExact(t *testing.T) {
	var engine *combat.Engine
	for _, a := range append(answers("rules"), answers("effects")...) {
		t.Run(a.name(), func(t *testing.T) {
			game, order := must(Compile(a.game.definition())), a.game.order()
			if a.Encounter != "" {
				summary := must(engine.Summary(t.Context(), must(game.Encounter(a.encounter())), combat.Question{Order: order}))
				a.checkOdds(t, summary.Odds, summary.Sampling)
				return
			}
			bout := must(game.Bout(a.pair()))
			if a.Win != nil {
				odds, sampling, err := engine.Odds(t.Context(), bout, order)
				a.checkOdds(t, must(odds, err), sampling)
			}
			if a.Attacks != nil {
				near(t, "the mean attacks", must(engine.MeanAttacks(t.Context(), bout.A)), *a.Attacks, 1e-8)
			}
			shot, mean := bout.A.FirstShot(), 0.0
			if a.Damage != nil && len(shot) != len(a.Damage) {
				t.Fatalf("the first shot deals %v, want %v", shot, a.Damage)
			}
			for i, point := range shot {
				mean += point.Value * point.Chance
				if a.Damage != nil {
					near(t, "an amount", point.Value, a.Damage[i][0], 1e-9)
					near(t, "its chance", point.Chance, a.Damage[i][1], 1e-9)
				}
			}
			if a.MeanDamage != nil {
				near(t, "the mean damage", mean, *a.MeanDamage, cmp.Or(a.Within, 1e-9))
			}
		})
	}
}

// The simulation plays the same step as the exact method, so this checks its rolls and its stated error.
func TestSimulationsOfRealGamesAreWithinTheirError(t *testing.T) {
	for _, a := range append(answers("rules"), answers("effects")...) {
		if a.Win == nil {
			continue
		}
		b := must(must(Compile(a.game.definition())).Encounter(a.encounter())).(*battle)
		s := must(b.newMachine(combat.Question{Order: a.game.order()}).simulate(t.Context(), efforts[combat.Thorough]))
		if !s.Simulated() || s.Error > MaxError {
			t.Errorf("%s: the sampling is %+v", a.name(), s.Sampling)
		}
		near(t, a.name(), s.Win, *a.Win, 4*s.Error)
	}
}

// BenchmarkRealGames sets each exact answer, with nothing remembered, against 10,000 fights of the simulation.
func BenchmarkRealGames(b *testing.B) {
	for _, a := range append(answers("rules"), answers("effects")...) {
		if a.Win == nil {
			continue
		}
		definition, question := a.game.definition(), combat.Question{Order: a.game.order()}
		game := must(Compile(definition))
		b.Run(a.name()+"/ours", func(b *testing.B) {
			var forgetful *combat.Engine
			if a.Encounter != "" {
				encounter := a.encounter()
				for b.Loop() {
					must(forgetful.Summary(b.Context(), must(game.Encounter(encounter)), question))
				}
				return
			}
			pair := a.pair()
			for b.Loop() {
				game.forget()
				odds, _, err := forgetful.Odds(b.Context(), must(game.Bout(pair)), question.Order)
				must(odds, err)
			}
		})
		b.Run(a.name()+"/baseline", func(b *testing.B) {
			encounter := must(game.Encounter(a.encounter())).(*battle)
			for b.Loop() {
				must(encounter.newMachine(question).simulate(b.Context(), efforts[combat.Thorough]))
			}
		})
	}
}

// BenchmarkSimulatedParty is the speed of the simulation on one core.
func BenchmarkSimulatedParty(b *testing.B) {
	for _, a := range answers("effects") {
		if a.Encounter == "" {
			continue
		}
		b.Run(a.name(), func(b *testing.B) {
			encounter := must(must(Compile(a.game.definition())).Encounter(a.encounter())).(*battle)
			fights := 0
			for b.Loop() {
				fights += must(encounter.newMachine(combat.Question{Order: a.game.order()}).simulate(b.Context(), efforts[combat.Thorough])).Fights
			}
			b.ReportMetric(float64(fights)/b.Elapsed().Seconds(), "fights-a-second")
		})
	}
}

// forget empties the game's caches.
func (g *Game) forget() {
	g.strikes = cache.Cache[string, combat.Strike]{}
	g.initiatives = cache.Cache[string, combat.Initiative]{}
	g.duels = cache.Cache[string, *stateDuel]{}
}
