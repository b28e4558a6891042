package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/duels"
	"ballast/solver/duel"
)

type duelCommands struct {
	Duel duelCommand `cmd:"" help:"Print when each side of a duel should fire, and who wins."`
}

type duelCommand struct {
	projectArg
	Name   string `help:"The duel; the first if left out."`
	Tables bool   `help:"Also print the tables that have a row for each tick."`
	Fair   string `placeholder:"SIDE" help:"First make the duel fair, by scaling the accuracy of this side: a, b or its name."`
	Output string `short:"o" placeholder:"OUT" help:"Write the project here, with the duel as --fair and the flags for enemies have changed it."`
	forceFlag
	enemyFlags
}

func (c duelCommand) Run(t *terminal) error {
	if c.Output != "" && c.Fair == "" && !c.given() {
		return fmt.Errorf("-o needs --fair or --enemies; to write tables or charts, use %s export", t.Name)
	}
	p, err := c.open()
	if err != nil {
		return err
	}
	i, err := pickRow("duel", p.Duels, c.Name)
	if err != nil {
		return c.blame(err)
	}
	if c.given() {
		if err := c.applyTo(&p.Duels[i]); err != nil {
			return c.blame(err)
		}
	}
	r, reached, err := c.solve(t, &p.Duels[i])
	if err != nil {
		return c.blame(err)
	}
	switch {
	case c.Output == "":
	case reached:
		if err := t.save(c.Output, result{project: p, from: c.opened, part: duelPart}, c.forceFlag); err != nil {
			return err
		}
		r.Verdict.Detail += " Wrote " + c.Output + "."
	default:
		r.Warnings = append(r.Warnings, c.Output+" was not written.")
	}
	if !c.Tables {
		r.Blocks = slices.DeleteFunc(r.Blocks, duels.HasRowForEachTick)
	}
	return t.answer(r, reached && r.Result.Reached())
}

// solve makes d fair if that is asked for. reached is false if it cannot be, or if the answer is not certified.
func (c duelCommand) solve(t *terminal, d *project.Duel) (r report.With[duels.Result], reached bool, err error) {
	progress, finish := t.progress("Solving")
	defer finish()
	var note string
	reached = true
	if c.Fair != "" {
		side, err := findSide(*d, "--fair", c.Fair)
		if err != nil {
			return r, false, err
		}
		ready, err := shootout.New(*d)
		if err != nil {
			return r, false, err
		}
		scale, err := ready.FairScale(t.ctx, side, progress)
		switch unfair, isUnfair := errors.AsType[*duel.UnfairError](err); {
		case isUnfair:
			note, reached = " It cannot be made fair. "+duels.Unfair(*d, side, unfair), false
		case errors.Is(err, duel.ErrUncertified):
			note, reached = " It cannot be made fair, as "+err.Error()+".", false
		case err != nil:
			return r, false, err
		default:
			d.Sides[side].Scale = scale
			note = fmt.Sprintf(" This needs scale = %s for %s.", project.Decimal(scale), d.SideName(side))
		}
	}
	if r, err = duels.Report(t.ctx, *d, progress); err != nil {
		return r, false, err
	}
	r.Verdict.Detail += note
	return r, reached && r.Result.Certified, nil
}

// findSide puts the sides' names before their keys, since side b may be called "A".
func findSide(d project.Duel, flag, typed string) (duel.Side, error) {
	for _, name := range []func(duel.Side) string{d.SideName, project.SideKey} {
		for _, side := range project.Sides {
			if strings.EqualFold(name(side), typed) {
				return side, nil
			}
		}
	}
	return 0, fmt.Errorf("%s must be a, b or the name of a side, not %q", flag, typed)
}
