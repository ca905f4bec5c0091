package main

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestInputAsPeopleSaveIt(t *testing.T) {
	for name, input := range map[string]string{
		"clean":             "4\nstrike\nball\nstrike\nstrike\n",
		"CRLF":              "4\r\nstrike\r\nball\r\nstrike\r\nstrike\r\n",
		"a byte-order mark": "\uFEFF4\nstrike\nball\nstrike\nstrike\n",
		"blank lines":       "\n4\n\nstrike\n \nball\nstrike\nstrike\n\n\n",
		"extra spaces":      " 4 \n\tstrike\n　ball　\nstrike  \nstrike\n",
		"no final newline":  "4\nstrike\nball\nstrike\nstrike",
	} {
		var output strings.Builder
		if err := run(strings.NewReader(input), &output, false); err != nil || output.String() != "strike!\nball!\nstrike!\nout!\n" {
			t.Errorf("%s: got %q, %v", name, &output, err)
		}
	}
}

func TestBadInputNamesTheLineAndTheCause(t *testing.T) {
	for name, row := range map[string]struct{ input, want string }{
		"no input":             {"", "line 1: the input ended before the number of pitches"},
		"no count":             {"strike\n", `line 1: the number of pitches must be 3 to 6, not "strike"`},
		"a count too small":    {"2\nstrike\nstrike\n", `line 1: the number of pitches must be 3 to 6, not "2"`},
		"a count too large":    {"\n7\n", `line 2: the number of pitches must be 3 to 6, not "7"`},
		"an unknown pitch":     {"3\nstrike\nfoul\nstrike\n", `line 3: a pitch must be strike or ball, not "foul"`},
		"a pitch too few":      {"3\nstrike\nstrike\n", "line 4: the input ended before pitch 3 of 3"},
		"a pitch too many":     {"3\nstrike\nstrike\nstrike\n\nball\n", `line 6: nothing may follow the last pitch, but "ball" does`},
		"an early end":         {"4\nstrike\nstrike\nstrike\nball\n", "line 5: the turn ended with pitch 3, but 4 were announced"},
		"a turn with no end":   {"3\nstrike\nball\nstrike\n", "line 4: the last pitch must end the turn"},
		"an endless line":      {"3\n" + strings.Repeat("s", 1<<20), "line 2: cannot be read"},
		"an endless last line": {"3\nstrike\nstrike\nstrike\n" + strings.Repeat("s", 1<<20), "line 5: cannot be read"},
	} {
		var output strings.Builder
		err := run(strings.NewReader(row.input), &output, false)
		if err == nil || !strings.HasPrefix(err.Error(), row.want) || output.Len() > 0 {
			t.Errorf("%s: got %q, %v; want only the error %s", name, &output, err, row.want)
		}
	}
}

func TestSomeoneWhoTypesNeedNotEndTheInput(t *testing.T) {
	keyboard := io.MultiReader(strings.NewReader("3\nstrike\nstrike\nstrike\n"), iotest.ErrReader(io.ErrNoProgress))
	var output strings.Builder
	if err := run(keyboard, &output, true); err != nil || output.String() != "strike!\nstrike!\nout!\n" {
		t.Errorf("got %q, %v", &output, err)
	}
}

func TestExactly35TurnsAreValid(t *testing.T) {
	valid := 0
	for n := range 9 {
		for pitches := range 1 << n {
			input := fmt.Appendln(nil, n)
			for i := range n {
				input = fmt.Appendln(input, []string{"strike", "ball"}[pitches>>i&1])
			}
			if run(strings.NewReader(string(input)), io.Discard, false) == nil {
				valid++
			}
		}
	}
	if valid != 35 {
		t.Errorf("got %d", valid)
	}
}

func TestOnlyTheLastCallEndsTheTurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		last, other, call, needed, spare := "strike", "ball", "out!", 3, 3
		if rapid.Bool().Draw(t, "walk") {
			last, other, call, needed, spare = "ball", "strike", "fourball!", 4, 2
		}
		before := strings.Repeat(last+" ", needed-1) + strings.Repeat(other+" ", rapid.IntRange(0, spare).Draw(t, "others"))
		pitches := rapid.Permutation(strings.Fields(before)).Draw(t, "pitches")

		var output strings.Builder
		err := run(strings.NewReader(fmt.Sprintf("%d\n%s\n%s\n", len(pitches)+1, strings.Join(pitches, "\n"), last)), &output, false)
		if want := strings.Join(pitches, "!\n") + "!\n" + call + "\n"; err != nil || output.String() != want {
			t.Fatalf("got %q, %v; want %q", &output, err, want)
		}
	})
}
