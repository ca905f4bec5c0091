package problem

import (
	"bytes"
	"fmt"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/phrase"
)

// Screen lays a case out as a player sees it on a terminal: each line of input follows a prompt. It reports false
// where the two do not fit together, one line to each prompt.
func Screen(prompt string, input, output []byte) (string, bool) {
	if prompt == "" || len(input) == 0 {
		return "", false
	}
	var screen []byte
	for line := range bytes.Lines(input) {
		printed, rest, found := bytes.Cut(output, []byte(prompt))
		if !found {
			return "", false
		}
		screen = fmt.Appendf(screen, "%s%s%s\n", printed, prompt, bytes.TrimSuffix(line, []byte("\n")))
		output = rest
	}
	if bytes.Contains(output, []byte(prompt)) {
		return "", false
	}
	return string(append(screen, output...)), true
}

// SplitScreen takes a transcript apart: what follows the first prompt of a line was typed, and the rest was printed.
func SplitScreen(prompt string, screen []byte) (input, output []byte, err error) {
	if prompt == "" {
		return nil, nil, phrase.Error("problem:no-prompt")
	}
	text, _ := charset.Text(screen)
	for line := range bytes.Lines(text) {
		printed, answered, found := bytes.Cut(line, []byte(prompt))
		output = append(output, printed...)
		if found {
			output = append(output, prompt...)
			input = fmt.Appendf(input, "%s\n", bytes.TrimSuffix(answered, []byte("\n")))
		}
	}
	if input == nil {
		return nil, nil, phrase.Error("problem:screen-lacks-prompt", quoted(prompt))
	}
	return input, output, nil
}
