package grid

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func listed(g Grid) string {
	var cells []string
	for _, c := range g.Cells {
		cells = append(cells, fmt.Sprint(c.Ref, "=", c.Text, []string{"", "(number)", "(percent)", "(date)", "(failed)", "(uncomputed)"}[c.Kind]))
	}
	return strings.Join(cells, " ")
}

func wide(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// zipped returns an archive of texts by name.
func zipped(t testing.TB, parts map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		w, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(w, parts[name])
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// workbookOf returns a workbook of one sheet with those rows.
func workbookOf(t testing.TB, rows string) []byte { return zipped(t, partsOf(rows)) }

func partsOf(rows string) map[string]string {
	return map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="One" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/one.xml"/>` +
			`<Relationship Id="b" Type="x/sharedStrings" Target="strings.xml"/><Relationship Id="c" Type="x/styles" Target="styles.xml"/></Relationships>`,
		"xl/strings.xml": `<sst><si><r><t>Kni</t></r><r><t>ght_x0021_</t></r><rPh><t>nait</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/><numFmt numFmtId="165" formatCode="[Red]0&quot;% dmg&quot;"/>` +
			`<numFmt numFmtId="166" formatCode="d\-m"/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs></styleSheet>`,
		"xl/one.xml": "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	}
}

const everyKindOfCell = `<row><c t="s"><v>0</v></c><c s="1"><v>0.84999999999999998</v></c><c s="2"><v>85</v></c><c s="3"><v>46182</v></c></row>` +
	`<row r="3"><c r="B3"><f>1+1</f><v>2</v></c><c><f>1+1</f></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="b"><v>1</v></c><c s="1"/></row>` +
	`<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>far</t></is></c></row>`

func TestOpen(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n\n,\"c,\"\"d\"\"\ne\"\nf":        "A1=a B1=b B3=c,\"d\"\ne A4=f",
		"a\t\tb\r1\t\t2,5":                     "A1=a C1=b A2=1 C2=2,5",
		"a;b\n1,5;2,5\n":                       "A1=a B1=b A2=1,5 B2=2,5",
		"sep=|\r\na,b|c":                       "A1=a,b B1=c",
		`"Big" Joe, 5" gun, "x" ,'=1,'tis,''a`: `A1="Big" Joe B1=5" gun C1=x D1==1 E1='tis F1='a`,
		"[Draft] units\na,b":                   "A1=[Draft] units A2=a B2=b",
		wide("é\t弓\r\n"):                       "A1=é B1=弓",
		`[{"a":1,"b":null},{"c":{"d":"\n"}}]`:  "A1=a B1=b C1=c.d A2=1(number) C3=\n",
		string(workbookOf(t, everyKindOfCell)): "A1=Knight! B1=0.85(percent) C1=85(number) D1=9 June 2026(date) " +
			"B3=2(number) C3=(uncomputed) D3=#DIV/0!(failed) E3=TRUE XFD1048576=far",
	} {
		if b, err := Open([]byte(text), "", ""); err != nil {
			t.Errorf("%.40q: %v", text, err)
		} else if got := listed(b.Grids[0]); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: maxUnpacked + 1}); errors.Join(err, archive.Close()) != nil {
		t.Fatal(err)
	}
	const compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	for _, tt := range []struct {
		data   string
		fault  Fault
		phrase string
	}{
		{strings.Repeat("a", maxBytes+1), TooLarge, "32 MB"},
		{bomb.String(), TooLarge, "unpacks"},
		{compound, OtherFormat, ".xls"},
		{compound + wide("EncryptedPackage"), Protected, "password"},
		{string(zipped(t, map[string]string{"content.xml": ""})), OtherFormat, ".ods"},
		{string(workbookOf(t, "")[:200]), Damaged, "damaged"},
		{string(workbookOf(t, "<row><c>")), Damaged, "damaged"},
		{string(workbookOf(t, `<row><c t="s"><v>7</v></c></row>`)), Damaged, "A1"},
		{"a,b\nc,\"d\ne,f\n", Damaged, "line 2"},
		{"[\n{\"a\":1 2}]", Damaged, "line 2"},
		{`{"a":1}`, OtherFormat, "no list"},
		{"a,b\r\n\xE9", WrongEncoding, "line 2"},
		{"\xEF\xBB\xBF\xE9", WrongEncoding, "line 1"},
		{wide("a,b")[2:], WrongEncoding, "line 1"},
	} {
		_, err := Open([]byte(tt.data), "", "")
		if got := (*Error)(nil); !errors.As(err, &got) || got.Fault != tt.fault || !strings.Contains(got.Error(), tt.phrase) {
			t.Errorf("%.40q: got %v, want %q", tt.data, err, tt.phrase)
		}
	}
}

