package duels

import (
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// firstEnemyInk is the colour after those of the two sides.
const firstEnemyInk = 2

// EnemyInk returns the colour of enemy i.
func EnemyInk(i int) report.Ink { return report.Ink(firstEnemyInk + i) }

// whyNoEnemies is empty if they have been fitted.
func (s *solution) whyNoEnemies() string {
	switch {
	case len(s.Enemies) == 0:
		return "This duel has no enemies yet."
	case s.enemies == nil:
		return waiting
	}
	return ""
}

func (s *solution) enemiesVerdict() report.Verdict {
	var odds []string
	for i, enemy := range s.enemies.Fitted {
		odds = append(odds, s.Enemies[i].Name+" "+chance(enemy.Outcome.Wins[s.Player.Side]))
	}
	v := report.Verdict{
		Tone: report.Good, Headline: "The player beats " + report.List(odds),
		Detail: fmt.Sprintf("Each enemy has %s’s gun and a timing of its own. Timing alone can let this player win from %s to %s of duels.",
			s.name(s.Player.Side.Other()), chance(s.enemies.Least), chance(s.enemies.Most)),
	}
	if missed := s.missedEnemies(); len(missed) > 0 {
		v.Tone, v.Detail = report.Warning, missed[0]
	}
	return v
}

// missedEnemies has a sentence for each enemy that no timing can give, with what would help.
func (s *solution) missedEnemies() (sentences []string) {
	if s.enemies == nil {
		return nil
	}
	player, foe := s.name(s.Player.Side), s.name(s.Player.Side.Other())
	for i, enemy := range s.enemies.Fitted {
		wanted := s.Enemies[i]
		start := fmt.Sprintf("%s cannot be beaten %s of the time: whenever it fires, this player wins", wanted.Name, project.Percent.Format(wanted.PlayerWins))
		switch {
		case enemy.Reached:
		case wanted.PlayerWins > s.enemies.Most:
			sentences = append(sentences, fmt.Sprintf("%s at most %s. Try another aim, or give %s more bullets or accuracy.", start, chance(s.enemies.Most), player))
		default:
			sentences = append(sentences, fmt.Sprintf("%s at least %s. Give %s more bullets or accuracy.", start, chance(s.enemies.Least), foe))
		}
	}
	return sentences
}

func (s *solution) enemiesTable() report.Block {
	block := report.Block{ID: EnemiesID, Title: "Enemies for this player", Caption: s.whyNoEnemies(), Table: &report.Table{}}
	if block.Caption != "" {
		return block
	}
	block.Caption = "Exact odds against the model player. The last column is the most that anyone wins who has learnt the enemy."
	block.Table.Columns = []report.Column{
		{Key: "enemy", Heading: "Enemy"}, {Key: "style", Heading: "How it plays"},
		{Key: "player_wins", Heading: "Player wins"}, {Key: "enemy_wins", Heading: "Enemy wins"}, {Key: "draw", Heading: "Draw"},
		{Key: "outplayed", Heading: "Outplayed up to"},
	}
	add := func(name string, e duel.Enemy) {
		wins := chanceCell(e.Outcome.Wins[s.Player.Side])
		if !e.Reached {
			wins.Tone = report.Warning
		}
		block.Table.Add(
			report.Text(name),
			report.Text(s.style(e)),
			wins,
			chanceCell(e.Outcome.Wins[s.Player.Side.Other()]),
			chanceCell(e.Outcome.BothHit+e.Outcome.BothMiss),
			chanceCell(e.Outplayed),
		)
	}
	for i, enemy := range s.enemies.Fitted {
		add(s.Enemies[i].Name, enemy)
	}
	add("Best play", s.enemies.Perfect)
	return s.qualified(block)
}

// narrowEnemiesTable leaves out how the player's lost duels divide, so that a small window has room for how each enemy plays.
func (s *solution) narrowEnemiesTable() report.Block {
	block := s.enemiesTable()
	if len(block.Table.Columns) > 0 {
		block.Table.DeleteColumn(block.Table.ColumnIndex("enemy_wins"))
		block.Table.DeleteColumn(block.Table.ColumnIndex("draw"))
	}
	return block
}

func (s *solution) style(e duel.Enemy) string {
	delay, degree := seconds(max(0.01, e.Delay*s.Seconds)), project.Percent.Format(max(1, math.Round(e.Degree*100))/100)
	switch {
	case e.Style == duel.Late && e.Degree == 1:
		return "Always " + delay + " late"
	case e.Style == duel.Late:
		return delay + " late in " + degree + " of duels"
	case e.Style == duel.Yielding && s.Noisy:
		return "Throws its shots away"
	case e.Style == duel.Yielding:
		return "Fires at the end, if at all"
	case e.Style == duel.Anticipating:
		return "Times shots against the player"
	}
	return "Safe against any player"
}

func (s *solution) enemiesChart() report.Block {
	block := report.Block{ID: EnemyChartID, Title: "When each opens fire", Chart: &report.Chart{Empty: s.whyNoEnemies()}}
	if block.Chart.Empty != "" {
		return block
	}
	block.Caption = "The chance that the first shot has left"
	if s.Noisy {
		block.Caption = unanswered
	}
	c := block.Chart
	c.X, c.Y = s.timeAxis(), report.ChanceAxis("Fired by then")
	add := func(line report.Line, strategy duel.Strategy) {
		fired := strategy.Cumulative()[0]
		for tick, p := range fired {
			line.Points = append(line.Points, s.at(s.Rules.Clock.Time(tick), p))
		}
		c.Lines = append(c.Lines, line)
	}
	add(report.Line{Name: "Player", Ink: Ink(s.Player.Side), Dashed: true}, s.enemies.Player)
	for i, enemy := range s.enemies.Fitted {
		add(report.Line{Name: s.Enemies[i].Name, Ink: EnemyInk(i), Steps: true}, enemy.Plan.Strategy)
	}
	return block
}

// enemyTable is all that an engine needs to play enemy i.
func (s *solution) enemyTable(id string, i int) report.Block {
	block := report.Block{ID: id, Title: "Fire now?", Caption: s.whyNoEnemies(), Table: &report.Table{}}
	if block.Caption != "" {
		return block
	}
	side := s.Player.Side.Other()
	block.Title = s.Enemies[i].Name + ": fire now?"
	block.Caption = "For the engine: the chance to fire the next bullet." + s.reloadSentence(side)
	block.Table.Columns = s.planColumns(s.Duellists[side].Bullets)
	s.addPlanRows(block.Table, side, s.enemies.Fitted[i].Plan)
	return s.qualified(block)
}

func (s *solution) enemyBlocks() []report.Block {
	blocks := []report.Block{s.enemiesTable(), s.enemiesChart()}
	for i := range s.Enemies {
		blocks = append(blocks, s.enemyTable(fmt.Sprint(EnemyPlanID, "-", i+1), i))
	}
	return blocks
}
