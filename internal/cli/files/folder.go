package files

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A walker replaces folders by the files below them.
type walker struct {
	skip    fs.FileInfo // the output directory, if it exists
	sources []Source
	folders []Source // every one that was entered
}

// walk keeps a folder's own name in its files' relative names, unless it is the
// only input.
func (w *walker) walk(named []Source) error {
	for _, s := range named {
		if !s.Info.IsDir() {
			w.sources = append(w.sources, s)
			continue
		}
		absolute, err := filepath.Abs(s.Name)
		if err != nil {
			return err
		}
		s.relative = strings.Trim(filepath.Base(absolute), `/\`)
		if len(named) == 1 {
			s.relative = ""
		}
		before := len(w.sources)
		if err := w.enter(s, nil); err != nil {
			return err
		}
		if len(w.sources) == before {
			return fmt.Errorf("the folder %s has no files", s.Name)
		}
	}
	nameDocuments(w.sources)
	return nil
}

func (w *walker) enter(folder Source, above []fs.FileInfo) error {
	if slices.ContainsFunc(above, func(info fs.FileInfo) bool { return os.SameFile(info, folder.Info) }) {
		return fmt.Errorf("%s is a link to a folder that holds it", folder.Name)
	}
	w.folders = append(w.folders, folder)
	entries, err := os.ReadDir(folder.Name)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		s := Source{Name: below(folder.Name, entry.Name()), relative: path.Join(folder.relative, entry.Name())}
		s.Info, err = os.Stat(s.Name)
		if err != nil {
			return err
		}
		switch {
		case s.Info.Mode().IsRegular():
			w.sources = append(w.sources, s)
		case !s.Info.IsDir():
			err = fmt.Errorf("%s is neither a file nor a folder", s.Name)
		case !os.SameFile(s.Info, w.skip):
			err = w.enter(s, append(above, folder.Info))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// below is filepath.Join without tidying ".." away, which is wrong after a link.
func below(dir, name string) string {
	if os.IsPathSeparator(dir[len(dir)-1]) {
		return dir + name
	}
	return dir + string(filepath.Separator) + name
}

// nameDocuments gives each source a name of its own: the relative one, which is
// the same from any working directory, or failing that its path and a number.
func nameDocuments(sources []Source) {
	sharing, taken := map[string]int{}, map[string]int{}
	for _, s := range sources {
		sharing[s.relative]++
	}
	for i, s := range sources {
		name := s.relative
		if sharing[name] > 1 && !s.Stdin {
			name = filepath.ToSlash(s.Name)
		}
		taken[name]++
		for taken[name] > 1 {
			name = fmt.Sprintf("%s~%d", name, taken[name])
			taken[name]++
		}
		sources[i].document = name
	}
}
