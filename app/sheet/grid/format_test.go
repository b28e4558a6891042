package grid

import "testing"

func TestNumberFormats(t *testing.T) {
	for code, want := range map[string]string{
		`0" ms"`: "ms", `0.0"%"`: "%", `0.0\%`: "%", `0.00\ "s"`: "s", `"x"0.0`: "x", `0"+"`: "+", `#,##0 "gold"`: "", `General" s"`: "s",
		`[ss]`: "days", `mm:ss.0`: "days", `[h]:mm:ss`: "days", `0.00E+00`: "", `[Red]0;[Blue]-0" ms"`: "", `_("$"* #,##0_)`: "",
	} {
		if got := customFormat(code); got.kind != Number || got.unit.String() != want {
			t.Errorf("%s gives %+v, not the unit %q", code, got, want)
		}
	}
	for code, want := range map[string]numberFormat{
		`+0%;-0%`: {kind: Percentage, signed: true}, `\+0;\-0`: {kind: Number, signed: true}, `d-mmm`: {kind: Date}, `h:mm`: {kind: Date},
		`[$-409]yyyy-mm-dd hh:mm:ss`: {kind: Date},
	} {
		if got := customFormat(code); got != want {
			t.Errorf("%s gives %+v", code, got)
		}
	}
}

func TestRowsThatAFilterHidesAreNotSetAside(t *testing.T) {
	const rows = `<row r="1" hidden="1"><c><v>1</v></c></row><row r="2" hidden="1" outlineLevel="1"><c><v>1</v></c></row>`
	parts := partsOf(rows)
	if hidden := opened(zipped(t, parts)).Grids[0].HiddenRows; !hidden[0] || hidden[1] {
		t.Errorf("got %v", hidden)
	}
	parts["xl/one.xml"] = `<worksheet><sheetData>` + rows + `</sheetData><autoFilter><filterColumn/></autoFilter></worksheet>`
	if hidden := opened(zipped(t, parts)).Grids[0].HiddenRows; len(hidden) > 0 {
		t.Errorf("with a filter, got %v", hidden)
	}
}

func FuzzNumberFormat(f *testing.F) {
	for _, seed := range []string{`0" ms"`, `[ss]`, `"`, `\`, `_*[`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if got := customFormat(code); got.unit.String() != "" && got.kind != Number {
			t.Errorf("%q gives %+v", code, got)
		}
	})
}
