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
	"regexp"
	"slices"

	"ballast/app/report"
	"ballast/app/store"
	"ballast/solver"
)

// writeFolder writes each chart as a PNG file, numbered in order. It writes
// all or none, and other files in the folder stay.
func writeFolder(
	ctx context.Context, guard store.Guard, folder string, reports []report.Report, progress solver.Progress,
) ([]string, error) {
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
	files := make([]store.Content, len(charts))
	for i, block := range charts {
		var png bytes.Buffer
		if err := cmp.Or(ctx.Err(), picture(block).WritePNG(&png)); err != nil {
			return nil, err
		}
		files[i] = store.Content{Path: paths[i], Data: png.Bytes()}
		progress.Report(float64(i+1) / float64(len(charts)))
	}
	err := os.Mkdir(folder, 0o755)
	isNew := err == nil
	if !isNew && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the folder %s: %w", folder, errors.Unwrap(err))
	}
	if err := guard.Write(ctx, files...); err != nil {
		if isNew {
			_ = os.Remove(folder) // The write's fault is the one to tell of.
		}
		return nil, err
	}
	return paths, nil
}

// numberedPicture matches the names that writeFolder gives.
var numberedPicture = regexp.MustCompile(`^\d\d+ .+\.png$`)

// withdrawPictures removes what earlier exports left in folder, apart from the current pictures.
// They would pass for part of the new set, with old numbers or with a class that is now private.
func withdrawPictures(guard store.Guard, folder string, current []string) {
	entries, _ := os.ReadDir(folder) // The export itself has succeeded.
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		isCurrent := slices.ContainsFunc(current, func(written string) bool { return store.SameFile(written, path) })
		if numberedPicture.MatchString(entry.Name()) && !isCurrent {
			guard.Withdraw(path)
		}
	}
}
