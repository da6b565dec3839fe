package filter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/cli/output"
	"github.com/conllu-parse/conllu-parse/stream"
)

// resumeSuffix ends the name of the file that holds an output's checkpoint.
const resumeSuffix = ".resume"

// A checkpoint says how much of an output is safe on the disk, and what made it.
type checkpoint struct {
	Settings   map[string]string `json:"settings"`
	Tolerances map[string]int    `json:"tolerances"`
	Inputs     []identity        `json:"inputs"`
	Position   stream.Position   `json:"position"`
	Size       int64             `json:"size"`
	Totals     Totals            `json:"totals"`
}

// An identity leaves out the directory, so that a job can be resumed from
// another one. The text already parsed is compared too, by stream.Position.
type identity struct {
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

func (j *Job) newCheckpoint(sources []Source) *checkpoint {
	c := &checkpoint{Settings: j.Settings, Tolerances: j.Tolerances}
	for _, s := range sources {
		c.Inputs = append(c.Inputs, identity{fmt.Sprintf("%q", filepath.Base(s.Name)), s.Info.Size(), s.Info.ModTime().UnixNano()})
	}
	return c
}

// differsFrom explains why the run that left earlier is not this one.
func (c *checkpoint) differsFrom(earlier *checkpoint) error {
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
	return nil
}

// load takes over the progress of an earlier run into out, if there was one.
func (c *checkpoint) load(out *output.File) error {
	data, err := os.ReadFile(out.Path() + resumeSuffix)
	if errors.Is(err, fs.ErrNotExist) || out.Size() == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	var earlier checkpoint
	if err := json.Unmarshal(data, &earlier); err != nil || earlier.Size < 0 ||
		earlier.Position.Input < 0 || earlier.Position.Input >= len(earlier.Inputs) {
		return fmt.Errorf("%s is damaged", out.Path()+resumeSuffix)
	}
	if err := c.differsFrom(&earlier); err != nil {
		return err
	}
	if out.Size() < earlier.Size {
		return fmt.Errorf("%s is shorter than it was", out.Path()+output.PartialSuffix)
	}
	c.Position, c.Size, c.Totals = earlier.Position, earlier.Size, earlier.Totals
	return nil
}

// save syncs the output first, so that a checkpoint never claims more than a
// power cut leaves.
func (c *checkpoint) save(out *output.File) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if err := out.Sync(); err != nil {
		return err
	}
	return output.WriteFile(out.Path()+resumeSuffix, data)
}

func removeCheckpoint(out *output.File) error {
	if out.Direct() {
		return nil
	}
	for _, suffix := range []string{resumeSuffix, resumeSuffix + output.PartialSuffix} {
		if err := os.Remove(out.Path() + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func cannotResume(path string, cause error) error {
	return fmt.Errorf("cannot resume %s: %w; run without --resume to start again", path, cause)
}
