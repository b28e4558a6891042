package report

import (
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/solver/combat"
	"ballast/solver/rules"
)

// StoryID is the table of one fight, blow by blow.
const StoryID = "story"

// Story tells one fight as a table. units names them by their numbers, and victories completes
// "This time…" for each side.
func Story(story combat.Story, clock project.Clock, units []string, victories [2]string) Block {
	t := &Table{Columns: []Column{MomentColumn(clock), {Key: "blow", Heading: "What happens"}, {Key: "hp_left", Heading: "Hit points left"}}}
	for _, blow := range story.Blows {
		what, left := shotWords(blow, units)
		if blow.Effect != "" {
			what, left = effectWords(blow, units)
		}
		t.Add(Moment(clock, project.Tidy(blow.Seconds)), what, Text(left))
	}
	title := "It is still going after " + Count(len(story.Blows), "blow", "blows")
	switch {
	case story.End.Win > 0:
		title = "This time " + victories[0]
	case story.End.Loss > 0:
		title = "This time " + victories[1]
	case story.End.Draw > 0:
		title = "This time it is a draw"
	}
	return Block{ID: StoryID, Title: title, Caption: "One fight, rolled at random; it says nothing of the odds", Table: t}
}

func shotWords(blow combat.Blow, units []string) (what Cell, left string) {
	attacker, defender := units[blow.Unit], units[blow.Target]
	left = defender + ": " + project.Figure.Format(blow.HPLeft)
	whom := ""
	if len(units) > 2 {
		whom = " " + defender
	}
	if !blow.Landed {
		return Text(attacker + " misses" + whom), left
	}
	text := fmt.Sprintf("%s hits%s for %s", attacker, whom, project.Figure.Format(blow.Damage))
	if blow.HPLeft <= 0 {
		return Text(text + ", and " + defender + " falls").Toned(Warning), left
	}
	return Text(text), left
}

func effectWords(blow combat.Blow, units []string) (what Cell, left string) {
	var changes, lefts []string
	format := project.Figure.Format
	for _, c := range blow.Changes {
		name := units[c.Unit]
		switch {
		case c.Key == rules.Shots && c.To < 1:
			changes = append(changes, name+" does not attack")
		case c.Key != rules.HPNow:
			changes = append(changes, fmt.Sprintf("%s’s %s %s → %s", name, c.Key, format(c.From), format(c.To)))
		case c.To > c.From:
			changes = append(changes, name+" gains "+format(c.To-c.From))
		case c.To <= 0 && c.From > 0:
			changes, what.Tone = append(changes, name+" loses "+format(c.From)+" and falls"), Warning
		default:
			changes = append(changes, name+" loses "+format(c.From-c.To))
		}
		if c.Key == rules.HPNow {
			lefts = append(lefts, name+": "+format(max(c.To, 0)))
		}
	}
	what.Text = blow.Effect + ": " + strings.Join(changes, ", ")
	return what, strings.Join(lefts, ", ")
}
