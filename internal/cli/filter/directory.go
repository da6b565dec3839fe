package filter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/cli/output"
)

// journalName is a file in the output directory with a line for each finished
// output: its last checkpoint.
const journalName = ".conllu-parse-journal"

// PathIn returns the output in dir for a source.
func PathIn(dir string, source Source) string { return filepath.Join(dir, filepath.Base(source.Name)) }

// CheckNames reports sources whose outputs in one directory would collide. It
// ignores case, as the usual file systems of macOS and Windows do.
func CheckNames(sources []Source) error {
	claimed := map[string]string{}
	for _, s := range sources {
		for _, suffix := range []string{"", output.PartialSuffix, resumeSuffix} {
			name := strings.ToLower(filepath.Base(s.Name)) + suffix
			if other, ok := claimed[name]; ok {
				return fmt.Errorf("the outputs of %s and %s would have the same name", other, s.Name)
			}
			claimed[name] = s.Name
		}
	}
	return nil
}

// ToDirectory parses each source into a file of the same name in dir.
func (j *Job) ToDirectory(ctx context.Context, dir string, sources []Source) (err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	journal, err := os.OpenFile(filepath.Join(dir, journalName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	if j.Resume {
		sources, err = j.unfinished(journal, dir, sources)
	} else {
		err = j.forget(journal, sources)
	}
	if err != nil {
		return err
	}
	finished := func(c *checkpoint) error { return record(journal, c) }
	for i, source := range sources {
		if err := j.toFile(ctx, PathIn(dir, source), sources[i:i+1], finished); err != nil {
			return err
		}
	}
	return nil
}

func record(journal *os.File, checkpoints ...*checkpoint) error {
	// A newline comes first, to end any line that a crash cut short.
	lines := bytes.NewBufferString("\n")
	for _, c := range checkpoints {
		if err := json.NewEncoder(lines).Encode(c); err != nil {
			return err
		}
	}
	if _, err := lines.WriteTo(journal); err != nil {
		return err
	}
	return journal.Sync()
}

// forget marks the sources as not done, with a size that no output has.
func (j *Job) forget(journal *os.File, sources []Source) error {
	marks := make([]*checkpoint, len(sources))
	for i := range sources {
		marks[i] = &checkpoint{Inputs: j.newCheckpoint(sources[i : i+1]).Inputs, Size: -1}
	}
	return record(journal, marks...)
}

// unfinished counts the sources that an earlier run finished and returns the rest.
func (j *Job) unfinished(journal io.Reader, dir string, sources []Source) ([]Source, error) {
	lines, err := io.ReadAll(journal)
	if err != nil {
		return nil, err
	}
	finished := map[string]*checkpoint{}
	for line := range bytes.Lines(lines) {
		if c := new(checkpoint); json.Unmarshal(line, c) == nil && len(c.Inputs) == 1 {
			finished[c.Inputs[0].Name] = c
		}
	}
	var rest []Source
	for i, source := range sources {
		path, now := PathIn(dir, source), j.newCheckpoint(sources[i:i+1])
		earlier := finished[now.Inputs[0].Name]
		// While a partial file exists, the one with the final name is older.
		_, partialErr := os.Stat(output.Resolve(path) + output.PartialSuffix)
		if info, err := os.Stat(path); err != nil || partialErr == nil || earlier == nil || info.Size() != earlier.Size {
			rest = append(rest, source)
			continue
		}
		if err := now.differsFrom(earlier); err != nil {
			return nil, cannotResume(path, err)
		}
		j.count(earlier.Totals)
		j.Progress.Advance(source.Info.Size())
	}
	j.Progress.Rebase()
	return rest, nil
}
