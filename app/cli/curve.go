package cli

import (
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/report/curves"
)

type curveCommands struct {
	Curve curveCommand `cmd:"" help:"Print a damage curve's lookup table, mean and spread."`
}

type curveCommand struct {
	projectArg
	Name  string   `help:"The curve; the first if left out."`
	Whole bool     `help:"Round the lookup table to whole numbers."`
	Mean  *float64 `placeholder:"DAMAGE" help:"Use the expected damage at which a typical player takes this much on average."`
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
	if c.Mean != nil {
		if err = curves.Mean.Check(*c.Mean); err == nil {
			chosen.ExpectedDamage, err = curves.ExpectedDamageFor(*chosen, *c.Mean)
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
