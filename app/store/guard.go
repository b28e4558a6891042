package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ballast/app/project"
)

// Consent is how much the designer has agreed to lose by a write.
type Consent int

const (
	// Unasked replaces a file only if none of her work is in it.
	Unasked Consent = iota
	// Agreed replaces any file but a sheet that the project reads from.
	Agreed
	// Forced replaces any file.
	Forced
)

// Guard writes results without destroying a designer's work. Unasked, it replaces only a file that
// is empty, or holds the same already, or is an earlier result of the same origin that nobody has changed.
//
// It knows an earlier result by a receipt, which each write leaves in the user's cache folder.
// Nothing is added to the file itself.
type Guard struct {
	Consent Consent
	// Sheets are those of the project that the result comes from.
	Sheets project.Sheets
	// Origin names what makes the result, such as "export". Results of one origin replace each other.
	Origin string
	// Resembles, if set, judges a file that has no receipt, such as one from another computer.
	// It reports whether old is an earlier result like next.
	Resembles func(old []byte, next Content) bool
}

// LossError is a refusal to replace a file.
type LossError struct {
	Path  string
	Cause string
}

func (e *LossError) Error() string { return e.Path + " was not replaced: " + e.Cause }

// Write writes all of the files or none. It returns a [*LossError] if that would lose more than was
// agreed, and writes nothing once ctx is cancelled.
func (g Guard) Write(ctx context.Context, files ...Content) error {
	for _, f := range files {
		if cause := g.objection(f); cause != "" {
			return &LossError{f.Path, cause}
		}
	}
	if err := writeFiles(ctx, files); err != nil {
		return err
	}
	for _, f := range files {
		g.keepReceipt(f)
	}
	return nil
}

// Withdraw removes the file at path if it is an earlier result of the same origin that nobody
// has changed. Any other file stays, as does one that cannot be removed.
func (g Guard) Withdraw(path string) {
	old, err := ReadFile(path)
	if err != nil || !slices.Contains(receiptsOf(path), g.receipt(old)) {
		return
	}
	if _, err := writable(path); err == nil {
		_ = os.Remove(path)
	}
}

// objection says why the file at next.Path must stay, or nothing if it may go.
func (g Guard) objection(next Content) string {
	info, err := os.Stat(next.Path)
	if err != nil || !info.Mode().IsRegular() || g.Consent == Forced {
		return "" // Writing tells of any fault but its absence.
	}
	if IsSource(g.Sheets, next.Path) {
		return "it is a sheet that the project reads from"
	}
	if g.Consent == Agreed {
		return ""
	}
	old, err := os.ReadFile(next.Path)
	if err != nil {
		return "it cannot be read to see what it holds"
	}
	if len(bytes.TrimSpace(old)) == 0 || digest(old) == digest(next.Data) {
		return ""
	}
	receipts := receiptsOf(next.Path)
	switch {
	case slices.Contains(receipts, g.receipt(old)):
		return ""
	case slices.ContainsFunc(receipts, g.isOwn):
		return "it has been changed since Ballast wrote it"
	case g.Resembles != nil && g.Resembles(old, next):
		return ""
	}
	return "it holds other work, which would be lost"
}

// digest identifies content whatever its line endings, which version control may change.
func digest(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:16])
}

// mostReceipts is how many versions of one file are remembered, as version control may bring an old one back.
const mostReceipts = 20

// receipt is the digests of the origin and of the content.
func (g Guard) receipt(data []byte) string { return digest([]byte(g.Origin)) + ":" + digest(data) }

func (g Guard) isOwn(receipt string) bool {
	return strings.HasPrefix(receipt, digest([]byte(g.Origin)))
}

// receiptFile is where the receipts for path are kept, one to a line and the newest first.
func receiptFile(path string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "ballast", "receipts", digest([]byte(realPath(path)))), err
}

func receiptsOf(path string) []string {
	file, err := receiptFile(path)
	if err != nil {
		return nil
	}
	text, _ := os.ReadFile(file) // No file means no receipts.
	return strings.Fields(string(text))
}

// keepReceipt does its best. Without the receipt, the next write is at worst refused.
func (g Guard) keepReceipt(f Content) {
	file, err := receiptFile(f.Path)
	if err != nil || os.MkdirAll(filepath.Dir(file), 0o700) != nil {
		return
	}
	receipts := slices.Compact(slices.Insert(receiptsOf(f.Path), 0, g.receipt(f.Data)))
	_ = os.WriteFile(file, []byte(strings.Join(receipts[:min(len(receipts), mostReceipts)], "\n")), 0o600)
}

// OriginIn returns a [Guard.Origin] for results that are made from the file at path.
func OriginIn(kind, path string) string { return kind + " from " + realPath(path) }
