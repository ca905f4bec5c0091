// Package importer makes problems out of what people already have: a statement copied from a browser or kept in a
// comment, a folder or zip of cases, or a Kattis problem package. It runs nothing and fetches nothing.
package importer

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
)

// A Request says what to import, and where.
type Request struct {
	// Sources are files and folders. "-" stands for Pasted.
	Sources []string
	Pasted  []byte

	Workspace *problem.Workspace
	// Dir becomes a workspace if there is none.
	Dir string
	// ID names the problem or, if there are several, their group. By default each is named after its source.
	ID    string
	Force bool
}

// MaxStatement is the most that a statement, or a source file that holds one, may have.
const MaxStatement = lang.MaxFileBytes

// stdin is what messages call pasted text.
const stdin = "<stdin>"

var errNoSamples = errors.New("no samples")

// Import writes every problem of the request, or none. Among several files, those with no samples are only named.
func Import(ctx context.Context, request Request) (report.Import, error) {
	root, err := filepath.Abs(author.Root(request.Workspace, request.Dir))
	if err != nil {
		return report.Import{}, err
	}
	in := intake{root: root}
	defer in.close()
	for _, source := range slices.Compact(request.Sources) {
		if err := in.take(source, request.Pasted); errors.Is(err, errNoSamples) && len(request.Sources) > 1 {
			in.skipped = append(in.skipped, source)
		} else if err != nil {
			return report.Import{}, err
		}
	}
	if len(in.drafts) == 0 {
		return report.Import{}, phrase.Error("import:no-samples", firstFew(in.skipped))
	}
	if err := name(in.drafts, request.ID, len(in.drafts)+len(in.skipped) > 1); err != nil {
		return report.Import{}, err
	}
	change := author.Change{Files: map[string]author.Opener{}, Force: request.Force}
	done := report.Import{Skipped: in.skipped}
	for _, d := range in.drafts {
		if err := author.CheckPlace(request.Workspace, d.ID); err != nil {
			return report.Import{}, err
		}
		for name, open := range d.filesIn(root) {
			change.Files[name] = untilDone(ctx, open)
		}
		done.Problems = append(done.Problems, d.Imported)
	}
	if request.Workspace.BuiltIn {
		done.NewWorkspace = root
	}
	return done, change.Apply(root)
}

// untilDone lets Ctrl-C end a long copy, which is then undone.
func untilDone(ctx context.Context, open author.Opener) author.Opener {
	return func() (io.ReadCloser, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return open()
	}
}

// An intake gathers drafts. Their files are read only when they are written, so it keeps the archives open.
type intake struct {
	root     string
	drafts   []*draft
	skipped  []string
	archives []*archive.FS
}

func (in *intake) close() {
	for _, opened := range in.archives {
		_ = opened.Close() // it was only read
	}
}

func (in *intake) take(source string, pasted []byte) error {
	if source == "-" {
		return in.takeText(stdin, pasted)
	}
	if strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://") {
		return phrase.Error("import:url", source)
	}
	file, err := os.Open(filepath.Clean(source))
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return in.takeArchive(source, true)
	}
	saved, err := io.ReadAll(io.LimitReader(file, MaxStatement+1))
	switch extension := strings.ToLower(filepath.Ext(source)); {
	case err != nil:
		return err
	case archive.IsZip(saved) || extension == ".zip" || extension == ".kpp":
		return in.takeArchive(source, false)
	}
	return in.takeText(source, saved)
}

func (in *intake) takeText(source string, saved []byte) error {
	if len(saved) > MaxStatement {
		return phrase.Error("import:too-long", source, MaxStatement>>20)
	}
	text, _ := charset.Text(saved)
	d, err := fromText(source, string(text))
	if err != nil {
		return err
	}
	if _, isSource := lang.ByFile(source); isSource {
		if d.settings.Solution, err = in.relative(source); err != nil {
			return err
		}
	}
	in.drafts = append(in.drafts, d)
	return nil
}

// relative is the path of a file as seen from the workspace, or its absolute path from another drive.
func (in *intake) relative(file string) (string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(in.root, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file), nil
}

// limits keep a zip bomb off the disk.
var limits = archive.Limits{Entries: 100_000, Bytes: 2 << 30}

func (in *intake) takeArchive(source string, isFolder bool) error {
	opened, err := archive.Open(source)
	if err != nil {
		return err
	}
	in.archives = append(in.archives, opened)
	files, err := opened.List(".", source, limits)
	if err != nil {
		return err
	}
	dirs := problemFolders(files)
	for _, dir := range dirs {
		d, err := fromFolder(opened, source, dir, len(dirs) == 1)
		if errors.Is(err, problem.ErrNoCases) && isFolder && len(dirs) == 1 {
			return in.takeSources(source, files, err)
		} else if err != nil {
			return err
		}
		in.drafts = append(in.drafts, d)
	}
	return nil
}

// takeSources reads a folder with no cases as a learner's answers, and returns otherwise if it is not that either.
func (in *intake) takeSources(dir string, files []string, otherwise error) error {
	before := len(in.drafts)
	for _, file := range files {
		if _, isSource := lang.ByFile(file); !isSource && !slices.Contains([]string{".md", ".txt"}, path.Ext(file)) {
			continue
		}
		file = filepath.Join(dir, filepath.FromSlash(file))
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > MaxStatement {
			in.skipped = append(in.skipped, file)
		} else if err := in.take(file, nil); errors.Is(err, errNoSamples) {
			in.skipped = append(in.skipped, file)
		} else if err != nil {
			return err
		}
	}
	if len(in.drafts) == before {
		return otherwise
	}
	return nil
}

// firstFew lists names for a message.
func firstFew(names []string) string {
	const most = 5
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
