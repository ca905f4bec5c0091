package queue

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/store"
)

// withSnapshot calls queue with the problem as it is now, and again if the problem was edited meanwhile.
// The files are read every time: their sizes and dates could miss an edit, and judging reads them all anyway.
func withSnapshot[T any](p *problem.Problem, queue func(store.Snapshot) (T, error)) (queued T, err error) {
	if _, err := p.Select(); err != nil {
		return queued, errors.Join(err, ErrRefused)
	}
	names, err := p.Files()
	if err != nil {
		return queued, err
	}
	var toolLanguage string
	if _, path := p.Decider(); path != "" {
		tool, err := p.Tool(path)
		if err != nil {
			return queued, err
		}
		toolLanguage = tool.Language.ID
	}
	write := func(w io.Writer) error { return pack(w, p, names) }
	for range 3 {
		var snapshot store.Snapshot
		if snapshot, err = store.NewSnapshot(toolLanguage, write); err != nil {
			break
		}
		if queued, err = queue(snapshot); !errors.Is(err, store.ErrChanged) {
			break
		}
	}
	return queued, err
}

// pack writes a zip with no dates or compression, so that the same files always give the same bytes.
func pack(w io.Writer, p *problem.Problem, names []string) error {
	archive, buffer := zip.NewWriter(w), make([]byte, 32<<10)
	for _, name := range names {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: portable(name), Method: zip.Store})
		if err != nil {
			return err
		}
		file, err := openFile(p, name)
		if err != nil {
			return err
		}
		// The wrapper hides WriteTo, which would make a buffer of its own for each file.
		_, err = io.CopyBuffer(entry, struct{ io.Reader }{file}, buffer)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return archive.Close()
}

// portable is a name that a zip gives back as it is. One unzipped on Linux may be Shift_JIS, or hold a backslash.
func portable(name string) string {
	decoded, _ := charset.Decode([]byte(name))
	return strings.ReplaceAll(strings.ToValidUTF8(string(decoded), "\uFFFD"), `\`, "＼")
}

// openFile goes to the disk where it can, as io/fs refuses a name that is not UTF-8.
func openFile(p *problem.Problem, name string) (io.ReadCloser, error) {
	if p.Dir != "" {
		return os.Open(filepath.Join(p.Dir, filepath.FromSlash(name)))
	}
	return p.FS.Open(name)
}
