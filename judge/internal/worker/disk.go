package worker

import (
	"math"
	"os"
	"strings"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/pipeline"
)

const (
	noRoom     = 1 << 20   // bytes free, below which nothing can be relied on
	littleRoom = 512 << 20 // a failed build may have given back this much
)

// causedByFullDisk reports whether this machine's disk may be why a result is a CE or JE: a compiler that cannot write
// its output fails just as it does on a wrong program.
func causedByFullDisk(r pipeline.Result) bool {
	suspect := r.Verdict == pipeline.CompileError || r.Verdict == pipeline.JudgeError
	return suspect && isDiskFull(r.BuildLog+r.Cause.String())
}

// isDiskFull decides by the disk itself, as an answer can put any words in a complaint.
func isDiskFull(complaint string) bool {
	room := freeSpace()
	return room < noRoom || room < littleRoom &&
		(strings.Contains(strings.ToLower(complaint), "no space left") || strings.Contains(complaint, ":disk-full"))
}

// freeSpace is the least that is free where judging writes.
func freeSpace() uint64 {
	cache, _ := home.Cache() // "" has no free space to read, and is skipped
	room := uint64(math.MaxUint64)
	for _, dir := range []string{cache, os.TempDir()} {
		if free, err := freeIn(dir); err == nil {
			room = min(room, free)
		}
	}
	return room
}
