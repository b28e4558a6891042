package report

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"ballast/app/project"
)

// Count writes "1 target" or "3 targets".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Thousands(int64(n)) + " " + many
}

// Amount is [Count] for a number that need not be whole: "1 shot" or "2.5 shots".
func Amount(v float64, one, many string) string {
	if v == 1 {
		return "1 " + one
	}
	return project.Decimal(v) + " " + many
}

// Thousands writes a count as 74,188.
func Thousands(n int64) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

// List writes "A, B and C", or "A, B, C and 4 more" past the first three.
func List(items []string) string {
	if len(items) > 4 {
		items = append(items[:3:3], fmt.Sprint(len(items)-3, " more"))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Cut ends a name in an ellipsis if it has more than so many letters.
func Cut(name string, mostLetters int) string {
	if letters := []rune(name); len(letters) > mostLetters {
		return strings.TrimSpace(string(letters[:mostLetters-1])) + "…"
	}
	return name
}
