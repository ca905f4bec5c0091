package problem

import (
	"io/fs"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/phrase"
)

func TestNinjasScreensAreItsCases(t *testing.T) {
	p, err := (&Workspace{BuiltIn: true}).Problem("ninja")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range p.Samples()[:2] {
		saved, err := fs.ReadFile(p.FS, c.ScreenFile)
		if err != nil {
			t.Fatal(err)
		}
		contents, err := c.Open()
		if err != nil {
			t.Fatal(err)
		}
		input, output, err := SplitScreen(p.Prompt, []byte("\uFEFF"+strings.ReplaceAll(string(saved), "\n", "\r\n")))
		if err != nil || string(input) != read(t, contents.Input) || string(output) != read(t, contents.Expected.Text) {
			t.Errorf("%s splits into %q and %q, %v", c.Name, input, output, err)
		}
		if screen, ok := Screen(p.Prompt, input, output); !ok || screen != string(saved) {
			t.Errorf("%s is shown as %q", c.Name, screen)
		}
	}
}

func TestInputThatDoesNotFitThePromptsIsNoScreen(t *testing.T) {
	for _, input := range []string{"", "1\n", "1\n2\n3\n"} {
		if screen, ok := Screen(">>", []byte(input), []byte("a>>b>>end\n")); ok {
			t.Errorf("%q is shown as %q", input, screen)
		}
	}
}

func TestAScreenNeedsItsPrompt(t *testing.T) {
	for prompt, want := range map[string]string{"": "problem:no-prompt", ">>": "problem:screen-lacks-prompt"} {
		if _, _, err := SplitScreen(prompt, []byte("name? x\n")); phrase.Of(err).Key != want {
			t.Errorf("%q: got %v", prompt, err)
		}
	}
}

func FuzzScreen(f *testing.F) {
	f.Add(">>", []byte("start\na>>1\n>>>\nb>>\nend\n"))
	f.Add("? ", []byte("\uFEFFname? a? b\r\n"))
	f.Fuzz(func(t *testing.T, prompt string, saved []byte) {
		input, output, err := SplitScreen(prompt, saved)
		if err != nil || strings.Contains(prompt, "\n") || !utf8.ValidString(prompt) {
			return
		}
		text, _ := charset.Text(saved)
		if screen, ok := Screen(prompt, input, output); !ok || screen != string(text) && screen != string(text)+"\n" {
			t.Fatalf("%q comes back as %q, %v", text, screen, ok)
		}
	})
}
