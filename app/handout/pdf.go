package handout

import (
	"fmt"
	"io"

	"gonum.org/v1/plot/vg"

	"ballast/app/report"
)

// slide is a page of a report, laid out but not yet drawn, since the title page and
// the page numbers depend on how many there are.
type slide struct {
	banners []banner
	heading prose
	// bookmark names the first page of a block in the reader's outline.
	bookmark string
	body     func(c *pdfCanvas, top vg.Length) error
}

// WritePDF writes a landscape deck: its summary or else a title page with each report's verdict,
// and then one chart or table a page. It writes nothing if a page cannot be drawn.
func WritePDF(w io.Writer, deck Deck) error {
	sections := make([][]slide, len(deck.Reports))
	for i, r := range deck.Reports {
		sections[i] = slidesOf(deck, r)
	}
	var cover cover
	if deck.summary() == nil {
		cover = layOutCover(deck)
	}
	pages := len(cover.pages)
	firstPages := make([]int, len(sections))
	for i, slides := range sections {
		firstPages[i] = pages + 1
		pages += len(slides)
	}

	c := newPDFCanvas()
	c.pdf.SetTitle(pdfString(deck.title()), true)
	c.pdf.SetCreator("Ballast", true)
	for page := range cover.pages {
		c.startPage("Made with Ballast", pages)
		cover.draw(c, page, firstPages)
	}
	for i, slides := range sections {
		title := deck.Reports[i].Title
		for j, s := range slides {
			c.startPage(footType.Shorten(deck.title(), bodyWidth/2)+"  ·  "+title, pages)
			if j == 0 {
				c.pdf.Bookmark(pdfString(title), 0, 0)
			}
			if err := s.draw(c); err != nil {
				return err
			}
		}
	}
	return c.pdf.Output(w)
}

func (c *pdfCanvas) startPage(footer string, pages int) {
	const top = pageHeight - 32
	c.pdf.AddPage()
	c.panel(palette.Border, pageMargin, top-5, bodyWidth, 0.5, 0)
	number := fmt.Sprintf("%d / %d", c.pdf.PageNo(), pages)
	c.write(footType.Shorten(footer, bodyWidth-80), footType, palette.Muted, pageMargin, top)
	c.write(number, footType, palette.Muted, bodyRight-footType.Width(number), top)
}

// slidesOf puts the verdict and a few short warnings on the first page, and
// longer warnings on pages of their own at the end.
func slidesOf(deck Deck, r report.Report) []slide {
	const mostWarningRoom = 100
	verdict := banner{r.Verdict.Tone, verdictProse(r.Verdict, bannerWidth, 3)}
	warnings := banner{tone: report.Warning}
	for _, warning := range r.Warnings {
		warnings.prose = append(warnings.prose, paragraph{textType.WrapAll(warning, bannerWidth), textType, palette.Text})
	}
	banners, blocks := []banner{verdict, warnings}, r.Blocks
	if warnings.room() > mostWarningRoom {
		list := &report.Table{Columns: []report.Column{{}}}
		for _, warning := range r.Warnings {
			list.Add(report.Text(warning))
		}
		banners, blocks = banners[:1], append(blocks[:len(blocks):len(blocks)], report.Block{Title: "Warnings", Table: list})
	}

	var slides []slide
	for _, block := range blocks {
		first := slide{banners: banners, heading: headingOf(block, ""), bookmark: block.Title}
		switch {
		case block.Summary != nil:
			slides = append(slides, summarySlide(deck, block))
		case block.Chart != nil:
			slides = append(slides, chartSlides(block, first)...)
		case block.Table != nil:
			slides = append(slides, tableSlides(block, first)...)
		default:
			continue
		}
		banners = nil
	}
	if len(slides) == 0 {
		return []slide{{banners: banners}}
	}
	return slides
}

func headingOf(block report.Block, part string) prose {
	title := wrap(block.Title, headingType, palette.Text, bodyWidth-headingType.Width(part), 2)
	if last := len(title.lines) - 1; last >= 0 {
		title.lines[last] += part
	}
	return prose{title, wrap(block.Caption, captionType, palette.Muted, bodyWidth, 4)}
}

// bodyTop is where the chart or the table starts.
func (s slide) bodyTop() vg.Length {
	top := bodyTop + s.heading.height() + 12
	for _, b := range s.banners {
		top += b.room()
	}
	return top
}

func (s slide) draw(c *pdfCanvas) error {
	top := vg.Length(bodyTop)
	for _, b := range s.banners {
		b.draw(c, top)
		top += b.room()
	}
	s.heading.draw(c, pageMargin, top+4)
	if s.bookmark != "" {
		c.pdf.Bookmark(pdfString(s.bookmark), 1, 0)
	}
	if s.body == nil {
		return nil
	}
	return s.body(c, s.bodyTop())
}
