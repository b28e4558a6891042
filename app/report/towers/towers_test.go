package towers_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/chart"
	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

func example(t testing.TB) project.Project {
	t.Helper()
	p, _, err := store.OpenExample(assets.TowerExample)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// article is the Goal Defense level: one basic turret, one creep and an empty field.
func article() (p project.Project) {
	p.Turrets, p.Creeps, p.Levels = []project.Turret{project.NewTurret("Basic")}, []project.Creep{project.NewCreep("Grunt")}, []project.Level{project.NewLevel("Field")}
	p.Levels[0].Plan.Lever = tower.Health
	return p
}

func levelOf(t testing.TB, p project.Project) *defence.Level {
	t.Helper()
	l, err := defence.NewLevel(p.Design, p.Levels[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func block(t testing.TB, r report.Report, id string) report.Block {
	t.Helper()
	b, ok := r.Block(id)
	if !ok {
		t.Fatalf("there is no block %s", id)
	}
	return b
}

func plan(t *testing.T, p project.Project) towers.Planned {
	t.Helper()
	r, err := towers.Plan(t.Context(), levelOf(t, p), nil)
	if err != nil {
		t.Fatal(err)
	}
	return r.Result
}

func everything(t *testing.T, p project.Project) report.Report {
	t.Helper()
	r, err := towers.Sources(p.Design)[0].Build(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAPlanFarUnderItsCurveIsNotGoodNews(t *testing.T) {
	p := article()
	p.Creeps[0].HP, p.Levels[0].Plan.Lever, p.Levels[0].Plan.Waves = 1, tower.CountsAndGaps, 3
	p.Turrets[0].Splash, p.Turrets[0].Reload, p.Turrets[0].Range = 3, 0.1, 5
	r, err := towers.Plan(t.Context(), levelOf(t, p), nil)
	if err != nil || r.Verdict.Tone != report.Warning || !strings.Contains(r.Verdict.Detail, "easier than you asked") {
		t.Errorf("got %+v, %v", r.Verdict, err)
	}
}

func TestAPinSurvivesReplanning(t *testing.T) {
	p := article()
	l := &p.Levels[0]
	l.Plan.Count, l.Plan.CountGrowth, l.Plan.KeepGroups = 5, 2, false
	l.Waves = plan(t, p).Waves
	if got := l.Waves[5].Count(); got != 15 {
		t.Errorf("wave 6 has %d creeps, not 5 + 5·2", got)
	}
	l.Waves[4].Pinned, l.Waves[4].Groups[0].Count, l.Plan.CountGrowth = true, 1, 3
	if again := plan(t, p).Waves; !again[4].Pinned || !slices.Equal(again[4].Groups, l.Waves[4].Groups) || again[5].Count() != 20 {
		t.Errorf("waves 5 and 6 are %v", again[4:6])
	}
	l.Plan.Waves = 4
	if _, err := towers.Plan(t.Context(), levelOf(t, p), nil); err == nil || !strings.Contains(err.Error(), "wave 5 is pinned") {
		t.Errorf("dropping a pinned wave gave %v", err)
	}
}

func TestAPlanKeepsEveryWaveThatWasEntered(t *testing.T) {
	const level = `
turret = [{name = "Bow", price = 60, damage = 10, reload = 0.5, range = 2}]
creep = [{name = "Rat", hp = 20, speed = 1}, {name = "Bat", hp = 15, speed = 1, flying = true}, {name = "Ogre", hp = 400, speed = 0.5}]
[[level]]
name = "Pass"
`
	const wave = `[[level.wave]]
groups = [{creep = "Bat", count = 4, gap = 0.3}, {creep = "Ogre", count = 1, start = 6}]
`
	p, err := store.Decode("test", []byte(level+strings.Repeat(wave, 23))) // A plan has 20 unless it is told otherwise.
	if err != nil {
		t.Fatal(err)
	}
	planned := plan(t, p).Waves
	if len(planned) != 23 {
		t.Fatalf("%d of the 23 waves are left", len(planned))
	}
	for i, wave := range planned {
		for k := range wave.Groups {
			wave.Groups[k].HP, wave.Groups[k].Bounty = 0, 0
		}
		if want := p.Levels[0].Waves[i].Groups; !slices.Equal(wave.Groups, want) {
			t.Errorf("wave %d is %v, not %v", i+1, wave.Groups, want)
		}
	}
}

func TestAPlanThatIsUsedChecksAsItWasPlanned(t *testing.T) {
	for _, p := range []project.Project{article(), example(t)} {
		planned := plan(t, p)
		p.Levels[0].Waves = planned.Waves
		r, err := towers.Check(t.Context(), levelOf(t, p))
		if err != nil || !slices.Equal(r.Result.Waves, planned.Schedule.Waves) {
			t.Errorf("%s: planned %v, checked %v, %v", p.Levels[0].Name, planned.Schedule, r.Result, err)
		}
		if planned.InUse || !plan(t, p).InUse {
			t.Errorf("%s: the plan should be in use after it is applied, and only then", p.Levels[0].Name)
		}
	}
}

func TestPlayersHaveTheLayoutOnlyIfAsked(t *testing.T) {
	p := article()
	p.Levels[0].Towers = []project.Tower{{Turret: "Basic", At: hexsim.Tile{Column: 5, Row: 3}}}
	for keep, want := range map[bool]int{false: 3, true: 4} {
		if p.Levels[0].Plan.KeepTowers = keep; plan(t, p).Schedule.Waves[0].Turrets != want {
			t.Errorf("with keep_towers %v, wave 1 should meet %d turrets", keep, want)
		}
	}
}

func TestAReplayShowsCreepsWhereTheyHaveWalkedTo(t *testing.T) {
	p := article()
	l := &p.Levels[0]
	l.Resize(2, 9)
	l.Base, l.Waves = hexsim.Tile{Row: 8}, []project.Wave{{Groups: []project.Group{project.NewGroup("Grunt")}}}
	r, err := towers.Watch(t.Context(), levelOf(t, p), defence.OwnLayout, 0)
	if err != nil {
		t.Fatal(err)
	}
	scene := r.Result.Scene
	// The last of seven starts at 3 s, and walks 8 tiles at 0.8 a second.
	if scene.Seconds() != 13 {
		t.Errorf("the wave lasts %v s", scene.Seconds())
	}
	creeps := scene.Block(2.5, nil).Chart.Map.Creeps
	if len(creeps) != 6 || math.Abs(creeps[5].At.Y-2) > 1e-9 || creeps[5].At.X != 0 {
		t.Errorf("after 2.5 s there should be six creeps, the leader two tiles down: %v", creeps)
	}
	if got := scene.Block(13, nil).Caption; got != "0 killed, 7 leaked, 0 coins earned, 3 lives left" {
		t.Errorf("at the end: %s", got)
	}
}

func TestTheChartOfTheRowHasTheFourAnswers(t *testing.T) {
	for _, hasty := range []bool{false, true} {
		r, err := towers.Sums(t.Context(), levelOf(t, article()), hasty)
		if err != nil {
			t.Fatal(err)
		}
		lines := block(t, r, towers.CapacityID).Chart.Lines
		for i, want := range []float64{30, 32, 13.201897, 14} {
			if !slices.ContainsFunc(lines[i].Points, func(p report.Point) bool { return p.X == 40 && math.Abs(p.Y-want) < 1e-6 }) {
				t.Errorf("%s does not pass through (40, %v)", lines[i].Name, want)
			}
		}
	}
}

func TestATierPricedBelowTheOneBeforeIsPointedOut(t *testing.T) {
	p := article()
	tier := p.AddTier(0)
	p.Turrets[tier].Price = 40
	got := everything(t, p).Warnings
	if len(got) != 1 || !strings.HasPrefix(got[0], "Basic 2 is priced below Basic") || !strings.HasSuffix(got[0], "enter 100.") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestEveryDesignGivesItsTablesAndDrawableCharts(t *testing.T) {
	for name, change := range map[string]func(*project.Project){
		"the example": func(*project.Project) {},
		"no level":    func(p *project.Project) { p.Levels = nil },
		"no waves":    func(p *project.Project) { p.Levels[0].Waves = nil },
		"empty wave":  func(p *project.Project) { p.Levels[0].Waves[0].Groups = nil },
		"only a map":  func(p *project.Project) { p.Defence = project.Defence{Levels: article().Levels} },
		"endless":     func(p *project.Project) { p.Creeps[0].Speed = 0.001 },
		"no coins":    func(p *project.Project) { p.Levels[0].Coins = 0 },
		"many creeps": func(p *project.Project) { p.Levels[0].Waves[0].Groups[0].Count = 5000 },
	} {
		t.Run(name, func(t *testing.T) {
			p := example(t)
			change(&p)
			r, seen := everything(t, p), map[string]bool{}
			if got := len(block(t, r, towers.TurretsID).Table.Rows); got != len(p.Turrets) {
				t.Errorf("%d of %d turrets are listed", got, len(p.Turrets))
			}
			for _, b := range r.Blocks {
				if seen[b.ID] {
					t.Errorf("%s comes twice", b.ID)
				}
				if seen[b.ID] = true; b.Chart != nil {
					if _, _, err := (chart.Picture{Block: b, Width: 400, Height: 260}).Raster(1, nil); err != nil {
						t.Error(err)
					}
				}
			}
		})
	}
}
