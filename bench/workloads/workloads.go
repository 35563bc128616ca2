// Package workloads holds the hard questions on which the solver is timed.
//
// Each is a pack whose first line is "# ask: " and the expression to solve.
package workloads

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"time"
)

//go:embed *.luck pools/*.luck
var files embed.FS

// Workload is a pack and a question about it.
type Workload struct {
	ID, Pack, Ask string
	// Icepool is the time that it was recorded to take, from a second line "# icepool: ", or 0.
	Icepool time.Duration
}

// All returns the workloads that the benchmark can also put to Icepool, in the order of their IDs.
func All() []Workload { return matching("*.luck") }

// Pools returns problems of the kinds in Icepool's own examples.
func Pools() []Workload { return matching("pools/*.luck") }

func matching(pattern string) (all []Workload) {
	names, _ := fs.Glob(files, pattern) // embedded files cannot fail to be read
	for _, name := range names {
		text, _ := files.ReadFile(name)
		lines := strings.Split(string(text), "\n")
		w := Workload{
			ID:   strings.TrimSuffix(path.Base(name), ".luck"),
			Pack: string(text),
			Ask:  strings.TrimSpace(strings.TrimPrefix(lines[0], "# ask:")),
		}
		if recorded, ok := strings.CutPrefix(lines[1], "# icepool: "); ok {
			w.Icepool, _ = time.ParseDuration(recorded)
		}
		all = append(all, w)
	}
	return all
}
