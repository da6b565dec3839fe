package files

import (
	"io/fs"
	"os"
	"slices"
)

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
	return x.lookUp(info)
}

func (x index) lookUp(info fs.FileInfo) (Source, bool) {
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
