package grid

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

func (b *Book) rewriteWorkbook(g *Grid, edits []Edit) ([]byte, error) {
	file, err := excelize.OpenReader(bytes.NewReader(b.data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, damaged(err)
	}
	var out bytes.Buffer
	if err = editCells(file, g, edits); err == nil {
		err = file.Write(&out)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, damaged(err)
	}
	return out.Bytes(), nil
}

func editCells(file *excelize.File, g *Grid, edits []Edit) error {
	formulas, err := formulasAtRisk(file, g, edits)
	if err != nil {
		return err
	}
	for _, e := range edits {
		if number, notNumber := strconv.ParseFloat(e.Text, 64); e.Numeric && notNumber == nil {
			err = file.SetCellFloat(g.Name, e.String(), number, -1, 64)
		} else {
			err = file.SetCellStr(g.Name, e.String(), e.Text)
		}
		if err != nil {
			return err
		}
		delete(formulas, e.Ref)
	}
	for at, formula := range formulas {
		now, err := file.GetCellFormula(g.Name, at.String())
		if err == nil && now != formula {
			err = file.SetCellFormula(g.Name, at.String(), formula)
		}
		if err != nil {
			return err
		}
	}
	// The stored results of formulas that use the changed cells are now stale.
	return file.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)})
}

// formulasAtRisk returns a sheet's formulas if one is to be overwritten: a
// formula that was filled down is stored in its first cell only, and goes with it.
func formulasAtRisk(file *excelize.File, g *Grid, edits []Edit) (map[Ref]string, error) {
	formulas := map[Ref]string{}
	if !slices.ContainsFunc(edits, func(e Edit) bool { return g.At(e.Ref).Formula }) {
		return formulas, nil
	}
	for _, c := range g.Cells {
		if !c.Formula {
			continue
		}
		formula, err := file.GetCellFormula(g.Name, c.String())
		if err != nil {
			return nil, err
		}
		formulas[c.Ref] = formula
	}
	return formulas, nil
}
