package serve

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/workbook"
	"github.com/luck-engine/luck/packs"
)

// endless is a question that would take many minutes, under the limits of start.
const endless = "{ let a = d1000; let b = d1000; sum([(a * i + b) ^ 2 mod 1009 for i in 1..20000]) mod 2 }"

// site is a running workbench, and the folder that holds its pack.luck.
type site struct {
	t testing.TB
	*Server
	dir string
}

// start writes files, given as names and contents, and serves pack.luck.
func start(t testing.TB, files ...string) *site {
	s := &site{t: t, dir: t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		s.write(files[i], files[i+1])
	}
	server, err := Listen(Config{Name: "pack.luck", Limits: solve.Limits{Work: 1 << 60}, Load: func(opening func(string)) (*actor.Pack, error) {
		prog, err := check.LoadFile(s.path("pack.luck"), check.Options{Workbook: workbook.Read, Opening: opening})
		if err != nil {
			return nil, err
		}
		return actor.NewPack(prog), nil
	}}, 0)
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		must(t, <-done)
	})
	s.Server = server
	return s
}

func game(t testing.TB, name string) string {
	text, err := fs.ReadFile(packs.Files(), "games/"+name+".luck")
	must(t, err)
	return string(text)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

// write writes a file in place.
func (s *site) write(name, text string) {
	must(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	must(s.t, os.WriteFile(s.path(name), []byte(text), 0o666))
}

// save replaces a file as most editors do, by renaming another.
func (s *site) save(name, text string) {
	s.write(name+".tmp", text)
	must(s.t, os.Rename(s.path(name+".tmp"), s.path(name)))
}
