package files

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The code here keeps the walker from taking our own output for input.

// An outputFolder is a folder with a journal, below one that was named.
type outputFolder struct {
	entry
	inputs map[identity]bool // those that it was made from, without their folders' names
}

// filesInOutputDir returns the files that would have been read if the output directory
// were an ordinary part of the input folder that it lies in. Their relative names
// start from that directory.
func (w *walker) filesInOutputDir() ([]Source, error) {
	if w.outputInside == nil {
		return nil, nil
	}
	dir := *w.outputInside
	dir.relative = ""
	inner := walker{include: w.include, skipNotText: true, folders: index{}}
	err := inner.enter(dir)
	if err == nil {
		err = inner.followLinks()
	}
	return inner.sources, err
}

// checkJournal notes what a folder was made from, and whether the last run into it is unfinished.
func (w *walker) checkJournal(folder entry) error {
	j, err := readJournal(folder.Name)
	if errors.Is(err, fs.ErrPermission) {
		return nil // the outputs were shared, and their journal was not
	}
	if err != nil {
		return err
	}
	if j.unfinished {
		w.unfinished = fmt.Errorf("the run that writes the folder %s has not finished, so files may be missing; finish it with --resume, or name the files to read", folder.Name)
	}
	if folder.inFolder == "" {
		return nil
	}
	inputs := map[identity]bool{}
	for _, c := range j.latest {
		input := c.Inputs[0]
		name, _ := strconv.Unquote(input.Name) // the line's checksum has vouched for it
		input.Name = strconv.Quote(path.Base(name))
		inputs[input] = true
	}
	w.outputFolders = append(w.outputFolders, outputFolder{entry: folder, inputs: inputs})
	return nil
}

// noteUnfinished reports whether a file is part of an unfinished output that is included,
// by this name or by the one that it will get.
func (w *walker) noteUnfinished(e entry) bool {
	stem, unfinished := unfinishedOutput(e.Name)
	if !unfinished {
		return false
	}
	finalName := path.Join(path.Dir(e.inFolder), filepath.Base(stem))
	if !w.include.match(e.inFolder) && !w.include.match(finalName) {
		return false
	}
	w.unfinished = unfinishedError(stem)
	return true
}

func unfinishedError(stem string) error {
	return fmt.Errorf("%s is the output of a run that has not finished; finish it with --resume, or remove that file and %s", stem+partialSuffix, stem+checkpointSuffix)
}

// skipOutputFolders drops the folders that hold the parsed form of other sources, since
// their sentences would come twice.
func (w *walker) skipOutputFolders() {
	for _, folder := range w.outputFolders {
		inside := func(s Source) bool { return strings.HasPrefix(s.Name, below(folder.Name, "")) }
		isItsInput := func(s Source) bool { return !inside(s) && folder.inputs[identityOf(path.Base(s.relative), s.Info)] }
		if i := slices.IndexFunc(w.sources, isItsInput); i >= 0 {
			w.skip(folder.entry, ownOutput, "it holds the output of an earlier run over "+w.sources[i].Name)
			w.sources = slices.DeleteFunc(w.sources, inside)
		}
	}
}
