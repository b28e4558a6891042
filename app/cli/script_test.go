package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ballast/app/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ballast": func() {
		program := cli.Program{
			Name: "ballast", Version: "0.0.0", Stdout: os.Stdout, Stderr: os.Stderr,
			Window: func([]string) error { return errors.New("there is no display") },
		}
		os.Exit(program.Run(context.Background(), os.Args[1:]))
	}})
}

// TestScripts runs testdata/script, with two commands beside testscript's own:
//
//	status N PROGRAM ARGS…       runs a program that must exit with N
//	json PATH VALUE [TOLERANCE]  checks the last stdout: json classes.0.hp 200
//
// A path that ends in .# is the length of a list, and needs quotes. A tolerance makes VALUE a
// number; without one it is compared as text, with null, true and false as in JSON.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: scriptCommands, Setup: ownHome})
}

// ownHome gives a script a cache folder of its own, for the receipts of the files that it writes.
func ownHome(env *testscript.Env) error {
	for _, name := range []string{"HOME", "LocalAppData"} {
		env.Setenv(name, filepath.Join(env.WorkDir, ".home"))
	}
	return nil
}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){"status": checkStatus, "json": checkJSON}

func checkStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS…")
	}
	err := ts.Exec(args[1], args[2:]...)
	status := 0
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

func checkJSON(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) < 2 {
		ts.Fatalf("usage: json PATH VALUE [TOLERANCE]")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for key := range strings.SplitSeq(args[0], ".") {
		var found bool
		if value, found = member(value, key); !found {
			ts.Fatalf("there is no %s on the way to %s", key, args[0])
		}
	}
	got, isText := value.(string)
	if !isText {
		encoded, err := json.Marshal(value)
		ts.Check(err)
		got = string(encoded)
	}
	same := got == args[1]
	if len(args) > 2 {
		var number, want, tolerance float64
		_, err := fmt.Sscan(got+" "+args[1]+" "+args[2], &number, &want, &tolerance)
		ts.Check(err)
		same = math.Abs(number-want) <= tolerance
	}
	if same == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

func member(value any, key string) (_ any, found bool) {
	switch v := value.(type) {
	case map[string]any:
		value, found = v[key]
		return value, found
	case []any:
		if key == "#" {
			return len(v), true
		}
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v) {
			return v[i], true
		}
	}
	return nil, false
}