func TestRewriteKeepsEncoding(t *testing.T) {
	for _, tt := range []struct{ encoding, before, after string }{
		{"", wide("é\t1\r\n"), wide("é\tü\r\n")},
		{"", "\uFEFFé,1", "\uFEFFé,ü"},
		{"latin1", "\xE9;1\n", "\xE9;\xFC\n"},
		{"", "\xFE\xFF\xD8\x3D\xDC\x09\x00,\x001", "\xFE\xFF\xD8\x3D\xDC\x09\x00,\x00\xFC"},
	} {
		b, err := Open([]byte(tt.before), tt.encoding, "")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := b.Rewrite(0, []Edit{{Ref: Ref{0, 1}, Text: "ü"}}); err != nil || string(got) != tt.after {
			t.Errorf("got %q, %v; want %q", got, err, tt.after)
		}
	}
}

func TestRewriteKeepsOtherBytes(t *testing.T) {
	// Shift-JIS has two codes for each of these signs, and an encoder picks the other one.
	const twice = "\x87\x90\xED\x40"
	b, err := Open([]byte(twice+",\x8B\x7C,"+twice+"\r\n1,2"), "shift_jis", ",")
	if err != nil {
		t.Fatal(err)
	}
	got, err := b.Rewrite(0, []Edit{{Ref: Ref{0, 1}, Text: "剣"}, {Ref: Ref{1, 1}, Text: "30", Numeric: true}})
	if want := twice + ",\x8C\x95," + twice + "\r\n1,30"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := b.Rewrite(0, []Edit{{Ref: Ref{0, 1}, Text: "ü"}}); !errors.Is(err, errCannotEncode) {
		t.Errorf("got %v", err)
	}
}

func TestParseArea(t *testing.T) {
	for text, want := range map[string]string{"b2:h11": "B2:H11", "$AA$9:$B$2": "B2:AA9", "B:C": "B1:C1048576"} {
		if got, err := ParseArea(text); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "B2", "A0:B2", "A1:ZZZ2"} {
		if got, err := ParseArea(text); err == nil {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

// FuzzText checks that a rewritten cell of a text table or JSON reads back, and that no other changes.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"a, \"b\" ,c\r\n1,2", "sep=;\na;b", wide("a\tb"), `{"x":[{"a":1,"b":{"c":"d"}}]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Open(data, "", "")
		if err != nil || b.Format == Workbook || len(b.Grids[0].Cells) == 0 {
			return
		}
		want := Grid{Cells: slices.Clone(b.Grids[0].Cells)}
		last := &want.Cells[len(want.Cells)-1]
		if !b.Writable(0, last.Ref) {
			return
		}
		last.Text, last.Kind = "=a b", Text
		rewritten, err := b.Rewrite(0, []Edit{{Ref: last.Ref, Text: last.Text}})
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Open(rewritten, "", b.Separator); err != nil || b.Format == Delimited && listed(again.Grids[0]) != listed(want) {
			t.Errorf("%q became %q: %v", data, rewritten, err)
		}
	})
}
