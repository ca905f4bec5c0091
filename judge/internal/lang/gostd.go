package lang

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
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
	missing := filter(p.standard, func(name string) bool { return !exists(archiveOf(name)) })
	if len(missing) == 0 {
		return nil
	}
	scratch, err := os.MkdirTemp(library.files(), ".work")
	if err != nil {
		return library.cache.explain(err)
	}
	defer os.RemoveAll(scratch)
	listed, err := p.list(ctx, scratch, missing)
	if err != nil && ctx.Err() == nil {
		listed, err = p.list(ctx, scratch, missing, "GOCACHE="+filepath.Join(scratch, "cache")) // the user may have none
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
func (p *goPlan) list(ctx context.Context, scratch string, packages []string, env ...string) (string, error) {
	args := []string{"list", "-e", "-export", "-deps", "-f", "{{if not .Error}}{{.ImportPath}} {{.Export}}{{end}}"}
	cmd := exec.CommandContext(ctx, p.tools.paths["go"], append(args, packages...)...)
	cmd.Env = append(inherit(p.tools.environment(false), "GOCACHE", "XDG_CACHE_HOME"),
		"CGO_ENABLED=0", "GOENV=off", "GO111MODULE=off", "GOTOOLCHAIN=local", "GOTMPDIR="+scratch)
	var log bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = scratch, append(cmd.Env, env...), &log
	listed, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", phrase.Error("lang:broken", p.Name, p.howToInstall(), err.Error()+"\n"+log.String())
	}
	return string(listed), nil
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
