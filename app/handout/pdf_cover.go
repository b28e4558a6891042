package handout

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

const (
	coverPadding = 44 // above and under the title
	pageNoRoom   = 60 // at the right of a verdict
)

// cover is the title page, which runs on to more pages if the verdicts need them.
type cover struct {
	title prose
	pages [][]coverEntry
}

// coverEntry is the verdict of one report.
type coverEntry struct {
	banner
	report int
	top    vg.Length
}

func layOutCover(deck Deck) cover {
	const width = bannerWidth - pageNoRoom
	titleType := deckType
	if titleType.Width(deck.title()) > bodyWidth {
		titleType.Size = 26
	}
	c := cover{pages: make([][]coverEntry, 1), title: prose{
		wrap(deck.title(), titleType, palette.Card, bodyWidth, 3),
		wrap(deck.Subtitle, subtitleType, palette.AccentSoft, bodyWidth, 3),
	}}
	top := c.title.height() + 2*coverPadding + 24
	for i, r := range deck.Reports {
		isSame := func(earlier report.Report) bool { return earlier.Title == r.Title && earlier.Verdict == r.Verdict }
		if slices.ContainsFunc(deck.Reports[:i], isSame) {
			continue // The deck returns to this report, which the cover lists only once.
		}
		name := wrap(r.Title, lettering.Style{Size: 9.5, Bold: true}, badgeColour(r.Verdict.Tone), width, 1)
		entry := banner{r.Verdict.Tone, append(prose{name}, verdictProse(r.Verdict, width, 24)...)}
		if top+entry.room() > bodyBottom+8 {
			c.pages, top = append(c.pages, nil), bodyTop
		}
		last := &c.pages[len(c.pages)-1]
		*last = append(*last, coverEntry{entry, i, top})
		top += entry.room()
	}
	return c
}

// draw links each verdict to the first page of its report.
func (v cover) draw(c *pdfCanvas, page int, firstPages []int) {
	if page == 0 {
		c.panel(palette.Text, 0, 0, pageWidth, v.title.height()+2*coverPadding, 0)
		c.panel(palette.Accent, 0, v.title.height()+2*coverPadding-4, pageWidth, 4, 0)
		v.title.draw(c, pageMargin, coverPadding)
	}
	for _, entry := range v.pages[page] {
		entry.draw(c, entry.top)
		number := fmt.Sprint("page ", firstPages[entry.report])
		c.write(number, footType, palette.Muted, bodyRight-14-footType.Width(number), entry.top+bannerPadding)
		link := c.pdf.AddLink()
		c.pdf.SetLink(link, 0, firstPages[entry.report])
		c.pdf.Link(pageMargin, float64(entry.top), bodyWidth, float64(entry.room()-8), link)
	}
}
