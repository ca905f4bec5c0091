package lang

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	defaultCacheMB = 1024
	// growthUnit is also the least that an entry counts for, which bounds their number.
	growthUnit = 128 << 10
)

func cacheLimit() int64 {
	mb, err := strconv.ParseInt(os.Getenv("JUDGE_CACHE_MB"), 10, 32)
	if err != nil || mb < 1 {
		mb = defaultCacheMB
	}
	return mb << 20
}

// grow notes that the cache has gained some bytes, and evicts each time it has gained an eighth of its limit, so that
// a build seldom pays for measuring it. The gain is kept as a file with a byte for each unit: appending needs no lock.
func (c cache) grow(bytes int64) {
	growth, err := os.OpenFile(filepath.Join(c.dir, "growth"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer growth.Close()
	_, _ = growth.Write(make([]byte, bytes/growthUnit+1))
	limit := cacheLimit()
	if info, err := growth.Stat(); err == nil && info.Size()*growthUnit >= limit/8 {
		_ = os.Truncate(growth.Name(), 0)
		_, _ = c.evictDownTo(limit - limit/8)
	}
}

// Cleaned says what Clean did.
type Cleaned struct {
	Dir   string
	Bytes int64 // freed
	InUse int   // entries that were left, as a judge is using them
}

// Clean empties the build cache.
func Clean() (Cleaned, error) {
	c, err := openCache()
	if err != nil {
		return Cleaned{}, err
	}
	cleaned, err := c.evictDownTo(0)
	if err == nil && cleaned.InUse == 0 {
		// Each of these stays if another judge has just begun to use it.
		for _, name := range []string{"growth", "entries", "index", "."} {
			_ = os.Remove(filepath.Join(c.dir, name))
		}
	}
	return cleaned, c.explain(err)
}

// evictDownTo removes what killed builds left, and then the entries used longest ago until the rest fit in size.
func (c cache) evictDownTo(size int64) (Cleaned, error) {
	cleaned := Cleaned{Dir: filepath.Dir(c.dir)}
	listed, err := os.ReadDir(c.entries())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cleaned, err
	}
	type candidate struct {
		*cacheEntry
		size int64
		used time.Time // zero if it was never published
	}
	var candidates []candidate
	var total int64
	for _, item := range listed {
		key, _, _ := strings.Cut(item.Name(), "-")
		e := candidate{cacheEntry: c.entryAt(key, filepath.Join(c.entries(), item.Name()))}
		e.size = sizeOf(e.dir)
		if info, err := os.Stat(e.lock.Path()); err == nil && exists(filepath.Join(e.dir, "manifest")) {
			e.used = info.ModTime()
		}
		total += max(e.size, growthUnit)
		candidates = append(candidates, e)
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return a.used.Compare(b.used) })
	var failures []error
	for _, e := range candidates {
		if total <= size && !e.used.IsZero() {
			break
		}
		switch removed, err := e.evict(); {
		case removed:
			total -= max(e.size, growthUnit)
			cleaned.Bytes += e.size
		case err == nil:
			cleaned.InUse++
		case !errors.Is(err, fs.ErrNotExist):
			failures = append(failures, err)
		}
	}
	return cleaned, errors.Join(failures...)
}

// evict removes an entry unless it is in use.
func (e *cacheEntry) evict() (removed bool, err error) {
	if held, err := e.lock.TryLock(); !held {
		return false, err
	}
	for _, name := range []string{"manifest", "files"} {
		if err := removeAll(filepath.Join(e.dir, name)); err != nil {
			_ = e.lock.Close()
			return false, err
		}
	}
	index := e.cache.indexOf(e.key)
	if name, _ := os.ReadFile(index); string(name) == filepath.Base(e.dir) {
		_ = os.Remove(index)
	}
	// The lock goes while it is held, so that a judge that was waiting for it sees that the entry is gone.
	// Windows cannot remove an open file, so there it goes once it is closed, unless another judge has it open.
	err = os.Remove(e.lock.Path())
	_ = e.lock.Close()
	if err != nil {
		_ = os.Remove(e.lock.Path())
	}
	_ = os.Remove(e.dir)
	return true, nil
}

// sizeOf counts a block at least for each file and folder.
func sizeOf(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, _ error) error {
		if info != nil {
			size += max(info.Size(), 4096)
		}
		return nil
	})
	return size
}
