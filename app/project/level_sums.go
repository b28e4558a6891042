package project

import "ballast/solver/hexsim"

// Sums holds the inputs of the quick sums: a straight row of like turrets, and a
// level in round numbers. They are a scratch pad, and change no map or wave.
type Sums struct {
	Turrets, Shots, Creeps, Speed, Gap, Rate, Cover, Damage  float64
	Route, Waves, WaveTime, FirstCreeps, FinalTurrets, Price float64
}

// RowSums counts the first of [SumFields], which describe the row of turrets.
const RowSums = 8

// SumFields describes the numbers of the quick sums.
var SumFields = []Field[Sums]{
	{Quantity{
		Key: "turrets", Label: "Turrets", Help: "How many stand side by side along a straight route.",
		Max: hexsim.MaxRow, Whole: true, Span: Limits{1, 60, 1}, Default: 40,
	}, func(s *Sums) *float64 { return &s.Turrets }},
	{Quantity{
		Key: "shots", Label: "Shots to kill", Help: "A creep's health, as the number of shots that kill it.",
		Min: 0.01, Max: 1e6, Span: Limits{1, 100, 1}, Default: 50,
	}, func(s *Sums) *float64 { return &s.Shots }},
	{Quantity{
		Key: "creeps", Label: "Creeps", Help: "How many creeps the wave has.",
		Min: 1, Max: hexsim.MaxCreeps, Whole: true, Span: Limits{1, 60, 1}, Default: 20,
	}, func(s *Sums) *float64 { return &s.Creeps }},
	{Quantity{
		Key: "speed", Label: "Creep speed", Help: "The tiles that a creep covers in a second.",
		Min: 0.001, Max: 100, Span: Limits{0.2, 3, 0.05}, Default: 0.8,
	}, func(s *Sums) *float64 { return &s.Speed }},
	{gapQuantity, func(s *Sums) *float64 { return &s.Gap }},
	{Quantity{
		Key: "rate", Label: "Shots a second", Help: "How fast each turret fires.",
		Min: 0.001, Max: 1000, Span: Limits{0.25, 5, 0.25}, Default: 2,
	}, func(s *Sums) *float64 { return &s.Rate }},
	{Quantity{
		Key: "cover", Label: "Route in range", Help: "The tiles of route that one turret covers. The article's formula always takes 3.",
		Min: 0.001, Max: 100, Span: Limits{1, 8, 0.05}, Default: 3.25,
	}, func(s *Sums) *float64 { return &s.Cover }},
	{Quantity{
		Key: "damage", Label: "Damage", Help: "What one shot deals. It turns shots into hit points.",
		Min: 0.01, Max: 1e6, Span: Limits{1, 100, 1}, Default: 10,
	}, func(s *Sums) *float64 { return &s.Damage }},

	{Quantity{
		Key: "route", Label: "Route length", Help: "The tiles from the entrance to the base, both included.",
		Min: 2, Max: hexsim.MaxSide * hexsim.MaxSide, Whole: true, Span: Limits{2, 100, 1}, Default: 43,
	}, func(s *Sums) *float64 { return &s.Route }},
	{Quantity{
		Key: "waves", Label: "Waves", Help: "How many waves the level has.",
		Min: 1, Max: MaxWaves, Whole: true, Span: Limits{1, 50, 1}, Default: 20,
	}, func(s *Sums) *float64 { return &s.Waves }},
	{Quantity{
		Key: "wave_time", Label: "Length of a wave", Help: "How long a wave usually lasts.",
		Unit: Seconds, Min: 1, Max: 3600, Span: Limits{5, 120, 1}, Default: 35,
	}, func(s *Sums) *float64 { return &s.WaveTime }},
	{Quantity{
		Key: "first_creeps", Label: "Creeps in wave 1", Help: "Their bounty should pay for one more turret.",
		Min: 1, Max: hexsim.MaxCreeps, Whole: true, Span: Limits{1, 30, 1}, Default: 7,
	}, func(s *Sums) *float64 { return &s.FirstCreeps }},
	{Quantity{
		Key: "final_turrets", Label: "Turrets at the end", Help: "How many the player should own by the last wave.",
		Max: hexsim.MaxRow, Whole: true, Span: Limits{1, 60, 1}, Default: 30,
	}, func(s *Sums) *float64 { return &s.FinalTurrets }},
	{Quantity{
		Key: "price", Label: "Turret price", Help: "The coins that one turret costs.",
		Min: 1, Max: 1e6, Whole: true, Span: Limits{10, 200, 5}, Default: 60,
	}, func(s *Sums) *float64 { return &s.Price }},
}
