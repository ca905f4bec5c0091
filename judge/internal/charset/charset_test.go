package charset

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestInputs(t *testing.T) {
	long := strings.Repeat("a", chunkSize-1)
	kana := strings.Repeat("ダメージ！\n", chunkSize/8)
	for _, row := range []struct {
		name, saved, want string
		notices           []Notice
	}{
		{"clean UTF-8 is untouched", "審判\n", "審判\n", nil},
		{"an empty file stays empty", "", "", nil},
		{"a mark alone is an empty file", bom, "", []Notice{BOM}},
		{"two marks both go", bom + bom + "a\n", "a\n", []Notice{BOM}},
		{"a mark inside the text stays", "a" + bom + "\n", "a" + bom + "\n", nil},
		{"Notepad's UTF-8", bom + "a\r\nb", "a\nb\n", []Notice{BOM, CRLF, FinalNewline}},
		{"mixed and doubled line ends", "a\r\nb\nc\r\r\n", "a\nb\nc\n", []Notice{CRLF}},
		{"a CR inside a line stays", "a\r\rb\r\n", "a\r\rb\n", []Notice{CRLF}},
		{"the final newline makes no new CRLF", "a\r", "a\n", []Notice{CRLF, FinalNewline}},
		{"PowerShell's UTF-16", "\xff\xfe\x42\x30\r\x00\n\x00", "あ\n", []Notice{UTF16, CRLF}},
		{"big-endian UTF-16", "\xfe\xff\x30\x42\x00\n", "あ\n", []Notice{UTF16}},
		{"UTF-16 with no mark", "4\x002\x00\n\x00", "42\n", []Notice{UTF16}},
		{"UTF-8 that holds a NUL is not UTF-16", "ab\x00\n", "ab\x00\n", nil},
		{"UTF-16 cut in a character stays", "\xff\xfea\x00b", "\xff\xfea\x00b", nil},
		{"UTF-32 is not taken for UTF-16", "\xff\xfe\x00\x00a\x00\x00\x00", "\xff\xfe\x00\x00a\x00\x00\x00", nil},
		{"Shift_JIS with a backslash byte", "\x95\x5c\x87\x40\r\n", "表①\n", []Notice{ShiftJIS, CRLF}},
		{"Shift_JIS that would not convert back stays", "\x87\x90\n", "\x87\x90\n", nil},
		{"neither encoding stays, line ends and all", "a\xff\r\nb", "a\xff\r\nb", nil},
		{"CRLF across two chunks", long + "\r\n", long + "\n", []Notice{CRLF}},
		{"a character across two chunks", long + "あ\r\n", long + "あ\n", []Notice{CRLF}},
		{"Shift_JIS that starts late", long + "\x82\xa0\n", long + "あ\n", []Notice{ShiftJIS}},
		{"CRLF late in Japanese UTF-8", kana + "\r\n", kana + "\n", []Notice{CRLF}},
		{"a bad byte late in Japanese UTF-8", kana + "\xff\r\n", kana + "\xff\r\n", nil},
	} {
		t.Run(row.name, func(t *testing.T) {
			form := FormOf([]byte(row.saved), true)
			if got := string(form.Convert([]byte(row.saved))); got != row.want {
				t.Errorf("read as %.40q, want %.40q", got, row.want)
			}
			if !slices.Equal(form.Notices(), row.notices) {
				t.Errorf("notices %v, want %v", form.Notices(), row.notices)
			}
		})
	}
}

func TestDecodeLeavesLineEnds(t *testing.T) {
	if text, notices := Decode([]byte("\x82\xa0\r\nb")); string(text) != "あ\r\nb" || !slices.Equal(notices, []Notice{ShiftJIS}) {
		t.Errorf("got %q, %v", text, notices)
	}
}

func TestAFailedReadIsAnError(t *testing.T) {
	_, err := Detect(func() (io.ReadCloser, error) {
		return io.NopCloser(io.MultiReader(strings.NewReader("a\n"), iotest.ErrReader(io.ErrUnexpectedEOF))), nil
	}, false)
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestTextSurvivesEveryWayOfSaving(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, japanese.ShiftJIS,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		piece := rapid.StringOfN(rapid.RuneFrom([]rune("a1 \\~\n\tあ表ソ！")), 1, 20, -1).Draw(t, "piece")
		text := strings.Repeat(piece, rapid.SampledFrom([]int{1, chunkSize/len(piece) + 2}).Draw(t, "times"))
		lines := strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		saved, err := rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder().Bytes([]byte(lines))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := Text(saved); string(got) != text {
			t.Fatalf("read as %.60q, want %.60q", got, text)
		}
	})
}

func FuzzInput(f *testing.F) {
	for _, seed := range []string{"a\r\r\nb\r", bom + "あ", "\xff\xfea\x00\n\x00", "\x82\xa0\r\n", "\x00a\x00\n", "\xff\r\n"} {
		f.Add([]byte(seed))
	}
	lineEnd := regexp.MustCompile("\r+\n")
	f.Fuzz(func(t *testing.T, saved []byte) {
		form := FormOf(saved, true)
		text := form.Convert(saved)
		if form.Plain() != bytes.Equal(text, saved) || form.Plain() != (len(form.Notices()) == 0) {
			t.Fatalf("%q read as %q with notices %v", saved, text, form.Notices())
		}
		if !form.Plain() && (!utf8.Valid(text) || bytes.Contains(text, []byte("\r\n")) || bytes.HasPrefix(text, []byte(bom))) {
			t.Fatalf("%q read as %q, which is not clean", saved, text)
		}
		if form.encoding == nil && utf8.Valid(saved) {
			want := bytes.TrimLeft(saved, bom)
			if len(want) > 0 && want[len(want)-1] != '\n' {
				want = append(bytes.Clone(want), '\n')
			}
			if want = lineEnd.ReplaceAll(want, []byte("\n")); !bytes.Equal(text, want) {
				t.Fatalf("%q read as %q, want %q", saved, text, want)
			}
		}
		drip := func() (io.ReadCloser, error) { return io.NopCloser(iotest.OneByteReader(bytes.NewReader(saved))), nil }
		file, err := form.Open(drip)()
		if err != nil {
			t.Fatal(err)
		}
		dripped, err := io.ReadAll(iotest.OneByteReader(file))
		if err != nil || !bytes.Equal(dripped, text) {
			t.Fatalf("%q streams as %q, %v; want %q", saved, dripped, err, text)
		}
	})
}
