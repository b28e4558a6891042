package handout

import (
	"regexp"
	"strings"
	"testing"

	"ballast/app/chart/charttest"
	"ballast/app/report"
)

func pageOf(t *testing.T, deck Deck) string {
	t.Helper()
	var page strings.Builder
	if err := WriteHTML(&page, deck); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestHTMLHoldsEverythingAndNeedsNothing(t *testing.T) {
	deck := madeUpDeck(12)
	page := pageOf(t, deck)
	for _, want := range []string{
		"<h1>Three ships</h1>", "2 of 3 targets are missed", "only when it fires first", ">Крейсер</td>", ">戦艦 Yamato</text>",
		`<td class="number">1011</td>`, `warning">5.8 points over</td>`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if got := strings.Count(page, "<figure><svg "); got != 7 {
		t.Errorf("there are %d charts, want 7", got)
	}
	if outside := regexp.MustCompile(`src=|url\(|@import|<link|href="[^#]|ZgotmplZ`).FindString(page); outside != "" {
		t.Errorf("the page has %s", outside)
	}
	links := regexp.MustCompile(`href="#([^"]+)"`).FindAllStringSubmatch(page, -1)
	if len(links) != 4+9 {
		t.Errorf("the contents have %d entries for 4 reports and 9 blocks", len(links))
	}
	for _, link := range links {
		if strings.Count(page, ` id="`+link[1]+`"`) != 1 {
			t.Errorf("%s does not lead to one place", link[0])
		}
	}
}

func TestWideTableIsSplitWithItsFirstColumnRepeated(t *testing.T) {
	page := pageOf(t, tableDeck(madeUpDeck(40).Reports[0].Blocks[2].Table))
	parts := strings.Count(page, "<table")
	if cells := strings.Count(page, `<td class="number">`); parts < 2 || strings.Count(page, ">Frigate 40</td>") != parts || cells != 40*40 {
		t.Errorf("there are %d parts with %d numbers", parts, cells)
	}
}

func TestMarkupInNamesStaysText(t *testing.T) {
	const name = `"></title></text></svg><script>alert(1)</script>`
	heat := charttest.Matchups(9)
	heat.ID, heat.Title, heat.Caption = name, name, name
	table := &report.Table{Columns: []report.Column{{Key: name, Heading: name}}}
	table.Add(report.Text(name))
	page := pageOf(t, Deck{Title: name, Subtitle: name, Reports: []report.Report{{
		Title: name, Verdict: report.Verdict{Headline: name, Detail: name}, Warnings: []string{name},
		Blocks: []report.Block{heat, {Table: table}, {Chart: &report.Chart{Empty: name}}},
	}}})
	if strings.Contains(page, "<script") || strings.Count(page, "&lt;script&gt;alert(1)") < 15 {
		t.Errorf("the name is not kept as text:\n%s", page)
	}
}
