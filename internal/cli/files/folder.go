package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// A walker replaces folders by the files below them. It follows links last, so that
// what can be reached by two names is read once, by its own name.
type walker struct {
	include     patterns
	outputDir   fs.FileInfo               // nil unless it exists
	decode      func(io.Reader) io.Reader // see Request.Decode
	skipNotText bool                      // see Request.SkipNotText

	sources       []Source
	skipped       []Skip
	folders       index   // every one that was entered
	links         []entry // those that are yet to be followed
	outputInside  *entry  // the output directory, if it lies in an input folder
	outputFolders []outputFolder
	unfinished    error // a sign of output that some run has not finished
}

// An entry is a file or folder that the walker has come to.
type entry struct {
	Source
	inFolder string        // its path from the folder that was named, with slashes
	above    []fs.FileInfo // the folders on that path
}

// walk keeps a folder's own name in its files' relative names, unless it is the
// only input.
func (w *walker) walk(named []Source) error {
	for i, s := range named {
		s.argument = i
		if !s.Info.IsDir() {
			// A partial file alone is named on purpose; a wildcard brings its checkpoint too.
			if stem, unfinished := unfinishedOutput(s.Name); unfinished && s.Name == stem+checkpointSuffix {
				w.unfinished = unfinishedError(stem)
			}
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
		if isLink(absolute) {
			w.links = append(w.links, entry{Source: s})
		} else if err := w.enter(entry{Source: s}); err != nil {
			return err
		}
	}
	if err := w.followLinks(); err != nil {
		return err
	}
	w.skipOutputFolders()
	slices.SortStableFunc(w.sources, compareSources)
	nameDocuments(w.sources)
	return nil
}

// enter reads a folder and all below it, but for the links.
func (w *walker) enter(folder entry) error {
	if slices.ContainsFunc(folder.above, func(info fs.FileInfo) bool { return os.SameFile(info, folder.Info) }) {
		return fmt.Errorf("%s is a link to a folder that holds it", folder.Name)
	}
	if first, seen := w.folders.lookUp(folder.Info); seen {
		w.skip(folder, duplicate, "it is read as "+first.Name)
		return nil
	}
	w.folders.add(folder.Source)
	children, err := os.ReadDir(folder.Name)
	if err != nil {
		return err
	}
	if len(children) == 0 && folder.inFolder == "" {
		return fmt.Errorf("the folder %s has no files", folder.Name)
	}
	above := append(slices.Clip(folder.above), folder.Info)
	for _, child := range children {
		name := child.Name()
		e := entry{inFolder: path.Join(folder.inFolder, name), above: above}
		e.Source = Source{
			Name: below(folder.Name, name), relative: path.Join(folder.relative, name),
			argument: folder.argument, folders: folder.readers(),
		}
		switch {
		case name == journalName:
			err = w.checkJournal(folder)
		case isWorkingFile(name):
		case isHidden(name) && !w.include.namesHidden(name):
			w.skip(e, hiddenName, "its name starts with a dot; to read it, name it or give --include a pattern that starts with one")
		case child.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, e)
		default:
			err = w.visit(e, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// followLinks visits the links, and those in the folders that they lead to. The links
// to files come last, when every file that is read by its own name is known.
func (w *walker) followLinks() error {
	var toFiles []entry
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		if info, err := os.Stat(link.Name); err != nil || !info.IsDir() {
			toFiles = append(toFiles, link)
		} else if err := w.visit(link, nil); err != nil {
			return err
		}
	}
	// Two links to one file elsewhere are two documents. That is how git-annex and
	// the caches of data sets store equal files.
	read := indexOf(w.sources)
	for _, link := range toFiles {
		if err := w.visit(link, read); err != nil {
			return err
		}
	}
	return nil
}

// visit enters a folder, or takes or skips a file. It skips one that is in read.
func (w *walker) visit(e entry, read index) (err error) {
	e.Info, err = os.Stat(e.Name)
	isFolder := err == nil && e.Info.IsDir()
	switch {
	case isFolder && e.inFolder != "" && os.SameFile(e.Info, w.outputDir):
		w.outputInside = &e
	case isFolder:
		return w.enter(e)
	case w.noteUnfinished(e):
	case !w.include.match(e.inFolder):
		w.skip(e, notIncluded, "no --include matches it")
	case errors.Is(err, fs.ErrNotExist) && isLink(e.Name):
		return w.rejectNotText(e, errors.New("this is a link that leads nowhere"))
	case err != nil:
		return err
	case !e.Info.Mode().IsRegular():
		return w.rejectNotText(e, errors.New("this is neither a file nor a folder"))
	default:
		return w.take(e, read)
	}
	return nil
}

// take makes a regular file a source, unless it is in read or is not text.
func (w *walker) take(e entry, read index) error {
	if first, seen := read.lookUp(e.Info); seen {
		w.skip(e, duplicate, "it is read as "+first.Name)
		return nil
	}
	// Any other fault is left for the run to report, after the text before it.
	if err := e.readStart(w.decode); errors.Is(err, compression.ErrNotText) {
		return w.rejectNotText(e, err)
	}
	w.sources = append(w.sources, e.Source)
	return nil
}

func (w *walker) rejectNotText(e entry, cause error) error {
	if !w.skipNotText {
		return fmt.Errorf("%s: %w; --on-error pass skips such files, and --include chooses files by name", e.Name, cause)
	}
	w.skip(e, notText, cause.Error())
	return nil
}

func (w *walker) skip(e entry, reason Reason, detail string) {
	w.skipped = append(w.skipped, Skip{Name: e.Name, Reason: reason, detail: detail})
}

// compareSources orders sources as they were named, and those of one folder by the
// names on their paths.
func compareSources(a, b Source) int {
	if a.argument != b.argument {
		return a.argument - b.argument
	}
	return slices.Compare(strings.Split(a.relative, "/"), strings.Split(b.relative, "/"))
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
