package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"ballast/app/report"
	"ballast/app/store"
	"ballast/solver"
)

// writeFolder writes each chart as a PNG file, numbered in order. Nothing is
// written until all are drawn, and other files in the folder stay.
func writeFolder(ctx context.Context, folder string, reports []report.Report, progress solver.Progress) ([]string, error) {
	var paths []string
	var charts []report.Block
	for _, r := range reports {
		for _, block := range r.Blocks {
			if block.Chart != nil && block.Chart.Empty == "" {
				name := FileName(fmt.Sprintf("%02d %s - %s", len(charts)+1, r.Title, block.ID))
				paths, charts = append(paths, filepath.Join(folder, name+".png")), append(charts, block)
			}
		}
	}
	if len(charts) == 0 {
		return nil, errors.New("there is no chart to export")
	}
	pictures := make([]bytes.Buffer, len(charts))
	for i, block := range charts {
		if err := cmp.Or(ctx.Err(), picture(block).WritePNG(&pictures[i])); err != nil {
			return nil, err
		}
		progress.Report(float64(i+1) / float64(len(charts)))
	}
	if err := os.Mkdir(folder, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the folder %s: %w", folder, errors.Unwrap(err))
	}
	for i, path := range paths {
		if err := store.WriteFile(path, pictures[i].Bytes()); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
