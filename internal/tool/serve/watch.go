package serve

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A save is often several changes, such as a rename and a new file. It is over
// once the files have been quiet for a moment, or have never been for long.
const (
	quietTime   = 75 * time.Millisecond
	longestSave = 500 * time.Millisecond
)

// pollTime is how often the files are looked at, for drives that send no events.
const pollTime = time.Second

// watcher tells when any of some files is saved. It watches their folders,
// because editors save by putting a new file in the old one's place.
type watcher struct {
	folders *fsnotify.Watcher
	paths   map[string]bool
	files   map[string]os.FileInfo // as they were before they were read; nil for one that was missing
}

func newWatcher() (*watcher, error) {
	folders, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch the pack's files: %w", err)
	}
	return &watcher{folders, make(map[string]bool), make(map[string]os.FileInfo)}, nil
}

func (w *watcher) close() { _ = w.folders.Close() }

// forget stops telling of all the files so far.
func (w *watcher) forget() {
	clear(w.paths)
	clear(w.files)
}

// add watches a file, and what it links to.
func (w *watcher) add(path string) {
	path, _ = filepath.Abs(path)
	w.files[path], _ = os.Stat(path)
	w.addExactly(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		w.addExactly(target)
	}
}

// addExactly watches the nearest folder above a path that exists, and the one
// above that, which tells if the folder itself is replaced.
func (w *watcher) addExactly(path string) {
	for watched := 0; watched < 2 && path != filepath.Dir(path); path = filepath.Dir(path) {
		// One folder by two names is one watch, which reports under only one of them.
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err == nil && w.folders.Add(folder) == nil {
			w.paths[filepath.Join(folder, filepath.Base(path))] = true
			watched++
		}
	}
}

// wait returns true after a save, and false once ctx ends.
func (w *watcher) wait(ctx context.Context) bool {
	var quiet, overdue <-chan time.Time
	poll := time.NewTicker(pollTime)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			if !w.anyChanged() {
				continue
			}
		case event := <-w.folders.Events:
			if !w.paths[filepath.Clean(event.Name)] || isNoise(event) {
				continue
			}
		case <-w.folders.Errors: // events were lost, and any could have been a save
		case <-quiet:
			return true
		case <-overdue:
			return true
		case <-ctx.Done():
			return false
		}
		quiet = time.After(quietTime)
		if overdue == nil {
			overdue = time.After(longestSave)
		}
	}
}

func (w *watcher) anyChanged() bool {
	for path, was := range w.files {
		now, _ := os.Stat(path)
		if (now == nil) != (was == nil) || now != nil && (now.Size() != was.Size() || !now.ModTime().Equal(was.ModTime())) {
			return true
		}
	}
	return false
}

// isNoise reports a change of attributes alone, which indexers and backups make,
// or Windows' news that something was written inside a folder.
func isNoise(event fsnotify.Event) bool {
	info, err := os.Stat(event.Name)
	return event.Op == fsnotify.Chmod || event.Op == fsnotify.Write && err == nil && info.IsDir()
}
