package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// glossary gives the English for single words, so that a heading which the vocabulary
// has in English is known in every language: "Taille du chargeur" is "size magazine".
type glossary struct {
	words map[string][]string
	// parts are those that are long enough to be told within a compound.
	parts map[string][]string
}

// shortestPart is the fewest letters of a part of a compound, in a script that has spaces.
const shortestPart = 4

// newGlossary takes the words for each English one. A stem, which ends in a dash, stands for itself with each of the endings.
func (l *lexicon) newGlossary(entries map[string]wordList, endings, particles wordList) glossary {
	g := glossary{words: map[string][]string{}, parts: map[string][]string{}}
	add := func(word string, english []string) {
		g.words[word] = english
		if utf8.RuneCountInString(word) >= shortestPart || strings.ContainsFunc(word, isUnspaced) {
			g.parts[word] = english
		}
	}
	plain := func(text string) string { return strings.Join(l.words(text), "") }
	suffixes := l.words(string(endings))
	for english, list := range entries {
		for _, stem := range slices.DeleteFunc(list.items(), func(item string) bool { return !strings.HasSuffix(item, "-") }) {
			stem, meaning := plain(stem), strings.Fields(english)
			for _, suffix := range suffixes {
				add(stem+suffix, meaning)
			}
		}
	}
	// A word that is listed outright comes before one that is made of a stem.
	for english, list := range entries {
		for _, item := range append(list.items(), english) {
			add(plain(item), strings.Fields(english))
		}
	}
	for _, particle := range particles.items() {
		add(plain(particle), nil)
	}
	return g
}

// english translates some words. One that is unknown stays as it is.
func (g glossary) english(words []string) (all []string) {
	for _, word := range words {
		meaning, isKnown := g.words[word]
		if !isKnown {
			meaning, isKnown = g.compound(word)
		}
		if !isKnown {
			meaning = []string{word}
		}
		all = append(all, meaning...)
	}
	return all
}

// compound translates a word that is made wholly of known parts, as "Angriffsstärke" and "减速时间" are.
func (g glossary) compound(word string) (english []string, isKnown bool) {
	for end := len(word); end > 0; end-- {
		first, isPart := g.parts[word[:end]]
		if !isPart {
			continue
		}
		if rest, isKnown := g.compound(word[end:]); isKnown {
			return slices.Concat(first, rest), true
		}
	}
	return nil, word == ""
}

// inAnyOrder makes the same key of the same words however they are arranged, as languages differ in that.
// "Per" keeps the word after it, since attacks per second are not seconds per attack.
func inAnyOrder(words []string) string {
	sorted := strings.Fields(strings.ReplaceAll(" "+strings.Join(words, " "), " per ", " per_"))
	slices.Sort(sorted)
	return strings.Join(sorted, " ")
}

// bothWays returns a heading's own words and then their English, to be searched for a word of a set.
func bothWays(heading string) []string {
	own := words(heading)
	return slices.Concat(own, known().glossary.english(own))
}
