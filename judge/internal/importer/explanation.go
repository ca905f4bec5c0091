package importer

import (
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
)

// Pasting loses the box around a sample, so its explanation has to be told from it by the look of the lines.

var (
	japaneseSentence = pattern(`\p{Hiragana}.*(?:[。．]|[.:：]\s*$)|です|ます`)
	threeWords       = pattern(`[A-Za-z]{2,}\W.*[a-z]{2,}\W.*[a-z]{2,}`)
	twoWords         = pattern(`\pL \pL`)
	fullStop         = pattern(`[.:]\)?\s*$`)
	shortSentence    = pattern(`[ =].*\w\.\s*$`)
	letter           = pattern(`\pL`)
	horizontalRule   = pattern(`^\s*(?:-{3,}|_{3,}|={3,}|\* \* \*|\*\*\*)\s*$`)
	markdownHeading  = pattern(`^#{1,6} +\pL`)
)

func isSentence(line string) bool {
	return japaneseSentence().MatchString(line) || threeWords().MatchString(line) && fullStop().MatchString(line)
}

// A proseMarks is which marks of prose some lines have.
type proseMarks struct{ letters, words, japanese, sentences, phrases, signs bool }

// with adds the marks of more lines.
func (l proseMarks) with(lines ...string) proseMarks {
	for _, line := range lines {
		l.letters = l.letters || letter().MatchString(line)
		l.words = l.words || threeWords().MatchString(line)
		l.japanese = l.japanese || hasJapanese(line)
		l.sentences = l.sentences || isSentence(line)
		l.phrases = l.phrases || twoWords().MatchString(line)
		l.signs = l.signs || strings.ContainsAny(line, "=();:$")
	}
	return l
}

// wordier reports whether l has a kind of prose that the known data lacks.
func (l proseMarks) wordier(data proseMarks) bool {
	return l.words && !data.words || l.japanese && !data.japanese || l.sentences && !data.sentences
}

// dataLength returns how many lines of text are the sample's own. The first and last lines of text are not blank.
// before is the data of the part before, which shows what data looks like: an output may well repeat its input.
func (s *statement) dataLength(p *part, text, before []string) int {
	length := len(upTo(text, isBlank))
	if p.kind == outputHeading {
		if cut := s.proseInParagraph(p, text[:length], before); cut < length {
			s.guess(phrase.New("import:guess-explanation", p.label, shortened(text[cut])))
			return cut
		}
	}
	data := proseMarks{}.with(before...).with(text[:length]...)
	for length < len(text) {
		next := trimBlankLines(text[length:])
		paragraph := upTo(next, isBlank)
		if len(paragraph) == 1 && (horizontalRule().MatchString(next[0]) || markdownHeading().MatchString(next[0])) {
			break
		}
		seen := proseMarks{}.with(paragraph...)
		// Outputs seldom hold a blank line, so after one, any new kind of text is enough.
		prose := seen.wordier(data) ||
			seen.letters && !data.letters || seen.phrases && !data.phrases || seen.signs && !data.signs
		if p.kind == inputHeading { // an input runs up to the output's heading, so only a clear remark is taken out
			prose = seen.sentences && seen.japanese && !data.japanese
		}
		if prose {
			s.guess(phrase.New("import:guess-explanation", p.label, shortened(next[0])))
			break
		}
		length = len(text) - len(next) + len(paragraph)
	}
	return length
}

// proseInParagraph returns where an explanation starts that no blank line sets off, or the paragraph's length.
func (s *statement) proseInParagraph(p *part, paragraph, input []string) int {
	data := proseMarks{}.with(input...).with(paragraph[0])
	endsAsSentence := fullStop().MatchString(paragraph[len(paragraph)-1])
	for i, line := range paragraph[1:] {
		seen := proseMarks{}.with(line)
		if s.atCoder {
			// A formula breaks the line before it, which is left ending in a space.
			broken := seen.letters && strings.HasSuffix(line, " ") && !strings.HasSuffix(paragraph[i], " ")
			short := shortSentence().MatchString(line) && !fullStop().MatchString(paragraph[0])
			if seen.wordier(data) || endsAsSentence && broken || short {
				return i + 1
			}
		}
		if seen.japanese && seen.sentences && !data.japanese {
			return i + 1
		}
		if seen.wordier(data) {
			s.guess(phrase.New("import:guess-not-explanation", p.label, shortened(line)))
		}
		data = data.with(line)
	}
	return len(paragraph)
}

// shortened is the start of a line, for a message.
func shortened(line string) string {
	const most = 24
	if letters := []rune(strings.TrimSpace(line)); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return strings.TrimSpace(line)
}
