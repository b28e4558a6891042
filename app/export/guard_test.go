package export_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"ballast/app/export"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/assets"
)

// onAnotherComputer leaves behind the receipts of all that has been written.
func onAnotherComputer(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

// exportShips exports the first example with the hit points of its first ship changed.
func exportShips(ctx context.Context, path string, hp float64) error {
	p, _, err := store.OpenExample(assets.FirstExample)
	if err != nil {
		return err
	}
	request := export.Request{Path: path}
	if filepath.Ext(path) == ".md" {
		request.Baseline = &review.State{Name: "Live", Design: p.Design.Clone()}
	}
	p.Classes[0].HP = hp
	_, err = export.Write(ctx, p.Design, request, nil)
	return err
}

func isLoss(err error) bool {
	_, refused := errors.AsType[*store.LossError](err)
	return refused
}

func TestAnExportReplacesOnlyAnEarlierExport(t *testing.T) {
	for _, format := range export.Formats {
		if format.Extension == export.Folder {
			continue
		}
		path := filepath.Join(t.TempDir(), "ships"+format.Extension)
		for _, hp := range []float64{150, 300} {
			onAnotherComputer(t)
			if err := exportShips(t.Context(), path, hp); err != nil {
				t.Error(err)
			}
		}
		const hers = "name,hp,damage,accuracy\nKnight,10,2,0.5\n"
		if err := os.WriteFile(path, []byte(hers), 0o644); err != nil {
			t.Fatal(err)
		}
		onAnotherComputer(t)
		err := exportShips(t.Context(), path, 150)
		if left, _ := os.ReadFile(path); !isLoss(err) || string(left) != hers {
			t.Errorf("over her own %s file, an export gives %v", format.Extension, err)
		}
	}
}

func TestAnExportedWorkbookThatASpreadsheetHasSavedIsHers(t *testing.T) {
	onAnotherComputer(t)
	path := filepath.Join(t.TempDir(), "ships.xlsx")
	if err := exportShips(t.Context(), path, 150); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(book.SetAppProps(&excelize.AppProperties{Application: "Microsoft Excel"}), book.Save(), book.Close()); err != nil {
		t.Fatal(err)
	}
	onAnotherComputer(t)
	if err := exportShips(t.Context(), path, 300); !isLoss(err) {
		t.Errorf("the export gives %v", err)
	}
}

func TestACancelledExportLeavesItsFile(t *testing.T) {
	onAnotherComputer(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range export.Formats {
		folder := t.TempDir()
		err := exportShips(cancelled, filepath.Join(folder, "ships")+format.Extension, 150)
		if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("as %s it gives %v, and leaves %v", format.Extension, err, left)
		}
	}
}
