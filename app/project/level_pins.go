package project

import (
	"fmt"
	"strconv"
	"strings"
)

// SetPins pins, or unpins, the waves that a list names: "all", or numbers and
// ranges such as "1-5, 10". If the list is refused, no wave is changed.
func (l *Level) SetPins(list string, pinned bool) error {
	numbers, err := ParseWaves(list, len(l.Waves))
	for _, n := range numbers {
		l.Waves[n-1].Pinned = pinned
	}
	return err
}

// PinnedWaves returns the numbers, from 1, of the waves that are pinned.
func (l *Level) PinnedWaves() []int {
	var numbers []int
	for i, wave := range l.Waves {
		if wave.Pinned {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// waveListSpelling brings the ways of writing a list to commas and hyphens.
var waveListSpelling = strings.NewReplacer("–", "-", "—", "-", "..", "-", "to", "-", "and", ",", ";", ",")

// ParseWaves returns the numbers that a list such as "1-5, 10" or "all" names, among so many waves.
func ParseWaves(list string, waves int) ([]int, error) {
	text := strings.ToLower(strings.TrimSpace(list))
	if text == "all" {
		return wavesFrom(1, waves), nil
	}
	var numbers []int
	for part := range strings.SplitSeq(waveListSpelling.Replace(text), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(strings.TrimSpace(from))
		last, lastErr := strconv.Atoi(strings.TrimSpace(to))
		switch {
		case firstErr != nil || lastErr != nil || first > last:
			return nil, fmt.Errorf("must be waves such as 1-5, 10, or all, not %q", list)
		case first < 1:
			return nil, fmt.Errorf("names wave %d, but waves count from 1", first)
		case last > waves:
			return nil, fmt.Errorf("names wave %d, but the level has %d", last, waves)
		}
		numbers = append(numbers, wavesFrom(first, last)...)
	}
	return numbers, nil
}

func wavesFrom(first, last int) []int {
	var numbers []int
	for n := first; n <= last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// FormatWaves writes rising wave numbers as [ParseWaves] reads them: "1–5, 10".
func FormatWaves(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		part := strconv.Itoa(numbers[first])
		if i > first {
			part += "–" + strconv.Itoa(numbers[i])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}
