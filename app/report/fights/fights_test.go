package fights

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
)

const ogreFight = `
stat = [{ key = "atk" }, { key = "def" }]
variable = [{ key = "level", value = 1, range = { min = 1, max = 3 } }]
class = [
  { name = "Hero", hp = 50, accuracy = 0.95, crit_chance = 0.04, stats = { atk = 26, def = 5 } },
  { name = "Ogre", hp = 100, evasion = 0.05, stats = { atk = 9, def = 20 } },
  { name = "Ghost", hp = 10 },
]
[formulas]
max_hp = "a.hp * level"
base = "MAX(0, a.atk * 4 - b.def * 2)"
swing = "RANDBETWEEN(80, 120) / 100"
critical = "CHANCE(a.crit_chance)"
damage = "ROUND(base * swing * IF(critical, 3, 1))"
`

func pageOf(t *testing.T, text string, focus Focus) report.With[Shown] {
	t.Helper()
	p, err := store.Decode("test.ballast", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	arena, err := game.NewArena(p.Design, nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Page(t.Context(), arena, focus)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEachLineHasItsNumbersPutIn(t *testing.T) {
	block, _ := pageOf(t, ogreFight, Focus{}).Block(LinesID)
	var rows []string
	for _, row := range block.Table.Rows {
		rows = append(rows, row[0].Text+" | "+row[1].Text+" | "+row[2].Text)
	}
	for _, want := range []string{
		"Hit | 95% × (1 − 5%) | 90.25%",
		"base | MAX(0, 26 × 4 − 20 × 2) | 64",
		"critical | CHANCE(4%) | true 4% of the time",
		"Damage | ROUND(64 × swing × IF(critical, 3, 1)) | 51 to 77, or 154 to 230",
	} {
		if !slices.Contains(rows, want) {
			t.Errorf("%q is not among\n%s", want, strings.Join(rows, "\n"))
		}
	}
}

func TestAStatThatTheFormulasLeaveOutIsNamed(t *testing.T) {
	if v := pageOf(t, ogreFight, Focus{}).Verdict; v.Tone == report.Warning {
		t.Errorf("with every stat read, it says %q", v.Detail)
	}
	withoutCrits := strings.Replace(ogreFight, "CHANCE(a.crit_chance)", "FALSE", 1)
	if v := pageOf(t, withoutCrits, Focus{}).Verdict; !strings.HasSuffix(v.Detail, "do not count: crit_chance.") {
		t.Errorf("without crits, it says %q", v.Detail)
	}
}

func TestTheShotChartHoldsEveryChance(t *testing.T) {
	page := pageOf(t, ogreFight, Focus{})
	block, _ := page.Block(ShotID)
	var sum float64
	for _, bar := range block.Chart.Bars[0].Points {
		sum += bar.Y
	}
	// Rounding is even about the middle of the swing, so the mean is that of 64 with 4% tripled.
	if mean := page.Result.Shot.Mean(); math.Abs(sum-1) > 1e-12 || math.Abs(mean-0.9025*64*1.08) > 1e-9 {
		t.Errorf("the bars add up to %v, and the mean is %v", sum, mean)
	}
}

func TestAmountsSeenInTheGame(t *testing.T) {
	shot := game.Shot{{Value: 0, Chance: 0.2}, {Value: 12.5, Chance: 0.2}, {Value: 58, Chance: 0.2}, {Value: 71, Chance: 0.2}, {Value: 1250, Chance: 0.2}}
	for typed, want := range map[string]string{
		"": "", "58": "that is possible", "58, 71; 1,250": "all are possible", "58,71,0": "all are possible", "12,5": "that is possible",
		"58 70": "70 is not possible; the nearest is 71", "13": "that is possible only if the game rounds", "lots": "each amount must be a number",
	} {
		if got := JudgeSeen(shot, typed).Headline; !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q gives %q, not %q", typed, got, want)
		}
	}
}

func FuzzSeenAmounts(f *testing.F) {
	f.Add("58, 71; 1,250 12,5")
	f.Fuzz(func(t *testing.T, typed string) {
		amounts, _ := parseAmounts(typed)
		if slices.ContainsFunc(amounts, func(v float64) bool { return seenAmount.Check(v) != nil }) {
			t.Errorf("%q gives %v", typed, amounts)
		}
	})
}

func TestAResultAcrossAVariable(t *testing.T) {
	hitPoints := slices.IndexFunc(Figures, func(f Figure) bool { return f.Label == "hit points" })
	block, _ := pageOf(t, ogreFight, Focus{Figure: hitPoints}).Block(ByVariableID)
	if want := []report.Point{{X: 1, Y: 50}, {X: 2, Y: 100}, {X: 3, Y: 150}}; !slices.Equal(block.Chart.Lines[0].Points, want) {
		t.Errorf("the line is %v, not %v", block.Chart.Lines[0].Points, want)
	}
}

func TestAFormulaThatFailsForAPairNamesIt(t *testing.T) {
	divides := strings.Replace(ogreFight, "- b.def * 2", "/ b.def", 1)
	if page := pageOf(t, divides, Focus{}); len(page.Warnings) != 1 || !strings.Contains(page.Warnings[0], "Hero against Ghost") {
		t.Errorf("the warnings are %q", page.Warnings)
	}
	if v := pageOf(t, divides, Focus{Opponent: "Ghost"}).Verdict; v.Tone != report.Bad || !strings.Contains(v.Detail, "base") {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestAFewAmountsEachStandOverTheirOwnFigure(t *testing.T) {
	page := pageOf(t, `
class = [{ name = "Ann", hp = 50 }]
formulas = { hit = "50%", damage = "IF(CHANCE(25%), 21, 7)" }`, Focus{})
	block, _ := page.Block(ShotID)
	want := []report.Point{{X: 0, Y: 0.5}, {X: 1, Y: 0.375}, {X: 2, Y: 0.125}}
	if c := block.Chart; !slices.Equal(c.X.Names, []string{"0", "7", "21"}) || !slices.Equal(c.Bars[0].Points, want) {
		t.Errorf("the bars %v stand over %v", c.Bars[0].Points, c.X.Names)
	}
}

// Thorns take 100 times the damage, so the attacker dies first. Its sums of rolls are too many to be exact.
func TestAKillThatNeverCameInASimulationIsNotCalledExact(t *testing.T) {
	p, err := store.Decode("test.ballast", []byte(`
class = [{ name = "Bramble", hp = 100000 }]
formulas = { damage = "SQRT(d1000)" }
effect = [{ name = "Thorns", when = "dealt", set = ["a.hp_now = a.hp_now - 100 * damage"] }]`))
	if err != nil {
		t.Fatal(err)
	}
	arena, err := game.NewArena(p.Design, nil)
	if err != nil {
		t.Fatal(err)
	}
	pair := arena.Pair(0, 0).ForChart()
	attacks, err := pair.Measure(t.Context(), project.AttacksToKill)
	if sampling := pair.Sampling(t.Context(), project.AttacksToKill); err != nil || !math.IsInf(attacks, 1) || !sampling.Simulated() {
		t.Errorf("it takes %v attacks, by %+v: %v", attacks, sampling, err)
	}
}
