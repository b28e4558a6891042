package jsondata_test

import (
	"math"
	"testing"

	"ballast/app/jsondata"
)

func TestMergeKeepsTheOrderAndTheTexts(t *testing.T) {
	var values, empty jsondata.Object[jsondata.Scalar]
	values.Add(`z "<`, jsondata.Text("R&D\n"))
	values.Add("b", jsondata.Number(0.25))
	values.Add("a", jsondata.Bool(false))
	values.Add("blank", jsondata.Scalar{})
	got, err := jsondata.Merge(empty, struct{ Name string }{"}"}, empty, values)
	const want = `{"Name":"}","z \"<":"R&D\n","b":0.25,"a":false,"blank":null}`
	if err != nil || string(got) != want {
		t.Errorf("Merge = %s, %v; want %s", got, err, want)
	}
}

func TestANumberThatIsNotFiniteIsRefused(t *testing.T) {
	if got, err := jsondata.Marshal(jsondata.Number(math.Inf(1))); err == nil {
		t.Errorf("infinity was encoded as %s", got)
	}
}
