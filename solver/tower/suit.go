package tower

import (
	"context"

	"ballast/solver/hexsim"
)

// suitCreeps is the most creeps that [DamagePerShot] sends.
const suitCreeps = 40

// DamagePerShot returns the hit points that a turret's shot really takes off a
// group of creeps, on average: armour, bonuses, splash, burning and overkill all
// count. It simulates one tower beside a straight road, with a range of at least a
// tile. The result is 0 if the turret cannot hit them.
//
// It returns the errors of hexsim.Board.Run.
func DamagePerShot(ctx context.Context, turret hexsim.Turret, group hexsim.Group) (float64, error) {
	turret.Range = max(turret.Range, 1000)
	board, err := hexsim.StraightRow(turret, 1)
	if err != nil {
		return 0, err
	}
	group.Count, group.Start, group.Road = min(group.Count, suitCreeps), 0, 0
	result, err := board.Run(ctx, hexsim.Wave{group})
	if err != nil || result.Shots == 0 {
		return 0, err
	}
	return float64(result.Towers[0].Damage) / float64(result.Shots), nil
}
