package cli

type towerCommands struct{}
