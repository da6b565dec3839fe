package files

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// A Request names the files of a run. Any name may be empty.
type Request struct {
	Inputs            []string // files and folders
	Models            []string // files that are read too
	Words             string   // as is this one
	Output, OutputDir string
	Stats             string
	Resume            bool
	Overwrite         bool     // replace files in OutputDir that are not as a run wrote them
	Include           []string // if there are any, a file in a folder must match one of these globs
	// Decode, if set, is how the run will turn an input's bytes into text. With it, a
	// file in a folder that is not text is found before anything is parsed.
	Decode func(io.Reader) io.Reader
	// SkipNotText skips such a file, a broken link or a socket, which are otherwise errors.
	SkipNotText bool
	// Rename, if set, gives an input's name, less its compression, in OutputDir.
	Rename func(string) string
}

// A Conflict is a request that would lose data, or makes no sense.
type Conflict string

func (c Conflict) Error() string { return string(c) }

func conflict(format string, names ...any) error { return Conflict(fmt.Sprintf(format, names...)) }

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
	w, err := r.findSources()
	if err != nil {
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
	if i := slices.IndexFunc(written, isTooLong); i >= 0 {
		return nil, conflict("the name of the output %s is longer than a file's can be", written[i])
	}
	inputs := indexOf(w.sources)
	for _, path := range append([]string{r.Words}, r.Models...) {
		if info, err := os.Stat(path); err == nil {
			inputs.add(Source{Name: path, Info: info})
		}
	}
	if err := inputs.refuse(written...); err != nil {
		return nil, err
	}
	if err := r.refuseInside(w.folders, w.sources); err != nil {
		return nil, err
	}
	unread, err := w.filesInOutputDir()
	return &Run{Request: r, Sources: w.sources, Skipped: w.skipped, unread: unread}, err
}

// findSources returns a walker that has been through the inputs.
func (r *Request) findSources() (*walker, error) {
	include, err := newPatterns(r.Include)
	if err != nil {
		return nil, err
	}
	named, err := find(r.Inputs)
	if err != nil {
		return nil, err
	}
	w := &walker{include: include, decode: r.Decode, skipNotText: r.SkipNotText, folders: index{}}
	w.outputDir, _ = os.Stat(r.OutputDir) // it need not exist
	if err := w.walk(named); err != nil {
		return nil, err
	}
	switch {
	case len(include) > 0 && len(w.folders) == 0:
		return nil, conflict("--include chooses among the files of a folder, and no input is one")
	case w.unfinished != nil:
		return nil, w.unfinished
	case len(w.sources) > 0:
		return w, nil
	case len(w.skipped) > 0:
		first := w.skipped[0]
		return nil, fmt.Errorf("there are no files to read: %d skipped, the first being %s: %s", len(w.skipped), first.Name, first.detail)
	}
	return nil, fmt.Errorf("the folder %s has no files", named[0].Name)
}

// written returns every file that the parsed text makes or removes.
func (r *Request) written(sources []Source) (paths []string, err error) {
	add := func(path string) {
		paths = append(paths, path, partialOf(resolve(path)), checkpointOf(resolve(path)))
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
		output := r.nameOf(s)
		for _, name := range []string{output, partialOf(output), checkpointOf(output)} {
			name := folded(name)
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
