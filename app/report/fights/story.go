package fights

import (
	"context"
	"fmt"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// StoryID is the table of one fight, blow by blow.
const StoryID = "story"

// Story tells one fight as it might go. The same seed gives the same fight.
func (f Fight) Story(ctx context.Context, seed uint64) (report.Block, error) {
	story, err := f.pair().Story(ctx, seed)
	if err != nil {
		return report.Block{}, err
	}
	when := report.MomentColumn(f.clock())
	t := &report.Table{Columns: []report.Column{when, {Key: "blow", Heading: "What happens"}, {Key: "hp_left", Heading: "Hit points left"}}}
	class, opponent := f.names()
	if f.class == f.opponent {
		opponent = "the other " + opponent
	}
	for _, blow := range story.Blows {
		attacker, defender := class, opponent
		if blow.ByB {
			attacker, defender = opponent, class
		}
		t.Add(report.Moment(f.clock(), blow.Seconds), blowText(blow, attacker, defender), report.Text(defender+" "+project.Figure.Format(blow.HPLeft)))
	}
	caption := "One fight, rolled at random; it says nothing of the odds"
	return report.Block{ID: StoryID, Title: ending(story, class, opponent), Caption: caption, Table: t}, nil
}

func blowText(blow combat.Blow, attacker, defender string) report.Cell {
	if !blow.Landed {
		return report.Text(attacker + " misses")
	}
	text := fmt.Sprintf("%s hits for %s", attacker, project.Figure.Format(blow.Damage))
	if blow.HPLeft <= 0 {
		return report.Text(text + ", and " + defender + " falls").Toned(report.Warning)
	}
	return report.Text(text)
}

func ending(story combat.Story, class, opponent string) string {
	switch {
	case story.End.Win > 0:
		return "This time " + class + " wins"
	case story.End.Loss > 0:
		return "This time " + opponent + " wins"
	case story.End.Draw > 0:
		return "This time it is a draw"
	}
	return "Both still stand after " + report.Count(len(story.Blows), "blow", "blows")
}
