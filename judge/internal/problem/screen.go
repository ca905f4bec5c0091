package problem

import (
	"bytes"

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
		at := bytes.Index(output, []byte(prompt))
		if at < 0 {
			return "", false
		}
		screen = append(append(screen, output[:at+len(prompt)]...), bytes.TrimSuffix(line, []byte("\n"))...)
		screen, output = append(screen, '\n'), output[at+len(prompt):]
	}
	if bytes.Contains(output, []byte(prompt)) {
		return "", false
	}
	return string(append(screen, output...)), true
}

// SplitScreen takes a transcript apart: on each line, what follows the first prompt was typed, and the rest was printed.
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
			input = append(append(input, bytes.TrimSuffix(answered, []byte("\n"))...), '\n')
		}
	}
	if input == nil {
		return nil, nil, phrase.Error("problem:screen-lacks-prompt", quoted(prompt))
	}
	return input, output, nil
}
