package lang

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/sandbox"
)

// The limits of a build, besides each language's build_seconds.
const (
	buildMemory  = 2048 << 20
	buildScratch = 256 << 20 // for temporary files, and for any one file
	buildOutput  = 32 << 20  // a compiler that prints more is stopped
	logBytes     = 64 << 10  // how much of that is kept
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
	made, size, err := seal(e.files())
	if err != nil {
		return e.cache.explain(err)
	}
	if size > buildScratch {
		return &CompileError{Log: e.Text, Cause: phrase.New("lang:build-size", buildScratch>>20)}
	}
	defer e.cache.grow(size)
	read, settled := dependenciesOf(e.files(), began)
	if r.uncached || !settled {
		return nil
	}
	if r.Rule == "c++" {
		defer r.precompile(e.cache)
	}
	return e.publish(manifest{Text: e.Text, Stamps: append(made, read...)})
}

// compile runs the steps, which share one time limit, and returns their log.
func (r *recipe) compile(ctx context.Context, config sandbox.Config) (string, error) {
	if len(r.steps) == 0 {
		return "", nil
	}
	box, err := sandbox.Start(config)
	if err != nil {
		return "", err
	}
	defer box.Close()
	dir := config.Writable[0]
	limits := sandbox.Limits{Time: time.Duration(r.BuildSeconds * float64(time.Second)), Memory: buildMemory, Output: buildOutput}
	var log buildLog
	for _, s := range r.steps {
		command := sandbox.Command{
			Args: r.command(slices.Concat(s.args, s.faster), "", buildMemory), Env: r.environment(dir, buildMemory, r.isolate),
			Dir: dir, Stdout: &log, Stderr: &log, Limits: limits,
			Crowded: func() bool { return true }, // builds run beside one another, and beside cases
		}
		if s.inPlace != "" {
			command.Args, command.Env, command.Dir = r.command(s.args, dir, buildMemory), os.Environ(), s.inPlace
		}
		before := log
		run, err := box.Run(ctx, command)
		if err == nil && run.Exceeded == "" && run.ExitCode != 0 && len(s.faster) > 0 && pattern(fasterFailed).Match(log.kept) {
			log, command.Args = before, r.command(s.args, "", buildMemory)
			run, err = box.Run(ctx, command)
		}
		if err != nil {
			return "", err
		}
		if !run.Clean() {
			return "", r.failure(run, log.text(dir), dir)
		}
		limits.Time = max(limits.Time-run.Time, time.Millisecond)
	}
	return log.text(dir), nil
}

// fasterFailed matches what compilers say when they have no static libraries, or cannot use a precompiled header.
const fasterFailed = `cannot find -l|unable to find library|crt0\.o|unrecognized .*option|invalid linker|PCH|precompiled header|internal compiler error`

func (r *recipe) failure(run sandbox.Outcome, log, dir string) error {
	failure := &CompileError{Log: log}
	switch {
	case run.Exceeded == sandbox.Time:
		failure.Cause = phrase.New("lang:build-time", r.BuildSeconds)
	case run.Exceeded == sandbox.Memory:
		failure.Cause = phrase.New("lang:build-memory", buildMemory>>20)
	case run.Exceeded == sandbox.Output:
		failure.Cause = phrase.New("lang:build-log", buildOutput>>20)
	case strings.Contains(strings.ToLower(log), "no space left on device") && !hasRoom(dir):
		return phrase.Error("lang:disk-full", dir)
	case run.Signal == "SIGKILL":
		return phrase.Error("lang:killed", r.Name)
	}
	return failure
}

// hasRoom checks a compiler's claim that the disk is full, since an answer can make it say anything.
func hasRoom(dir string) bool {
	probe, err := os.CreateTemp(filepath.Dir(dir), "room")
	if err != nil {
		return false
	}
	defer os.Remove(probe.Name())
	defer probe.Close()
	_, err = probe.Write(make([]byte, 8<<20))
	return err == nil
}

// A buildLog keeps the start of what is written to it.
type buildLog struct {
	kept []byte
	cut  bool
}

func (l *buildLog) Write(data []byte) (int, error) {
	room := min(logBytes-len(l.kept), len(data))
	l.kept, l.cut = append(l.kept, data[:room]...), l.cut || room < len(data)
	return len(data), nil
}

func (l *buildLog) text(dir string) string {
	kept := bytes.ReplaceAll(l.kept, []byte(dir+string(filepath.Separator)), nil)
	if l.cut {
		kept = append(bytes.ToValidUTF8(kept, nil), "\n…\n"...)
	}
	// Perl and PHP announce that a syntax check has passed.
	return strings.ToValidUTF8(string(pattern(`^(.* syntax OK|Syntax OK|No syntax errors detected in .*)\n`).ReplaceAll(kept, nil)), "\uFFFD")
}

// seal leaves only folders and plain files that everyone can read in what a build made, and stamps the files.
// A link would be followed later, by a process that can see more than the build could.
func seal(dir string) (stamps []stamp, size int64, err error) {
	if err := os.Chmod(dir, 0o755); err != nil {
		return nil, 0, err
	}
	err = filepath.WalkDir(dir, func(path string, item fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case item.IsDir():
			return os.Chmod(path, 0o755)
		case !item.Type().IsRegular():
			return os.Remove(path)
		}
		info, err := item.Info()
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if info.Mode()&0o100 != 0 {
			mode = 0o755
		}
		err = os.Chmod(path, mode)
		stamps, size = append(stamps, stampOf(path)), size+info.Size()
		return err
	})
	return stamps, size, err
}

// dependenciesOf stamps the files outside the build that a compiler listed, in make's syntax, in {out}/*.d.
// They are not settled if one changed about when the build began: the compiler may have read either version.
func dependenciesOf(dir string, began time.Time) (stamps []stamp, settled bool) {
	out := os.DirFS(filepath.Join(dir, outFolder))
	lists, _ := fs.Glob(out, "*.d")
	seen := map[string]bool{}
	for _, name := range lists {
		list, err := readFile(out, name, name)
		if err != nil {
			return nil, false
		}
		for _, path := range prerequisites(string(list)) {
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, path)
			}
			if seen[path] || within(path, []string{dir}) {
				continue
			}
			seen[path] = true
			s := stampOf(path)
			if s.Changed > began.Add(-2*time.Second).UnixNano() {
				return nil, false
			}
			stamps = append(stamps, s)
		}
	}
	return stamps, true
}

func prerequisites(rules string) (paths []string) {
	unescape := strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\ `, "\x00", `\#`, "#", "$$", "$")
	for line := range strings.Lines(unescape.Replace(rules)) {
		_, list, _ := strings.Cut(line, ": ")
		for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r <= ' ' && r != 0 }) {
			paths = append(paths, strings.ReplaceAll(word, "\x00", " "))
		}
	}
	return paths
}
