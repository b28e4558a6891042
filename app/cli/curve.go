package cli

import (
	"cmp"
	"fmt"
	"slices"

	"ballast/app/game/volley"
	"ballast/app/project"
	"ballast/app/report/curves"
)

type curveCommands struct {
	Curve curveCommand `cmd:"" help:"Print a damage curve's lookup table, what each kind of player takes, and who survives."`
}

type curveCommand struct {
	projectArg
	Name  string   `help:"The curve; the first if left out."`
	Whole bool     `help:"Round the lookup table to whole numbers."`
	Mean  *float64 `placeholder:"DAMAGE" help:"Use the expected damage at which a typical player takes this much on average."`

	Novice   *float64 `placeholder:"HITS" help:"The hits that a novice takes from a volley, on average."`
	Expert   *float64 `placeholder:"HITS" help:"The hits that an expert takes."`
	PlayerHP *float64 `name:"hp" placeholder:"HP" help:"The player's hit points, for the chances to survive."`
	Volleys  *float64 `placeholder:"N" help:"How many volleys the player must survive."`
}

func (c curveCommand) Run(t *terminal) error {
	p, err := c.open()
	if err != nil {
		return err
	}
	i, err := pickRow("curve", p.Curves, c.Name)
	if err != nil {
		return c.blame(err)
	}
	all := slices.Clone(p.Curves)
	chosen := &all[i]
	chosen.Whole = chosen.Whole || c.Whole
	if err := cmp.Or(
		override(chosen, project.NoviceHitsField, "--novice", c.Novice),
		override(chosen, project.ExpertHitsField, "--expert", c.Expert),
		override(chosen, project.PlayerHPField, "--hp", c.PlayerHP),
		override(chosen, project.VolleysField, "--volleys", c.Volleys),
	); err != nil {
		return err
	}
	if c.Mean != nil {
		if err = project.AverageDamage.Check(*c.Mean); err == nil {
			chosen.ExpectedDamage, err = volley.ExpectedDamageFor(*chosen, *c.Mean)
		}
		if err != nil {
			return c.blame(fmt.Errorf("--mean %w", err))
		}
	}
	r, err := curves.Report(t.ctx, all, i)
	if err != nil {
		return c.blame(err)
	}
	if c.Mean != nil {
		r.Verdict.Detail += " This needs expected_damage = " + project.Decimal(chosen.ExpectedDamage) + "."
	}
	return t.print(r)
}

// override sets a field of row to the value of a flag, if that was given.
func override[T any](row *T, field project.Field[T], flag string, value *float64) error {
	if value == nil {
		return nil
	}
	if err := field.Check(*value); err != nil {
		return fmt.Errorf("%s %w", flag, err)
	}
	*field.Ref(row) = *value
	return nil
}
