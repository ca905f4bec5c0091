package lang

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/sandbox"
)

// standardLibrary returns the toolchain's compiled packages, with those that this answer needs among them. They are
// added as answers ask for them, by the go command and outside any sandbox: all that it learns of an answer is the
// names of some standard packages. It draws on the user's own Go cache, which building the judge has just filled.
func (p *goPlan) standardLibrary(ctx context.Context, c cache) (*entry, error) {
	key := keyOf("go standard library", p.tools.stamps)
	library := c.find(key)
	if library == nil {
		var err error
		if library, err = c.create(key); err != nil {
			return nil, err
		}
		if err := library.publish(manifest{}); err != nil {
			library.close()
			return nil, err
		}
	}
	if err := p.export(ctx, library); err != nil {
		library.close()
		return nil, err
	}
	return library, nil
}

func (p *goPlan) export(ctx context.Context, library *entry) error {
	archiveOf := func(name string) string { return filepath.Join(library.files(), filepath.FromSlash(name)+".a") }
	system := thisSystem()
	missing := filter(p.standard, func(name string) bool {
		if exists(archiveOf(name)) {
			return false
		}
		_, err := system.ImportDir(filepath.Join(p.root, "src", name), 0)
		return err == nil // a folder that is no package is the answer's mistake, for the compiler to report
	})
	if len(missing) == 0 {
		return nil
	}
	scratch, err := os.MkdirTemp(library.files(), ".work")
	if err != nil {
		return library.cache.explain(err)
	}
	defer os.RemoveAll(scratch)
	listed, err := p.list(ctx, scratch, os.Getenv("GOCACHE"), missing)
	if err != nil && ctx.Err() == nil {
		listed, err = p.list(ctx, scratch, filepath.Join(scratch, "cache"), missing) // the user may have none
	}
	if err != nil {
		return err
	}
	// A package comes after those that it imports, so one that is here has all that it needs, even after a kill.
	var size int64
	for line := range strings.Lines(listed) {
		name, compiled, _ := strings.Cut(strings.TrimSpace(line), " ")
		if compiled == "" || exists(archiveOf(name)) {
			continue
		}
		copied, err := copyWhole(compiled, filepath.Join(scratch, "archive"), archiveOf(name))
		if err != nil {
			return library.cache.explain(err)
		}
		size += copied
	}
	library.cache.grow(size)
	return nil
}

// list has the go command compile packages, and print the name and archive of each and of all that it imports.
func (p *goPlan) list(ctx context.Context, scratch, goCache string, packages []string) (string, error) {
	var listed, log bytes.Buffer
	run, err := runOnce(ctx, sandbox.Config{Scratch: buildScratch}, sandbox.Command{
		Args: append([]string{p.tools.paths["go"], "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, packages...),
		Env: append(inherit(p.tools.environment(false), "XDG_CACHE_HOME"),
			"CGO_ENABLED=0", "GOENV=off", "GO111MODULE=off", "GOTOOLCHAIN=local", "GOTMPDIR="+scratch, "GOCACHE="+goCache),
		Dir: scratch, Stdout: &listed, Stderr: &log,
	})
	if err == nil && !run.Clean() {
		err = phrase.Error("lang:broken", p.Name, p.howToInstall(), log.String())
	}
	return listed.String(), err
}

// copyWhole copies a file by way of a temporary one, so that nobody sees a part of it.
func copyWhole(from, temporary, to string) (int64, error) {
	source, err := os.Open(from)
	if err != nil {
		return 0, err
	}
	defer source.Close()
	copied, err := os.Create(temporary)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(copied, source)
	for _, next := range []error{copied.Close(), os.Chmod(temporary, 0o644), makeDir(filepath.Dir(to))} {
		if err == nil {
			err = next
		}
	}
	if err != nil {
		return 0, err
	}
	return size, os.Rename(temporary, to)
}
