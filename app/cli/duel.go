package cli

type duelCommands struct{}
