package sheet

import (
	"cmp"
	_ "embed" // for the vocabulary
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"
)

//go:embed vocabulary.toml
var vocabularyFile []byte

// wordList is a list of the vocabulary file, which explains each.
type wordList string

func (l wordList) items() []string {
	items := strings.Split(string(l), ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// headingEntry is some headings that mean the same, by language.
type headingEntry struct {
	Sure, Maybe, Hint string
	Doubt             string
	Unless, Weaker    wordList
	In                map[string]wordList
}

// lexicon is the vocabulary file, ready for use.
type lexicon struct {
	spellings               map[string]string
	glossary                glossary
	fillers, caps, floors   wordSet
	decisive, dps           wordSet
	notCreeps               wordSet
	parts, asides, measures wordSet
	unrelated, stepPrices   wordSet
	weapons                 wordSet
	aliases                 map[string]wordSet
	summaries, absent       map[string]bool // folded
	signs                   map[string]signs
	headings                []headingEntry
}

// signs are the words that tell of one kind of table.
type signs struct{ strong, weak, against wordSet }

// known reads the vocabulary when it is first needed.
var known = sync.OnceValue(func() *lexicon {
	var file struct {
		Spellings, Glossary, Aliases map[string]wordList
		Words                        struct {
			Fillers, Caps, Floors, Summaries, Absent, DPS, Decisive         wordList
			Parts, Asides, Measures, Unrelated, Endings, Particles, Weapons wordList
			StepPrices                                                      wordList `toml:"step_prices"`
			NotCreeps                                                       wordList `toml:"not_creeps"`
		}
		Signs   map[string]struct{ Strong, Weak, Against wordList }
		Heading []headingEntry
	}
	if err := toml.Unmarshal(vocabularyFile, &file); err != nil {
		panic(err) // The file is part of the program, and every test reads it.
	}
	l := &lexicon{spellings: map[string]string{}, signs: map[string]signs{}, aliases: map[string]wordSet{}, headings: file.Heading}
	for usual, forms := range file.Spellings {
		for _, form := range forms.items() {
			l.spellings[strings.Join(l.words(form), "")] = usual
		}
	}
	l.glossary = l.newGlossary(file.Glossary, file.Words.Endings, file.Words.Particles)
	l.fillers, l.caps, l.floors = l.set(file.Words.Fillers), l.set(file.Words.Caps), l.set(file.Words.Floors)
	l.decisive, l.dps, l.notCreeps = l.set(file.Words.Decisive), l.set(file.Words.DPS), l.set(file.Words.NotCreeps)
	l.summaries, l.absent = foldedSet(file.Words.Summaries.items()), foldedSet(file.Words.Absent.items())
	l.parts, l.asides, l.measures = l.set(file.Words.Parts), l.set(file.Words.Parts+","+file.Words.Asides), l.set(file.Words.Measures)
	l.unrelated, l.stepPrices, l.weapons = l.set(file.Words.Unrelated), l.set(file.Words.StepPrices), l.set(file.Words.Weapons)
	for key, headings := range file.Aliases {
		l.aliases[key] = l.set(headings)
	}
	for kind, s := range file.Signs {
		l.signs[kind] = signs{l.set(s.Strong), l.set(s.Weak), l.set(s.Against)}
	}
	return l
})

func isSummary(name string) bool { return known().summaries[strings.TrimSuffix(fold(name), ":")] }
func isAbsent(text string) bool  { return known().absent[fold(text)] }

// words splits a heading, and gives each word its usual spelling without accents: "maxHP (per sec)" is max, hp, per, s.
func words(heading string) []string { return known().words(heading) }

func compact(heading string) string { return strings.Join(words(heading), "") }

func (l *lexicon) words(heading string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(heading))
	var all []string
	for _, word := range splitWords(strings.ReplaceAll(plain, "/", " per ")) {
		if usual, ok := l.spellings[word]; ok {
			word = usual
		} else if parts := runTogether.FindStringSubmatch(word); parts != nil {
			all, word = append(all, cmp.Or(l.spellings[parts[1]], parts[1])), cmp.Or(l.spellings[parts[2]], parts[2])
		}
		if last := len(all) - 1; last >= 0 && all[last] == "level" && word == "1" {
			all[last] = "level1"
		} else {
			all = append(all, word)
		}
	}
	return all
}

// runTogether matches two of the commonest words with nothing between them: "basedmg", "maxhp".
var runTogether = regexp.MustCompile(`^(base|max|min|atk|attack|move|crit)(hp|health|dmg|damage|atk|attack|def|spd|speed)$`)

// splitWords parts text at punctuation, and where its letter case or script changes. The words are in lower case.
func splitWords(text string) []string {
	var spaced strings.Builder
	letters, last := []rune(text), ' '
	for i, r := range letters {
		startsWord := unicode.IsUpper(r) && (unicode.IsLower(last) || unicode.IsUpper(last) && i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord || unicode.IsDigit(r) && unicode.IsLetter(last) || isUnspaced(r) != isUnspaced(last) {
			spaced.WriteByte(' ')
		}
		if last = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

// isUnspaced reports whether a letter is of a script that may run its words together.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// wordSet holds compact words.
type wordSet struct {
	whole map[string]bool
	// parts are those that may stand within a longer word, as they are in a script without spaces.
	parts []string
}

func (l *lexicon) set(list wordList) wordSet {
	s := wordSet{whole: map[string]bool{}}
	for _, item := range list.items() {
		word := strings.Join(l.words(item), "")
		if s.whole[word] = true; strings.ContainsFunc(word, isUnspaced) {
			s.parts = append(s.parts, word)
		}
	}
	return s
}

// anyIn reports whether one of the set is among some words.
func (s wordSet) anyIn(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return s.whole[word] || slices.ContainsFunc(s.parts, func(part string) bool { return strings.Contains(word, part) })
	})
}

// takenFrom returns some words without those of the set.
func (s wordSet) takenFrom(words []string) (rest []string) {
	for _, word := range words {
		for _, part := range s.parts {
			word = strings.TrimSuffix(strings.TrimPrefix(word, part), part)
		}
		if word != "" && !s.whole[word] {
			rest = append(rest, word)
		}
	}
	return rest
}

// unitWords pairs the ways to state a unit in a heading with its symbol, the longest first.
var unitWords = []struct{ words, symbol string }{
	{"attacks per s", "/s"}, {"hits per s", "/s"}, {"shots per s", "/s"}, {"tiles per s", "/s"}, {"cells per s", "/s"}, {"units per s", "/s"},
	{"px per s", "px"}, {"per s", "/s"}, {"a s", "/s"}, {"hz", "/s"},
	{"per minute", "rpm"}, {"per min", "rpm"}, {"rpm", "rpm"}, {"ms", "ms"}, {"s", "s"}, {"pct", "%"}, {"permille", "‰"}, {"千分比", "‰"}, {"px", "px"}, {"frames", "f"},
	{"tiles", "tiles"}, {"cells", "tiles"},
}

// cutUnit takes the unit off the end of a heading's words: "Cooldown (ms)" is cooldown, in ms.
func cutUnit(heading string) (rest []string, symbol string) {
	text := " " + strings.Join(words(heading), " ")
	for _, unit := range unitWords {
		if before, found := strings.CutSuffix(text, " "+unit.words); found {
			return strings.Fields(before), unit.symbol
		}
	}
	if strings.ContainsAny(heading, "%％") {
		symbol = "%"
	} else if strings.Contains(heading, "‰") {
		symbol = "‰"
	}
	return strings.Fields(text), symbol
}
