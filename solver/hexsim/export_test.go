package hexsim

// PlainRun is the tick-by-tick simulator of these tests, for those of a whole game.
func PlainRun(f Field, towers []Tower, wave Wave) Result {
	return oracleRun(f, towers, wave, func(*oracle) {})
}

// The random inputs of these tests.
var (
	DrawField  = drawField
	DrawTurret = drawTurret
	DrawWave   = drawWave
)
