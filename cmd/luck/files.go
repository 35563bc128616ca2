package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/luck-engine/luck/internal/diag"
)

// writeFile creates a file, or replaces it in one step, so that a crash or a
// full disk leaves the old one whole. It keeps the file's mode, and follows a
// link to it.
func writeFile(name string, data []byte) error {
	defer delayInterrupt()()
	info, err := os.Stat(name)
	switch {
	case err != nil:
		err = createFile(name, data)
	case info.Mode()&0o200 == 0: // renaming over it would work, but version control may have locked it
		return diag.Errorf(diag.Span{}, "%s is read-only", diag.Printable(name)).Hintf("Make it writable, or check it out for editing.")
	default:
		err = atomicwriter.WriteFile(linkTarget(name), data, info.Mode().Perm())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

func linkTarget(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

// createFile writes a file that is not there yet, with the mode that the umask allows.
func createFile(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}

// lockFile waits until no other command has locked a file. The lock is on a
// neighbour, since the file itself is replaced when it is written.
func lockFile(name string) (unlock func(), err error) {
	folder, base := filepath.Split(linkTarget(name))
	neighbour := filepath.Join(folder, "."+base+".lock")
	for {
		lock, err := lockedfile.Edit(neighbour)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", name, err)
		}
		held, err := lock.Stat()
		if err != nil {
			return nil, errors.Join(err, lock.Close())
		}
		// The last holder removes the neighbour, and a lock on what is gone keeps no one out.
		if current, err := os.Stat(neighbour); err == nil && os.SameFile(held, current) {
			return func() {
				_ = os.Remove(neighbour) // Windows refuses, and the file does no harm
				_ = lock.Close()
			}, nil
		}
		_ = lock.Close()
	}
}
