package lang

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	everything = "bits/stdc++.h"
	// startsWithEverything allows nothing but comments first: a macro or a pragma there could change what the header
	// means, and a precompiled one must never change a verdict.
	startsWithEverything = `\A(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]`
	precompiledSize      = 120 << 20 // about
)

// planPrecompiled has a C++ build use the precompiled <bits/stdc++.h> if it is ready, and never wait for it.
func (r *recipe) planPrecompiled() {
	if !r.wantsPrecompiled() {
		return
	}
	r.borrow = func(_ context.Context, c cache) (*entry, error) {
		header := c.find(r.precompiledKey())
		if header != nil && precompiledIsReady(header) {
			r.steps[0].faster = slices.Concat(r.Faster, []string{"-I", header.files()})
		}
		return header, nil
	}
}

// wantsPrecompiled is false where the user's search paths could put other headers in place of the system's.
func (r *recipe) wantsPrecompiled() bool {
	return len(r.sources) == 1 && len(r.steps) == 1 && (r.isolate || inherit(nil, r.Inherit...) == nil) &&
		pattern(startsWithEverything).Match(r.files[0].Data)
}

func (r *recipe) precompiledKey() string {
	return keyOf(everything, r.Build, r.tools.stamps, stampOf("/usr/include"))
}

func precompiledIsReady(header *entry) bool {
	return stampOf(filepath.Join(header.files(), "ready")).Size > 0
}

// precompile starts to precompile the header, unless that is done or under way. The compiler outlives the judge, so it
// is handed files that are already open: it adds nothing to the cache's folders, which can be removed under it.
func (r *recipe) precompile(c cache) {
	if !r.wantsPrecompiled() || cacheLimit() < 2*precompiledSize {
		return
	}
	key := r.precompiledKey()
	if header := c.find(key); header != nil {
		defer header.close()
		if precompiledIsReady(header) || isBeingWritten(filepath.Join(header.files(), "ready")) {
			return
		}
	}
	header, err := c.create(key)
	if err != nil {
		return
	}
	defer header.close()
	// The plain header beside the precompiled one serves a second #include, and a compiler that rejects the first.
	if writeFiles(header.files(), File{everything, []byte("#include_next <" + everything + ">\n")}, File{Name: everything + ".gch"}, File{Name: "ready"}) != nil {
		return
	}
	// The flags that decide whether it fits a build are those that come before the first placeholder.
	args := r.Build[0][:max(1, slices.IndexFunc(r.Build[0], func(arg string) bool { return strings.Contains(arg, "{") }))]
	var handed []*os.File
	for _, name := range []string{filepath.Join(header.files(), everything+".gch"), filepath.Join(header.files(), "ready"), header.lock.Path()} {
		file, err := os.OpenFile(name, os.O_RDWR, 0)
		if err != nil {
			return
		}
		defer file.Close()
		handed = append(handed, file)
	}
	if startPrecompiler(r.command(args, "", 0), r.tools.environment(true), handed) == nil && header.publish(manifest{}) == nil {
		c.grow(precompiledSize)
	}
}
