package report

import (
	"fmt"
	"strings"

	"ballast/app/project"
	"ballast/solver/combat"
)

// Method is "exact" or "simulated", for programs.
func Method(s combat.Sampling) string {
	if s.Simulated() {
		return "simulated"
	}
	return "exact"
}

// MethodSentence says how far a chance can be trusted.
func MethodSentence(s combat.Sampling) string {
	if !s.Simulated() {
		return "Exact."
	}
	text := fmt.Sprintf("Simulated from %s fights, with a standard error of %s.", Thousands(int64(s.Fights)), ErrorPoints(s.Error))
	if s.CutOff > 0 {
		text += fmt.Sprintf(" %s called a draw after %s rounds.", Count(s.CutOff, "was", "were"), Thousands(combat.MaxSimulatedRounds))
	}
	return text
}

// ErrorPoints writes the standard error of a chance: "0.4 points".
func ErrorPoints(standardError float64) string {
	return fmt.Sprintf("%.1f points", max(100*standardError, 0.1))
}

// Estimated keeps a simulated chance from showing as a certainty.
func Estimated(chance float64, s combat.Sampling) float64 {
	if !s.Simulated() {
		return chance
	}
	return combat.Uncertain(chance)
}

// SampledChance writes "76.8%", or "about 76.8%" if it is simulated.
func SampledChance(chance float64, s combat.Sampling) string {
	text := project.Chance.Format(Estimated(chance, s))
	if s.Simulated() && text[0] != '<' && text[0] != '>' {
		return "about " + text
	}
	return text
}

// SimulatedNote ends the caption of figures that are all simulated. It is empty for exact ones.
func SimulatedNote(s combat.Sampling) string {
	if !s.Simulated() {
		return ""
	}
	return "; simulated from " + Thousands(int64(s.Fights)) + " fights"
}

// restsOnSimulation goes with figures that are worked out from fights of which any is simulated.
const restsOnSimulation = "Some figures rest on simulated fights"

// MarkedSimulated returns the block with a caption that says, once, that it rests on simulated fights, if it does.
func (b Block) MarkedSimulated(simulated bool) Block {
	switch {
	case !simulated || b.IsMarkedSimulated():
	case b.Caption == "":
		b.Caption = restsOnSimulation
	case strings.HasSuffix(b.Caption, "."):
		b.Caption += " " + restsOnSimulation + "."
	default:
		b.Caption += ". " + restsOnSimulation
	}
	return b
}

// IsMarkedSimulated reports whether [Block.MarkedSimulated] has marked the block.
func (b Block) IsMarkedSimulated() bool { return strings.Contains(b.Caption, restsOnSimulation) }

// MarkSimulated is [Block.MarkedSimulated] for the verdict and all the blocks of a report.
func (r *Report) MarkSimulated(simulated bool) {
	if simulated {
		r.Verdict.Detail = strings.TrimSpace(r.Verdict.Detail + " " + restsOnSimulation + ".")
	}
	for i, block := range r.Blocks {
		r.Blocks[i] = block.MarkedSimulated(simulated)
	}
}
