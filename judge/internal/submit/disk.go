package submit

import (
	"math"
	"os"
	"strings"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
)

const (
	noRoom     = 1 << 20   // bytes free, below which nothing can be relied on
	littleRoom = 512 << 20 // a failed build may have given back this much
)

// distrust returns an error for a CE or JE that this machine's full disk may have caused: a compiler that cannot
// write its output fails just as it does on a wrong program.
func distrust(v pipeline.Verdict, buildLog string, cause phrase.Phrase) error {
	if (v == pipeline.CompileError || v == pipeline.JudgeError) && isDiskFull(buildLog+cause.String()) {
		return phrase.Error("queue:disk-full")
	}
	return nil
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
