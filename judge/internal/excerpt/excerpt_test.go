package excerpt

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestAWriterKeepsAsManyWholeCharactersAsFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("a\né日𠮷"))).Draw(t, "text")
		w := Writer{KeepStart: rapid.IntRange(0, 20).Draw(t, "start"), KeepEnd: rapid.IntRange(0, 20).Draw(t, "end")}
		for piece := range slices.Chunk([]byte(text), rapid.IntRange(1, 30).Draw(t, "piece")) {
			if n, err := w.Write(piece); n != len(piece) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(piece), err)
			}
		}
		start, end := []rune(text), []rune(text)
		for len(string(start)) > w.KeepStart {
			start = start[:len(start)-1]
		}
		for len(string(end)) > w.KeepEnd {
			end = end[1:]
		}
		for want, got := range map[string]Text{"<" + string(start): w.Start(), ">" + string(end): w.End()} {
			if string(got.Bytes) != want[1:] || got.Size != int64(len(text)) || got.Cut() != (want[1:] != text) {
				t.Fatalf("got %q of %d bytes, want %q", got.Bytes, got.Size, want)
			}
		}
	})
}

func TestATextThatIsNotCutKeepsItsBrokenBytes(t *testing.T) {
	const broken = "\x81a\xe3\x81"
	for _, got := range []Text{Whole(broken).First(4), Whole(broken).Last(4)} {
		if string(got.Bytes) != broken || utf8.Valid(got.Bytes) {
			t.Errorf("got %q", got.Bytes)
		}
	}
}

func TestWithoutAFolderAWholeTextIsStillWhole(t *testing.T) {
	got := Whole(strings.Repeat("/cache/1/main.py\n", 2)).Without("/cache/1/")
	if string(got.Bytes) != "main.py\nmain.py\n" || got.Cut() {
		t.Errorf("got %q of %d bytes", got.Bytes, got.Size)
	}
}
