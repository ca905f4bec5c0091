//go:build unix

package problem

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"testing"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestOnlyRegularFilesAndLinksToThemAreRead(t *testing.T) {
	problemOf(t, named("1.out 2.out 3.out 4.out 5.out 5.ans text"))
	if err := errors.Join(
		syscall.Mkfifo("p/1.in", 0o644), os.Symlink("/dev/zero", "p/2.in"), os.Symlink("gone", "p/3.in"), os.Symlink("text", "p/4.in"),
		syscall.Mkfifo("p/5.in", 0o644), syscall.Mkfifo("p/a.out", 0o644), os.Symlink(".", "p/loop"), os.Symlink("..", "p/up"),
	); err != nil {
		t.Fatal(err)
	}
	p := reread(t)
	want := "1: problem:not-regular(p/1.in); 2: problem:not-regular(p/2.in); 3: problem:not-regular(p/3.in); 4: 4.in 4.out; " +
		"5: problem:not-regular(p/5.in); a: problem:not-regular(p/a.out); problem:stray(p/text)"
	if got := outline(p); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if _, err := p.Files(); err == nil {
		t.Error("a copy with no FIFO would be another problem, yet it was offered")
	}
}

func TestAFIFOForSettingsIsRefused(t *testing.T) {
	problemOf(t, named("1.out"))
	if err := syscall.Mkfifo("p/problem.toml", 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := FromDir("p"); phrase.Of(err).String() != "problem:not-regular(p/problem.toml)" {
		t.Errorf("got %v", err)
	}
}

func TestAnUnreadableFileIsNamed(t *testing.T) {
	p := problemOf(t, named("1.in 1.out"))
	if err := os.Chmod("p/1.in", 0); err != nil {
		t.Fatal(err)
	}
	want := "file:forbidden(p/1.in)"
	if os.Geteuid() == 0 {
		want = "" // root reads anything
	}
	if _, err := p.Cases[0].Open(); phrase.Of(err).String() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestNamesUnzippedAsShiftJISAreJudged(t *testing.T) {
	if runtime.GOOS != "linux" {
		testkit.Missing(t, "file names that are not UTF-8")
	}
	p := problemOf(t, files{"\x97\xe1/1.in": "a\n", "\x97\xe1/1.out": "b\n"})
	contents, err := p.Cases[0].Open()
	if err != nil || p.Cases[0].Name != "例/1" || read(t, contents.Expected.Text) != "b\n" {
		t.Errorf("got %q, %v", p.Cases[0].Name, err)
	}
}
