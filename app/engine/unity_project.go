package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ballast/app/store"
)

// streamingAssets is the folder whose files Unity ships as they are. It compiles no script in it.
const streamingAssets = "StreamingAssets"

// unityScript returns the script that reads the data file. A game can define a class only once,
// so a script that it has already is the one to replace, wherever it has been moved to.
// It is an error if another data file would then lose a field.
func unityScript(ctx context.Context, t *Table, fields []Field, dataPath string) (store.Content, error) {
	name, folder := t.row+"Table.cs", filepath.Dir(dataPath)
	if streaming, inside := enclosing(folder, streamingAssets); inside {
		folder = filepath.Dir(streaming)
	}
	script := store.Content{Path: filepath.Join(folder, name), Data: unityClass(t, fields)}
	files, err := gameFiles(ctx, filepath.Dir(dataPath))
	if err != nil {
		return script, err
	}
	for _, path := range files {
		if _, streamed := enclosing(path, streamingAssets); filepath.Base(path) == name && !streamed {
			script.Path = path
		}
	}
	dropped := droppedFields(script.Path, fields)
	if len(dropped) == 0 {
		return script, nil
	}
	data, _ := os.Stat(dataPath) // A file that is not there yet is the same as no other.
	for _, path := range files {
		if other, _ := os.Stat(path); filepath.Ext(path) != ".json" || os.SameFile(data, other) {
			continue
		}
		if field, has := firstFieldIn(path, t, dropped); has {
			return script, fmt.Errorf("%s is read by %s too, and would lose its field %q; give this export that field, "+
				"or delete that file and export it again afterwards", path, name, field)
		}
	}
	return script, nil
}

// enclosing returns the innermost folder of that name which holds path, or is path.
func enclosing(path, name string) (folder string, found bool) {
	folder, _ = filepath.Abs(path) // With no working folder, nothing can be written either.
	for filepath.Base(folder) != name {
		parent := filepath.Dir(folder)
		if parent == folder {
			return "", false
		}
		folder = parent
	}
	return folder, true
}

// gameFiles lists the files of the Unity project that holds folder or, outside one, those of folder alone.
func gameFiles(ctx context.Context, folder string) (files []string, err error) {
	assets, inProject := unityAssets(folder)
	if inProject {
		folder = assets
	}
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, unreadable error) error {
		switch {
		case unreadable != nil: // Unity cannot read it either.
		case !entry.IsDir():
			files = append(files, path)
		case filepath.Clean(path) == folder:
		case !inProject, strings.HasPrefix(entry.Name(), "."), strings.HasSuffix(entry.Name(), "~"):
			return fs.SkipDir // Unity ignores folders that are so named.
		}
		return ctx.Err()
	})
	return files, err
}

// unityAssets returns the Assets folder of the Unity project that holds folder, if one does.
func unityAssets(folder string) (assets string, found bool) {
	for {
		if assets, found = enclosing(folder, "Assets"); !found {
			return "", false
		}
		folder = filepath.Dir(assets)
		if _, err := os.Stat(filepath.Join(folder, "ProjectSettings")); err == nil {
			return assets, true
		}
	}
}

var scriptField = regexp.MustCompile(`(?m)^\s*public (?:string|float|int|bool) @?(\S+);`)

// droppedFields names the fields that the script at path has, and a script for fields would not.
func droppedFields(path string, fields []Field) (dropped []string) {
	old, _ := store.ReadFile(path) // Where there is no script, there is nothing to drop.
	for _, match := range scriptField.FindAllStringSubmatch(string(old), -1) {
		if !slices.ContainsFunc(fields, func(f Field) bool { return f.Name == match[1] }) {
			dropped = append(dropped, match[1])
		}
	}
	return dropped
}

// firstFieldIn returns the first of the names that the file at path has, if it is a JSON file of the table.
func firstFieldIn(path string, t *Table, names []string) (name string, found bool) {
	var file map[string][]map[string]json.RawMessage
	data, err := store.ReadFile(path)
	if err != nil || json.Unmarshal(data, &file) != nil || len(file[t.Key]) == 0 {
		return "", false
	}
	for _, name := range names {
		if _, has := file[t.Key][0][name]; has {
			return name, true
		}
	}
	return "", false
}
