package paging

import (
	"image/color"

	"ballast/app/chart"
	"ballast/app/chart/lettering"
	"ballast/app/report"
)

// SummaryPage is a summary laid out on one page: four cards in two rows, above the decision.
type SummaryPage struct {
	style lettering.Style
	cards []summaryCard
}

type summaryCard struct {
	heading                  string
	sentences                []paragraph
	isDecision               bool
	left, top, width, height lettering.Length
}

// Summary lays a summary out in the largest of the type sizes, which must rise, at which it fits.
// If it fits at none, its longest sentences are cut short.
func Summary(s *report.Summary, width, height lettering.Length, sizes ...lettering.Length) SummaryPage {
	const uncut = 8 // lines, more than any sentence has
	var page SummaryPage
	var fits bool
	for mostLines := uncut; mostLines > 0; mostLines-- {
		for i := len(sizes) - 1; i >= 0; i-- {
			if page, fits = layOutSummary(s, lettering.Style{Size: sizes[i]}, mostLines, width, height); fits {
				return page
			}
		}
	}
	return page
}

func layOutSummary(
	s *report.Summary, style lettering.Style, mostLines int, width, height lettering.Length,
) (page SummaryPage, fits bool) {
	page.style = style
	gap := page.padding()
	half := (width - gap) / 2
	for i, part := range s.Parts {
		card := page.card(part, style, half, mostLines)
		card.left = lettering.Length(i%2) * (half + gap)
		page.cards = append(page.cards, card)
	}
	decision := page.card(s.Decision, bold(style), width, mostLines)
	rows := [2]lettering.Length{max(page.cards[0].height, page.cards[1].height), max(page.cards[2].height, page.cards[3].height)}
	spare := height - rows[0] - rows[1] - decision.height - 2*gap
	for row := range rows {
		rows[row] += max(spare, 0) / 2
	}
	for i := range page.cards {
		page.cards[i].top, page.cards[i].height = lettering.Length(i/2)*(rows[0]+gap), rows[i/2]
	}
	decision.isDecision, decision.top = true, rows[0]+rows[1]+2*gap
	page.cards = append(page.cards, decision)
	return page, spare >= 0
}

func (p SummaryPage) padding() lettering.Length     { return 0.75 * p.style.Size }
func (p SummaryPage) indent() lettering.Length      { return 0.9 * p.style.Size }
func (p SummaryPage) sentenceGap() lettering.Length { return 0.25 * p.style.Size }

// card is as high as its words need.
func (p SummaryPage) card(part report.SummaryPart, style lettering.Style, width lettering.Length, mostLines int) summaryCard {
	card := summaryCard{heading: part.Heading, width: width, height: 2*p.padding() + style.Height()}
	for _, line := range part.Lines {
		lines := style.Wrap(line.Text, width-3*p.padding()-p.indent(), mostLines)
		card.sentences = append(card.sentences, paragraph{lines, style, line.Tone})
		card.height += p.sentenceGap() + lettering.Length(len(lines))*style.Height()
	}
	return card
}

// Draw paints the page.
func (p SummaryPage) Draw(s Surface, palette *chart.Palette) {
	for _, card := range p.cards {
		if card.isDecision {
			s.Fill(palette.AccentSoft, card.left, card.top, card.width, card.height)
			s.Fill(palette.Accent, card.left, card.top, 4, card.height)
		} else {
			s.Fill(palette.Field, card.left, card.top, card.width, card.height)
		}
		left, top := card.left+1.5*p.padding(), card.top+p.padding()
		s.Write(card.heading, bold(p.style), palette.Accent, left, top)
		top += p.style.Height()
		for _, sentence := range card.sentences {
			top += p.sentenceGap()
			indent := lettering.Length(0)
			if !card.isDecision {
				indent = p.indent()
				s.Write("•", p.style, bulletColour(sentence.tone, palette), left, top)
			}
			for _, line := range sentence.lines {
				s.Write(line, sentence.style, palette.Tone(sentence.tone), left+indent, top)
				top += p.style.Height()
			}
		}
	}
}

func bulletColour(tone report.Tone, palette *chart.Palette) color.NRGBA {
	if tone == report.Neutral {
		return palette.Muted
	}
	return palette.Tone(tone)
}
