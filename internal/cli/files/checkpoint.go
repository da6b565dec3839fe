package files

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A checkpoint says how much of an output is safe on the disk, and what made it.
type checkpoint struct {
	Settings   map[string]string `json:"settings"`
	Tolerances map[string]int    `json:"tolerances"`
	Inputs     []identity        `json:"inputs"`
	// Finished has a checksum for each input that has been read to its end. For the
	// input that is being read, the checksum is in Position.
	Finished []checksum      `json:"finished"`
	Position stream.Position `json:"position"`
	Size     int64           `json:"size"`
	Checksum checksum        `json:"checksum"` // of the first Size bytes
	Totals   progress.Totals `json:"totals"`

	settings func() map[string]string // gives this run's Settings, which are slow to work out
}

// An identity tells one input from another. It leaves out the directory, so that a
// job can be resumed from another working directory.
type identity struct {
	Name     string `json:"name"` // quoted, since JSON cannot hold every name
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

func identityOf(name string, info fs.FileInfo) identity {
	return identity{Name: strconv.Quote(name), Size: info.Size(), Modified: info.ModTime().UnixNano()}
}

func (r *Run) newCheckpoint(sources []Source) *checkpoint {
	c := &checkpoint{settings: r.Settings, Tolerances: r.Tolerances}
	for _, s := range sources {
		c.Inputs = append(c.Inputs, identityOf(s.document, s.Info))
	}
	return c
}

// A sealed checkpoint is one line of JSON that starts with a checksum of the rest.
const (
	sealPrefix = `{"conllu-parse":"`
	sealLength = len(sealPrefix + `01234567",`)
)

func seal(rest []byte) []byte {
	return fmt.Appendf(nil, `%s%08x",%s`, sealPrefix, crc32.Checksum(rest, castagnoli), rest)
}

func (c *checkpoint) sealed() []byte {
	if c.settings != nil {
		c.Settings = c.settings()
	}
	data, _ := json.Marshal(c) // strings and whole numbers cannot fail
	afterBrace := data[1:]
	return seal(append(afterBrace, '\n'))
}

// unseal returns nil for a line that is damaged.
func unseal(line []byte) *checkpoint {
	if len(line) < sealLength || !bytes.Equal(line, seal(line[sealLength:])) {
		return nil
	}
	c := new(checkpoint)
	if json.Unmarshal(line, c) != nil || len(c.Finished) > len(c.Inputs) {
		return nil
	}
	return c
}

// differsFrom explains why this run cannot continue the one that left the earlier
// checkpoint. It returns nil if it can.
func (c *checkpoint) differsFrom(ctx context.Context, earlier *checkpoint, sources []Source) error {
	c.Settings = c.settings()
	for _, name := range slices.Sorted(maps.Keys(c.Settings)) {
		if was := earlier.Settings[name]; was != c.Settings[name] {
			return fmt.Errorf("%s has changed from %s to %s", name, was, c.Settings[name])
		}
	}
	// A run that stopped at a bad sentence may go on with more tolerance.
	for _, name := range slices.Sorted(maps.Keys(c.Tolerances)) {
		switch was, now := earlier.Tolerances[name], c.Tolerances[name]; {
		case now < was:
			return fmt.Errorf("%s has changed, and is stricter than it was", name)
		case now > was && earlier.Totals.Passed > 0:
			return fmt.Errorf("%s has changed, and sentences have been passed on already", name)
		}
	}
	if len(c.Inputs) != len(earlier.Inputs) {
		return fmt.Errorf("the number of input files has changed from %d to %d", len(earlier.Inputs), len(c.Inputs))
	}
	for i, now := range c.Inputs {
		switch was := earlier.Inputs[i]; {
		case now.Name != was.Name:
			return fmt.Errorf("input %d has changed from %s to %s", i+1, was.Name, now.Name)
		case now != was:
			return fmt.Errorf("the input %s has changed in size or modification time", now.Name)
		}
	}
	for i, was := range earlier.Finished {
		now, err := checksumOf(ctx, sources[i].Name, sources[i].Info.Size())
		if err != nil {
			return err
		}
		if now != was {
			return fmt.Errorf("%s: %w", sources[i].Name, stream.ErrInputChanged)
		}
	}
	return nil
}

// load takes over the progress of an earlier run into out, if there was one.
func (c *checkpoint) load(ctx context.Context, out *output, sources []Source) error {
	data, err := os.ReadFile(checkpointOf(out.path))
	if err != nil || len(data) == 0 || out.size == 0 {
		return err
	}
	earlier := unseal(data)
	if earlier == nil || earlier.Position.Input != len(earlier.Finished) {
		return fmt.Errorf("%s is damaged", checkpointOf(out.path))
	}
	if err := c.differsFrom(ctx, earlier, sources); err != nil {
		return err
	}
	partial := partialOf(out.path)
	if out.size < earlier.Size {
		return fmt.Errorf("%s is shorter than it was", partial)
	}
	sum, err := checksumOf(ctx, partial, earlier.Size)
	if err != nil {
		return err
	}
	if sum != earlier.Checksum {
		return fmt.Errorf("%s is damaged: it is not what was written", partial)
	}
	earlier.Tolerances = c.Tolerances
	*c = *earlier
	return nil
}

func cannotResume(ctx context.Context, path string, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("cannot resume %s: %w; run without --resume to start again", path, cause)
}
