package lang

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/sandbox"
)

// BuildOptions say how the compiler is confined.
type BuildOptions struct {
	Isolate bool
	Hidden  []string // folders that an isolated compiler must not see
}

// A CompileError means that the answer itself does not build: the verdict CE.
type CompileError struct {
	Log   string        // the start of what the compiler printed
	Cause phrase.Phrase // the build's limit that stopped it, if one did
}

func (e *CompileError) Error() string { return strings.TrimSpace(e.Cause.String() + "\n" + e.Log) }

// A Program is a source that has been built. The cache keeps it until it is closed.
type Program struct {
	Dir      string   // the sources and what was made of them
	Log      string   // the compiler's warnings
	ReadOnly []string // all that a sandbox must show to run it

	recipe *recipe
	entry  *entry
}

// Command returns the command line, and the whole environment but for JUDGE_SEED. Runtimes size their heap and stack
// by memoryLimit, where 0 is no limit.
func (p *Program) Command(memoryLimit int64, isolated bool) (args, env []string) {
	return p.recipe.command(p.recipe.Run, p.Dir, memoryLimit), p.recipe.environment(p.Dir, memoryLimit, isolated)
}

// Close lets the cache evict the program.
func (p *Program) Close() { p.entry.close() }

// Build builds a source, or finds it in the cache. A *CompileError is the answer's fault; any other error is not.
func Build(ctx context.Context, src Source, options BuildOptions) (*Program, error) {
	program, err := build(ctx, src, options)
	if failure, ok := errors.AsType[*CompileError](err); ok && failure.Cause.IsZero() {
		if broken := src.Language.blameToolchain(ctx, options); broken != nil {
			return nil, broken
		}
	}
	return program, err
}

// blameToolchain returns an error if not even the starter builds: a compiler with no linker or no headers must not
// pass for a CE. After the first time, this is a hit in the cache.
func (l *Language) blameToolchain(ctx context.Context, options BuildOptions) error {
	starter := l.starterSource()
	if starter.Bytes() == 0 {
		return nil
	}
	program, err := build(ctx, starter, options)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		return l.broken(failure)
	}
	if err == nil {
		program.Close()
	}
	return err
}

func (l *Language) broken(starter *CompileError) error {
	said := starter.Cause
	if said.IsZero() {
		said.Text = strings.TrimSpace(strings.ToValidUTF8(starter.Log[:min(len(starter.Log), 1000)], ""))
	}
	return phrase.Error("lang:broken", l.Name, l.howToInstall(), said)
}

func (l *Language) starterSource() Source {
	name, text := l.Starter(false)
	return Source{Name: name, Language: l, Entry: name, Files: []File{{name, text}}}
}

func build(ctx context.Context, src Source, options BuildOptions) (*Program, error) {
	r, err := newRecipe(ctx, src, options.Isolate)
	if err != nil {
		return nil, err
	}
	c, err := openCache()
	if err != nil {
		return nil, err
	}
	key := r.key()
	e := c.find(key)
	if e == nil {
		if e, err = c.create(key); err != nil {
			return nil, err
		}
		if err := r.make(ctx, e, options.Hidden); err != nil {
			e.close()
			return nil, err
		}
	}
	return &Program{Dir: e.files(), Log: e.Text, ReadOnly: append([]string{e.files()}, r.tools.shown...), recipe: r, entry: e}, nil
}

// make builds into a new entry and, unless it could go stale unnoticed, publishes it.
func (r *recipe) make(ctx context.Context, e *entry, hidden []string) error {
	began := time.Now()
	if err := errors.Join(makeDir(filepath.Join(e.files(), outFolder)), writeFiles(e.files(), r.files...)); err != nil {
		return e.cache.explain(err)
	}
	config := sandbox.Config{Isolate: r.isolate, ReadOnly: r.tools.shown, Writable: []string{e.files()}, Hidden: hidden, Scratch: buildScratch}
	if r.borrow != nil {
		shared, err := r.borrow(ctx, e.cache)
		if err != nil {
			return err
		}
		if shared != nil {
			defer shared.close()
			config.ReadOnly = append([]string{shared.files()}, config.ReadOnly...)
		}
	}
	var err error
	if e.Text, err = r.compile(ctx, config); err != nil {
		return err
	}
	made, err := seal(e.files())
	if err != nil {
		return e.cache.explain(err)
	}
	size := sizeOf(e.files())
	if size > buildScratch {
		return tooLarge()
	}
	defer e.cache.grow(size)
	if r.Rule == "c++" {
		r.precompile(e.cache)
	}
	read, settled := dependenciesOf(e.files(), began)
	if r.uncached || !settled {
		return nil
	}
	return e.publish(manifest{Text: e.Text, Stamps: append(made, read...)})
}
