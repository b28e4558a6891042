package towers

import (
	"errors"
	"fmt"
	"strings"

	"ballast/app/game/defence"
	"ballast/app/report"
	"ballast/solver/tower"
)

// The colours of the two automatic players.
const (
	carefulInk  = report.OverInk
	carelessInk = report.UnderInk
)

// games is how a level went for the two automatic players.
type games defence.Games

func (g games) verdict() report.Verdict {
	v := report.Verdict{Tone: toneOf(g.Careful), Headline: defence.CarefulPlayer.Name + " " + outcome(g.Careful)}
	v.Detail = secondTry(g.Careful)
	switch first := g.Careful.FirstLeak; {
	case first == 1 && len(g.Careful.Rounds[0].Towers) == 0:
		v.Detail = fmt.Sprintf("It meets wave 1 with no turret: raise the starting coins, now %s, or check the build order and the plots. ",
			report.Thousands(int64(g.Careful.Rounds[0].Purse)))
	case first > 0:
		v.Detail += fmt.Sprintf("Wave %d is the first that breaks. ", first)
	}
	v.Detail += defence.CarelessPlayer.Name + " " + outcome(g.Careless)
	if first := g.Careless.FirstLeak; first > 0 && first != g.Careless.LostIn {
		v.Detail += fmt.Sprintf(", after a first leak in wave %d", first)
	}
	v.Detail += fmt.Sprintf(". The fighting lasts %.1f minutes, simulated.", g.Careful.Seconds/60)
	return v
}

// outcome reads on from a defender's name.
func outcome(g tower.Game) string {
	switch {
	case g.Leaks == 0 && len(g.Rounds) == 1:
		return "stops the wave"
	case g.Leaks == 0:
		return fmt.Sprintf("stops all %d waves", len(g.Rounds))
	case g.Won():
		return fmt.Sprintf("wins with %s left", report.Count(g.Rounds[len(g.Rounds)-1].Lives, "life", "lives"))
	}
	return fmt.Sprintf("loses in wave %d", g.LostIn)
}

func toneOf(g tower.Game) report.Tone {
	switch {
	case g.Leaks == 0:
		return report.Good
	case g.Won():
		return report.Warning
	}
	return report.Bad
}

// unplayable is the verdict on a level that no player can try.
func unplayable(err error) report.Verdict {
	text := err.Error()
	v := report.Verdict{Tone: report.Bad, Headline: "The level cannot be played", Detail: strings.ToUpper(text[:1]) + text[1:] + "."}
	if errors.Is(err, defence.ErrNoWaves) || errors.Is(err, defence.ErrNoTurrets) {
		v.Tone, v.Headline = report.Neutral, "There is nothing to play yet"
	}
	return v
}
