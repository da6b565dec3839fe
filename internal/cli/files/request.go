package files

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// A Request names the files of a run. Any name may be empty.
type Request struct {
	Inputs            []string // files and folders
	Model             string   // a file that is read too
	Output, OutputDir string
	Stats             string
	Resume            bool
	// Rename, if set, gives an input's name, less its compression, in OutputDir.
	Rename func(string) string
}

// A Conflict is a request that would lose data, or makes no sense.
type Conflict string

func (c Conflict) Error() string { return string(c) }

func conflict(format string, a, b string) error { return Conflict(fmt.Sprintf(format, a, b)) }

// ToStdout reports whether the parsed text goes to standard output.
func (r *Request) ToStdout() bool {
	return r.OutputDir == "" && (r.Output == "" || isStdout(r.Output))
}

func (r *Request) pathOf(s Source) string {
	return below(r.OutputDir, filepath.FromSlash(r.nameOf(s)))
}

func (r *Request) nameOf(s Source) string {
	if r.Rename == nil {
		return s.relative
	}
	plain, extension := compression.SplitName(s.relative)
	return r.Rename(plain) + extension
}

// Check finds the inputs, and makes sure that nothing written will harm them or
// another output.
func (r Request) Check() (*Run, error) {
	named, err := find(r.Inputs)
	if err != nil {
		return nil, err
	}
	var w walker
	w.skip, _ = os.Stat(r.OutputDir) // it need not exist
	if err := w.walk(named); err != nil {
		return nil, err
	}
	stdout, _ := os.Stdout.Stat() // a closed one fails at the first write
	toStdout := r.ToStdout()
	for _, s := range w.sources {
		switch {
		case !s.rereadable() && (r.Resume || r.OutputDir != ""):
			return nil, Conflict("--resume and --output-dir need their input as named files, and " + s.Name + " is not one")
		case toStdout && s.Info.Mode().IsRegular() && os.SameFile(stdout, s.Info):
			return nil, Conflict("standard output is the input " + s.Name)
		}
	}
	written, err := r.written(w.sources)
	if err != nil {
		return nil, err
	}
	if r.Stats != "" {
		if err := r.checkStats(written); err != nil {
			return nil, err
		}
		written = append(written, r.Stats)
	}
	inputs := indexOf(w.sources)
	if info, err := os.Stat(r.Model); err == nil {
		inputs.add(Source{Name: r.Model, Info: info})
	}
	if err := inputs.refuse(written...); err != nil {
		return nil, err
	}
	return &Run{Request: r, Sources: w.sources}, r.refuseInside(indexOf(w.folders), w.sources)
}

// written returns every file that the parsed text makes or removes.
func (r *Request) written(sources []Source) (paths []string, err error) {
	add := func(path string) {
		paths = append(paths, path, resolve(path)+partialSuffix, resolve(path)+checkpointSuffix)
	}
	switch {
	case r.OutputDir != "":
		paths = append(paths, below(r.OutputDir, journalName))
		for _, s := range sources {
			add(r.pathOf(s))
		}
		return paths, r.checkNames(sources)
	case !r.ToStdout():
		add(r.Output)
	}
	return paths, nil
}

// checkNames reports sources whose outputs would collide, on any system.
func (r *Request) checkNames(sources []Source) error {
	claimed := map[string]string{journalName: "the journal"}
	const collision = "the outputs of %s and %s would have the same name"
	for _, s := range sources {
		for _, suffix := range []string{"", partialSuffix, checkpointSuffix} {
			name := folded(r.nameOf(s)) + suffix
			if other, ok := claimed[name]; ok {
				return conflict(collision, other, s.Name)
			}
			claimed[name] = s.Name
		}
	}
	for _, s := range sources {
		for dir := path.Dir(folded(s.relative)); dir != "."; dir = path.Dir(dir) {
			if other, ok := claimed[dir]; ok {
				return conflict(collision, other, filepath.Dir(s.Name))
			}
		}
	}
	return nil
}

// refuseInside keeps what is written out of the folders that are read, where the
// next run would take it for input. The output directory itself is never read.
func (r *Request) refuseInside(folders index, sources []Source) error {
	if len(folders) == 0 {
		return nil
	}
	paths := []string{r.Output, r.Stats}
	if r.OutputDir != "" {
		for _, s := range sources {
			paths = append(paths, r.pathOf(s))
		}
	}
	for _, path := range paths {
		if path == "" || isDirect(path) {
			continue
		}
		if folder, found := folders.find(folderOf(resolve(path))); found {
			return conflict("%s would be written into the input folder %s", path, folder.Name)
		}
	}
	return nil
}

// An index finds a source by any name of its file. Its keys come from fileKey.
type index map[uint64][]Source

func indexOf(sources []Source) index {
	x := index{}
	for _, s := range sources {
		x.add(s)
	}
	return x
}

func (x index) add(s Source) {
	if s.Info.Mode().IsRegular() || s.Info.IsDir() {
		x[fileKey(s.Info)] = append(x[fileKey(s.Info)], s)
	}
}

func (x index) find(path string) (Source, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return Source{}, false
	}
	candidates := x[fileKey(info)]
	if i := slices.IndexFunc(candidates, func(s Source) bool { return os.SameFile(s.Info, info) }); i >= 0 {
		return candidates[i], true
	}
	return Source{}, false
}

func (x index) refuse(paths ...string) error {
	for _, path := range paths {
		if input, found := x.find(path); found {
			return conflict("writing %s would overwrite the input %s", path, input.Name)
		}
	}
	return nil
}

// RefuseOverwriting returns a Conflict if path is one of the inputs.
func RefuseOverwriting(path string, inputs []Source) error { return indexOf(inputs).refuse(path) }
