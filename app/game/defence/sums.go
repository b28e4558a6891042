package defence

import (
	"ballast/app/project"
	"ballast/solver/tower"
)

// Row returns the straight row of turrets that the quick sums describe.
func Row(s project.Sums) tower.Row {
	return tower.Row{
		Turrets: int(s.Turrets), Creeps: int(s.Creeps), Shots: s.Shots, Speed: s.Speed, Gap: s.Gap, Rate: s.Rate, Cover: s.Cover,
	}
}

// Outline returns the level in the round numbers of its quick sums.
func (l *Level) Outline() tower.Outline {
	s := l.Source.Sums
	return tower.Outline{
		RouteTiles: int(s.Route), Speed: s.Speed, Waves: int(s.Waves), WaveSeconds: s.WaveTime,
		Creeps: int(s.FirstCreeps), Turrets: int(s.FinalTurrets), Price: int(s.Price), Coins: l.Built.Coins,
	}
}
