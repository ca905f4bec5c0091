// Umpire (野球の審判) calls each pitch of one batter's turn. The statement is in cases/umpire.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

func main() {
	info, err := os.Stdin.Stat()
	typed := err == nil && info.Mode()&os.ModeCharDevice != 0
	if err := run(os.Stdin, os.Stdout, typed); err != nil {
		fmt.Fprintln(os.Stderr, "umpire:", err)
		os.Exit(1)
	}
}

// run prints the calls for the turn in input. Someone who types it gets them at once, with no need to end the input.
func run(input io.Reader, output io.Writer, typed bool) error {
	lines := &reader{scanner: bufio.NewScanner(input)}
	calls, err := callTurn(lines)
	if err == nil && !typed {
		err = lines.end()
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", lines.number, err)
	}
	_, err = fmt.Fprintln(output, strings.Join(calls, "\n"))
	return err
}

func callTurn(lines *reader) ([]string, error) {
	text, err := lines.next("the number of pitches")
	if err != nil {
		return nil, err
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 3 || n > 6 {
		return nil, fmt.Errorf("the number of pitches must be 3 to 6, not %.40q", text)
	}

	var count count
	var calls []string
	for i := 1; i <= n; i++ {
		pitch, err := lines.next(fmt.Sprintf("pitch %d of %d", i, n))
		if err != nil {
			return nil, err
		}
		if pitch != "strike" && pitch != "ball" {
			return nil, fmt.Errorf("a pitch must be strike or ball, not %.40q", pitch)
		}
		if count.over() {
			return nil, fmt.Errorf("the turn ended with pitch %d, but %d were announced", i-1, n)
		}
		calls = append(calls, count.call(pitch))
	}
	if !count.over() {
		return nil, errors.New("the last pitch must end the turn, as the third strike or the fourth ball")
	}
	return calls, nil
}

type count struct{ strikes, balls int }

func (c *count) over() bool { return c.strikes == 3 || c.balls == 4 }

func (c *count) call(pitch string) string {
	if pitch == "strike" {
		c.strikes++
	} else {
		c.balls++
	}
	switch {
	case c.strikes == 3:
		return "out!"
	case c.balls == 4:
		return "fourball!"
	}
	return pitch + "!"
}

// A reader gives the lines that aren't blank, with no spaces around them and no byte-order mark.
type reader struct {
	scanner *bufio.Scanner
	number  int
}

var errEnded = errors.New("the input ended")

func (r *reader) next(wanted string) (string, error) {
	r.number++
	for r.scanner.Scan() {
		if text := strings.TrimSpace(strings.TrimPrefix(r.scanner.Text(), "\uFEFF")); text != "" {
			return text, nil
		}
		r.number++
	}
	if err := r.scanner.Err(); err != nil {
		return "", fmt.Errorf("cannot be read: %w", err)
	}
	return "", fmt.Errorf("%w before %s", errEnded, wanted)
}

func (r *reader) end() error {
	switch text, err := r.next("more"); {
	case err == nil:
		return fmt.Errorf("nothing may follow the last pitch, but %.40q does", text)
	case !errors.Is(err, errEnded):
		return err
	}
	return nil
}
