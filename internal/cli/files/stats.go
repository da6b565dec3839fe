package files

import (
	"os"
	"path/filepath"
	"slices"
)

// How a summary starts, as the command writes it.
const (
	completeStats   = "{\n  \"complete\": true"
	incompleteStats = "{\n  \"complete\": false\n}\n"
)

// RetractStats makes an earlier run's summary stop saying that it is complete.
// It comes before anything that can fail, and so touches no other kind of file.
func (r *Request) RetractStats() error {
	if r.Stats == "" || isDirect(r.Stats) || !startsWith(r.Stats, completeStats) ||
		slices.ContainsFunc(r.Inputs, func(input string) bool { return sameFile(input, r.Stats) }) {
		return nil
	}
	return WriteFile(r.Stats, []byte(incompleteStats))
}

func (r *Request) statsConflict() error {
	return Conflict("--stats " + r.Stats + " is where the parsed text goes")
}

func (r *Request) checkStats(written []string) error {
	stats := resolve(r.Stats)
	if r.ToStdout() && isStdout(r.Stats) || slices.ContainsFunc(written, func(path string) bool { return sameName(resolve(path), stats) }) {
		return r.statsConflict()
	}
	if _, err := os.Stat(filepath.Dir(r.Stats)); err != nil && filepath.Dir(r.Stats) != filepath.Clean(r.OutputDir) {
		return err
	}
	return nil
}

// WriteStats replaces the summary.
func (r *Run) WriteStats(summary []byte) error {
	// Any file system may ignore case, which shows only now that the output exists.
	if !isDirect(r.Stats) && sameFile(r.Stats, r.Output) {
		return r.statsConflict()
	}
	return WriteFile(r.Stats, summary)
}
