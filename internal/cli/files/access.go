package files

import (
	"io/fs"
	"os"
)

const (
	groupAccess fs.FileMode = 0o070
	otherAccess fs.FileMode = 0o007
	anyoneReads fs.FileMode = 0o444
	anyoneOpens fs.FileMode = 0o111 // a folder, to reach the files in it
	ownerWrites fs.FileMode = 0o200
)

// An audience is who may read some text, besides its owner. An output has no wider an
// audience than its inputs. The zero value is everyone.
type audience struct {
	denied fs.FileMode // none, one or both of groupAccess and otherAccess
	group  int         // the group that may read, if only otherAccess is denied
}

// audienceOf returns those who may read every one of the sources.
func audienceOf(sources []Source) audience {
	var all audience
	for _, s := range sources {
		all = all.intersect(s.readers())
	}
	return all
}

// readers returns those who may read a file, or reach into a folder. A pipe's mode
// says nothing about its text.
func (s Source) readers() audience {
	needed := anyoneReads
	if s.Info.IsDir() {
		needed = anyoneOpens
	} else if s.isPipe() {
		return audience{}
	}
	own := audience{group: groupOf(s.Info)}
	for _, class := range []fs.FileMode{groupAccess, otherAccess} {
		if s.Info.Mode()&needed&class == 0 {
			own.denied |= class
		}
	}
	return s.folders.intersect(own)
}

func (a audience) intersect(b audience) audience {
	switch {
	case a.denied == 0:
		return b
	case b.denied == 0:
		return a
	case a.group != b.group:
		return audience{denied: groupAccess | otherAccess}
	}
	return audience{denied: a.denied | b.denied, group: a.group}
}

// restrict takes from a file the permissions that reach beyond the audience.
func (a audience) restrict(file *os.File) {
	info, err := file.Stat()
	if err != nil || a.denied == 0 {
		return
	}
	denied := a.denied
	if groupOf(info) != a.group {
		denied = groupAccess | otherAccess
	}
	_ = file.Chmod(info.Mode().Perm() &^ denied) // some file systems have no modes
}

// keepMode gives file the permissions of the one that it will replace, less those
// that are denied.
func keepMode(file *os.File, path string, denied fs.FileMode) {
	if existing, err := os.Stat(path); err == nil {
		_ = file.Chmod(existing.Mode().Perm()&^denied | ownerWrites) // some file systems have no modes
	}
}
