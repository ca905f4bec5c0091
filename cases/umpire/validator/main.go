// The validator of umpire exits with 0 if stdin is an input that the statement allows, to the byte.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = validate(string(input))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func validate(input string) error {
	if !regexp.MustCompile(`^[3-6]\n(strike\n|ball\n)+$`).MatchString(input) {
		return errors.New("the input must be N, from 3 to 6, and then strike or ball, each alone on a line")
	}
	strikes, balls := strings.Count(input, "strike"), strings.Count(input, "ball")
	if n := input[:1]; n != strconv.Itoa(strikes+balls) {
		return fmt.Errorf("%s pitches are announced, but %d follow", n, strikes+balls)
	}
	out := strikes == 3 && balls < 4 && strings.HasSuffix(input, "strike\n")
	walk := balls == 4 && strikes < 3 && strings.HasSuffix(input, "ball\n")
	if !out && !walk {
		return errors.New("the last pitch, and no earlier one, must end the turn")
	}
	return nil
}
