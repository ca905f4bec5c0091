//go:build unix

package builtin_test

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"example.com/paizajudge/judge/internal/builtin"
	"example.com/paizajudge/judge/internal/lang"
)

// A terminal is a real one, with a solution running in it.
type terminal struct {
	t       *testing.T
	pty     *os.File
	process *exec.Cmd
	shown   strings.Builder
}

func openTerminal(t *testing.T, id, seed string) *terminal {
	t.Helper()
	built, err := lang.Build(t.Context(), source(t, "solutions/"+id), lang.BuildOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(built.Close)
	args, env := built.Command(0, false)
	process := exec.CommandContext(t.Context(), args[0], args[1:]...)
	process.Env = append([]string{"JUDGE_SEED=" + seed}, env...)
	file, err := pty.Start(process)
	if err != nil {
		t.Fatal(err)
	}
	stall := time.AfterFunc(time.Minute, func() { _ = process.Process.Kill() })
	t.Cleanup(func() {
		stall.Stop()
		file.Close()
	})
	return &terminal{t: t, pty: file, process: process}
}

// await reads the screen up to the next prompt, so it fails on a program that reads before it flushes.
func (term *terminal) await(prompt string) {
	term.t.Helper()
	for start := term.shown.Len(); !strings.HasSuffix(term.shown.String()[start:], prompt); {
		if _, err := io.CopyN(&term.shown, term.pty, 1); err != nil {
			term.t.Fatalf("no prompt after %q: %v", &term.shown, err)
		}
	}
}

func (term *terminal) press(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// ends checks all that the screen showed, once the program has ended by itself.
func (term *terminal) ends(want string) {
	term.t.Helper()
	_, _ = io.Copy(&term.shown, term.pty) // Linux reports the end of a terminal as an error.
	got := strings.ReplaceAll(term.shown.String(), "\r\n", "\n")
	if err := term.process.Wait(); err != nil || got != want {
		term.t.Errorf("the screen is (error %v)\n%s\nwant\n%s", err, got, want)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(builtin.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestNinjaLooksToAPlayerAsTheScreensDo(t *testing.T) {
	for _, name := range []string{"sample-1", "sample-2"} {
		term := openTerminal(t, "ninja", strings.TrimSpace(read(t, "cases/ninja/"+name+".seed")))
		for answer := range strings.Lines(read(t, "cases/ninja/"+name+".in")) {
			term.await(">>")
			term.press(answer)
		}
		term.ends(read(t, "cases/ninja/"+name+".screen"))
	}
}

func TestDamageAtATerminalPlaysTheDefaultBattle(t *testing.T) {
	openTerminal(t, "damage", "1").ends(read(t, "cases/damage/sample-1.out"))
}

func TestUmpireAtATerminalAnswersAfterTheLastPitch(t *testing.T) {
	const typed = "3\nstrike\nstrike\nstrike\n"
	term := openTerminal(t, "umpire", "")
	term.press(typed)
	term.ends(typed + "strike!\nstrike!\nout!\n")
}
