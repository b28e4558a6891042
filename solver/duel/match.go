package duel

// match is one player against any timing of the enemy's.
type match interface {
	outcome(enemy timing) Outcome
	// hardest and easiest return the timings against which the player wins least and most.
	hardest() timing
	easiest() timing
	// outplayed returns the most that anyone can win on the player's side.
	outplayed(enemy timing) float64
}

type silentMatch struct {
	game
	player  Side
	hitless []float64 // the player's
}

func (m silentMatch) outcome(enemy timing) Outcome {
	var hitless [2][]float64
	hitless[m.player] = m.hitless
	hitless[m.player.Other()] = m.game.hitless(m.player.Other(), enemy[0])
	return outcomeOf(hitless)
}

func (m silentMatch) hardest() timing {
	worth := m.replyWorth(m.player.Other(), m.hitless, welcomeDraw)
	return m.easiest().rebuilt(func(_, bullet, tick int) float64 {
		if worth[bullet][tick] > worth[bullet][tick+1] {
			return 1
		}
		return 0
	})
}

// easiest never fires.
func (m silentMatch) easiest() timing {
	return timing{newTable(m.bullets[m.player.Other()], m.Ticks+1)}
}

func (m silentMatch) outplayed(enemy timing) float64 {
	return m.replyWorth(m.player, m.game.hitless(m.player.Other(), enemy[0]), worthlessDraw)[0][0] / 2
}

type noisyMatch struct {
	game
	player Side
	// rhythm is the player's hazards, and unopposed those once the enemy's gun is known to be empty.
	rhythm, unopposed [][]float64
	notice            [2]int
}

func (m noisyMatch) playerFires(now situation) float64 {
	if !now.canFire(m.player) {
		return 0
	}
	hazard, enemy := m.rhythm, m.player.Other()
	if now.bullets[enemy] == 0 && now.wait[enemy] == 0 {
		hazard = m.unopposed
	}
	return hazard[m.bullets[m.player]-now.bullets[m.player]][now.tick]
}

func (m noisyMatch) enemyFires(enemy timing, now situation) float64 {
	if !now.canFire(m.player.Other()) {
		return 0
	}
	return *m.chanceIn(enemy, m.player.Other(), now)
}

// mix returns the outcome when the player and the enemy fire with those chances.
func (m noisyMatch) mix(options *choices, player, enemy float64) Outcome {
	var fire [2]float64
	fire[m.player], fire[m.player.Other()] = player, enemy
	return options.mix(fire)
}

func (m noisyMatch) outcome(enemy timing) Outcome {
	return m.induce(m.notice, func(now situation, options *choices) prospect {
		return prospect{outcome: m.mix(options, m.playerFires(now), m.enemyFires(enemy, now))}
	}).outcome
}

func (m noisyMatch) hardest() timing {
	return m.bestFor(func(o Outcome) float64 { return 2*o.Wins[m.player.Other()] + welcomeDraw*(o.BothHit+o.BothMiss) })
}

func (m noisyMatch) easiest() timing {
	return m.bestFor(func(o Outcome) float64 { return o.Wins[m.player] })
}

// bestFor returns the enemy's timing that makes the score highest against the player.
func (m noisyMatch) bestFor(score func(Outcome) float64) timing {
	side := m.player.Other()
	enemy := m.newNoisyTiming(side)
	m.induce(m.notice, func(now situation, options *choices) prospect {
		player := m.playerFires(now)
		holding, firing := m.mix(options, player, 0), m.mix(options, player, 1)
		if now.canFire(side) && score(firing) > score(holding) {
			*m.chanceIn(enemy, side, now) = 1
			return prospect{outcome: firing}
		}
		return prospect{outcome: holding}
	})
	return enemy
}

func (m noisyMatch) outplayed(enemy timing) float64 {
	return m.induce([2]int{}, func(now situation, options *choices) prospect {
		fires := m.enemyFires(enemy, now)
		holding, firing := m.mix(options, 0, fires), m.mix(options, 1, fires)
		if firing.Wins[m.player] > holding.Wins[m.player] {
			return prospect{outcome: firing}
		}
		return prospect{outcome: holding}
	}).outcome.Wins[m.player]
}
