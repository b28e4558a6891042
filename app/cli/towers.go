package cli

import (
	"fmt"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
)

type towerCommands struct {
	Capacity capacityCommand `cmd:"" help:"Print how many creeps a straight row of turrets stops."`
	Simulate simulateCommand `cmd:"" help:"Send a level's waves against the turrets on its map."`
	Plan     planCommand     `cmd:"" help:"Derive a level's waves from its budget and difficulty curve."`
	Variety  varietyCommand  `cmd:"" help:"Look for a win with one or two turret types; exit 1 if there is one."`
	Fix      fixCommand      `cmd:"" help:"Find the smallest change of turrets that passes the variety test; exit 1 if none is found."`
}

// setFlags puts each flag that was given into the field with its key.
func setFlags[T any](row *T, fields []project.Field[T], flags map[string]*float64) error {
	for _, f := range fields {
		if v := flags[f.Key]; v != nil {
			if err := f.Check(*v); err != nil {
				return fmt.Errorf("--%s %w", f.Key, err)
			}
			*f.Ref(row) = *v
		}
	}
	return nil
}

type capacityCommand struct {
	Turrets *float64 `placeholder:"40" help:"How many turrets stand in the row."`
	Shots   *float64 `placeholder:"50" help:"A creep's health, as the shots that kill it."`
	Creeps  *float64 `placeholder:"20" help:"The size of the wave, when solving for health or turrets."`
	Speed   *float64 `placeholder:"0.8" help:"A creep's speed, in tiles a second."`
	Gap     *float64 `placeholder:"0.5" help:"The seconds from one creep to the next."`
	Rate    *float64 `placeholder:"2" help:"A turret's shots a second."`
	Cover   *float64 `placeholder:"3.25" help:"The tiles of route in one turret's range. The article's forms always take 3."`
	Damage  *float64 `placeholder:"10" help:"The damage of a shot, to turn shots into hit points."`
}

func (c capacityCommand) Run(t *terminal) error {
	sums := project.Defaults(project.SumFields)
	err := setFlags(&sums, project.SumFields, map[string]*float64{
		"turrets": c.Turrets, "shots": c.Shots, "creeps": c.Creeps, "speed": c.Speed, "gap": c.Gap, "rate": c.Rate, "cover": c.Cover, "damage": c.Damage,
	})
	if err != nil {
		return err
	}
	r, err := towers.RowSums(t.ctx, sums)
	if err != nil {
		return err
	}
	return t.print(r)
}

// levelArg is a project file and one of its levels.
type levelArg struct {
	projectArg
	Name string `help:"The level; the first if left out."`
}

// openLevel returns the project and the index of the level.
func (a *levelArg) openLevel() (project.Project, int, error) {
	p, err := a.open()
	if err != nil {
		return p, 0, err
	}
	i, err := pickRow("level", p.Levels, a.Name)
	return p, i, a.blame(err)
}

func (a *levelArg) level() (*defence.Level, error) {
	p, i, err := a.openLevel()
	if err != nil {
		return nil, err
	}
	return defence.NewLevel(p.Design, p.Levels[i].Name)
}

// playedLevelArg is a level, and the difficulty at which to play it.
type playedLevelArg struct {
	levelArg
	Difficulty string `default:"normal" placeholder:"easy|normal|hard" help:"Play the level with the multipliers of this difficulty."`
}

func (a *playedLevelArg) level() (*defence.Level, error) {
	var difficulty project.Difficulty
	if err := choose("--difficulty", a.Difficulty, project.Difficulties, &difficulty); err != nil {
		return nil, err
	}
	level, err := a.levelArg.level()
	if err != nil {
		return nil, err
	}
	return level.At(difficulty), nil
}

type simulateCommand struct{ playedLevelArg }

func (c simulateCommand) Run(t *terminal) error {
	level, err := c.level()
	if err != nil {
		return err
	}
	r, err := towers.Simulate(t.ctx, level)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}

type planCommand struct {
	levelArg
	Output string   `short:"o" placeholder:"OUT" help:"Write the project with the planned waves here."`
	Waves  *float64 `placeholder:"20" help:"How many waves to plan, in place of the level's own number."`
	Total  *float64 `placeholder:"1800" help:"The coins received by the last wave, in place of the level's own budget."`
	Adjust string   `enum:",counts,health" default:"" placeholder:"counts" help:"What the planner changes, in place of the level's own choice: counts (and gaps) or health (and bounty)."`
	Unpin  string   `placeholder:"all" help:"Unpin these waves first: all, or a list such as 1-5,10."`
	Pin    string   `placeholder:"1-5,10" help:"Then pin these waves, so that the plan leaves them as they are."`
	forceFlag
}

// apply puts the flags that were given into a level.
func (c planCommand) apply(level *project.Level) error {
	if err := setFlags(&level.Plan, project.PlanFields, map[string]*float64{"waves": c.Waves, "total": c.Total}); err != nil {
		return err
	}
	if c.Total != nil {
		level.Plan.NoBudget = false
	}
	if err := choose("--adjust", c.Adjust, project.Levers, &level.Plan.Lever); err != nil {
		return err
	}
	if c.Unpin != "" {
		if err := level.SetPins(c.Unpin, false); err != nil {
			return fmt.Errorf("--unpin %w", err)
		}
	}
	if c.Pin != "" {
		if err := level.SetPins(c.Pin, true); err != nil {
			return fmt.Errorf("--pin %w", err)
		}
	}
	if c.Waves != nil {
		level.DropWavesBeyondPlan()
	}
	return nil
}

func (c planCommand) Run(t *terminal) error {
	p, i, err := c.openLevel()
	if err != nil {
		return err
	}
	if err := c.apply(&p.Levels[i]); err != nil {
		return err
	}
	level, err := defence.NewLevel(p.Design, p.Levels[i].Name)
	if err != nil {
		return err
	}
	progress, finish := t.progress("Planning")
	r, err := towers.Plan(t.ctx, level, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	if c.Output != "" {
		p.Levels[i].Waves = r.Result.Waves
		if err := t.save(c.Output, result{project: p, from: c.opened, part: towerPart}, c.forceFlag); err != nil {
			return err
		}
		r.Verdict.Detail += " Wrote " + c.Output + "."
	}
	return t.print(report.WithResult(r.Report, r.Result.Schedule))
}

type varietyCommand struct {
	playedLevelArg
	Games int `default:"100" help:"The games for each pair: 100 while editing, 1000 for a verdict."`
}

func (c varietyCommand) Run(t *terminal) error {
	if err := defence.VarietyGames.Check(float64(c.Games)); err != nil {
		return fmt.Errorf("--games %w", err)
	}
	level, err := c.level()
	if err != nil {
		return err
	}
	progress, finish := t.progress("Playing")
	r, err := towers.VarietyTest(t.ctx, level, c.Games, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	return t.answer(r, r.Result.Passed)
}
