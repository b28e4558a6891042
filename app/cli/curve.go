package cli

type curveCommands struct{}
