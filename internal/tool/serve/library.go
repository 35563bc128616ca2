package serve

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/lint"
	"github.com/luck-engine/luck/internal/tool/serve/view"
)

const (
	mostPinned = 8 // versions of the pack that are kept for comparing
	// lintDelay lets the page have the cores first.
	lintDelay = 200 * time.Millisecond
)

// status is what every page is told whenever the pack changes.
type status struct {
	Name     string         `json:"name"`
	Version  string         `json:"version"` // the last that loaded
	Outline  *view.Outline  `json:"outline"`
	Mistakes []view.Problem `json:"mistakes,omitempty"` // in the files as they are now
	Findings *view.Findings `json:"findings,omitempty"` // once lint is done
}

type version struct {
	id   string
	pack *actor.Pack
}

// library holds the last version of the pack that loaded, and a few that pages have pinned.
type library struct {
	Config
	watcher *watcher

	mu       sync.Mutex
	latest   version
	previous version   // which a page may pin just as the next is saved
	pinned   []version // the longest unused first
	status   status
	changed  chan struct{} // is closed when status is replaced
}

func openLibrary(config Config) (*library, error) {
	w, err := newWatcher()
	if err != nil {
		return nil, err
	}
	l := &library{Config: config, watcher: w, status: status{Name: config.Name}, changed: make(chan struct{})}
	if err := l.load(); err != nil {
		w.close()
		return nil, err
	}
	return l, nil
}

func (l *library) load() error {
	l.watcher.forget()
	pack, err := l.Load(l.watcher.add)
	if err != nil {
		l.publish(func() { l.status.Mistakes = view.Problems(err) })
		return err
	}
	loaded, outline := version{view.Version(pack.Program()), pack}, view.OutlineOf(pack.Program())
	l.publish(func() {
		l.previous, l.latest = l.latest, loaded
		l.status = status{Name: l.Name, Version: l.latest.id, Outline: outline}
	})
	return nil
}

func (l *library) publish(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	close(l.changed)
	l.changed = make(chan struct{})
}

// follow loads the pack after each save, and lints each version, until ctx ends.
func (l *library) follow(ctx context.Context) {
	defer l.watcher.close()
	for ctx.Err() == nil {
		superseded, supersede := context.WithCancel(ctx)
		var linting sync.WaitGroup
		linting.Go(func() { l.lint(superseded) })
		for l.watcher.wait(ctx) && l.load() != nil {
		}
		supersede()
		linting.Wait()
	}
}

func (l *library) lint(ctx context.Context) {
	linted := l.current()
	select {
	case <-time.After(lintDelay):
	case <-ctx.Done():
		return
	}
	if report, err := lint.Check(ctx, linted.pack, l.Limits, study.Estimates{Allowed: true}, nil); err == nil {
		l.publish(func() {
			if l.latest == linted {
				l.status.Findings = view.FindingsOf(linted.pack.Program(), report)
			}
		})
	}
}

func (l *library) current() version {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.latest
}

// news returns the status, and a channel that is closed once it is out of date.
func (l *library) news() (status, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status, l.changed
}

// pin returns a version and keeps it. If that one is gone, it returns the latest.
func (l *library) pin(id string) (_ version, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range append([]version{l.latest, l.previous}, l.pinned...) {
		if v.id == id && v.pack != nil {
			l.pinned = append(slices.DeleteFunc(l.pinned, func(kept version) bool { return kept.id == id }), v)
			l.pinned = slices.Delete(l.pinned, 0, max(0, len(l.pinned)-mostPinned))
			return v, true
		}
	}
	return l.latest, false
}
