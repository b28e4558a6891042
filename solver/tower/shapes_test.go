package tower

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"ballast/solver/hexsim"
)

func TestAShapeKeepsItsGroupsAndProportions(t *testing.T) {
	p := standardPlan()
	grunt, boss := p.Creep, hexsim.Creep{Name: "Boss", HP: 400, Speed: 500, Lives: 5}
	grunt.HP = 100
	p.Shapes = map[int]hexsim.Wave{1: {{Creep: grunt, Count: 4, Bounty: 1, Gap: 10}, {Creep: boss, Count: 1, Bounty: 2, Start: 40}}}
	s := mustPlan(t, p)
	small, big := s.Level.Waves[0][0], s.Level.Waves[0][1]
	// The first wave pays for one turret: 4·10 + 20 = 60.
	if small.Count != 4 || big.Start != 40 || small.Bounty != 10 || big.Bounty != 20 || small.Creep.HP != (big.Creep.HP+3)/4 {
		t.Errorf("the wave is %+v", s.Level.Waves[0])
	}
	if s.Careful.Leaks != 0 || p.Shapes[1][1].Creep.HP != 400 {
		t.Errorf("%d leaks, and the shape is now %+v", s.Careful.Leaks, p.Shapes[1])
	}
}

func TestPlanningShapesTwiceChangesNothing(t *testing.T) {
	p := standardPlan()
	p.Level, p.Order = tenTurretLevel(t), readReference(t).WinningOrder
	var plans [2][]hexsim.Wave
	for i := range plans {
		p.Shapes = map[int]hexsim.Wave{}
		for k, wave := range p.Level.Waves {
			p.Shapes[k+1] = wave
		}
		p.Level = mustPlan(t, p).Level
		plans[i] = p.Level.Waves
	}
	if !reflect.DeepEqual(plans[0], plans[1]) {
		t.Errorf("%v became %v", plans[0], plans[1])
	}
}

func TestDefendBuildsNothing(t *testing.T) {
	wave := hexsim.Wave{{Creep: hexsim.Creep{HP: 1, Speed: 800, Lives: 2}, Count: 3, Gap: 10}}
	game, err := Defend(t.Context(), Level{Field: standardField, Coins: 1000, Lives: 10, Waves: []hexsim.Wave{wave, wave}}, nil)
	if err != nil || game.Leaks != 6 || game.Rounds[0].Lives != 4 || game.LostIn != 2 {
		t.Errorf("got %+v, %v", game, err)
	}
}

func TestAHugeWaveCanBeCancelled(t *testing.T) {
	board, err := hexsim.StraightRow(hexsim.Turret{Damage: 1, Reload: 1, Range: 3000, Ground: true, Splash: 1000}, 100)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wave := hexsim.Wave{{Creep: hexsim.Creep{HP: hexsim.MaxAmount, Speed: 100}, Count: hexsim.MaxCreeps, Gap: 1}}
	if _, err := board.Run(ctx, wave); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
