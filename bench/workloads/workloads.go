// Package workloads holds the hard questions on which the solver is timed.
//
// Each is a pack whose first line is "# ask: " and the expression to solve.
package workloads

import (
	"embed"
	"strings"
)

//go:embed *.luck
var files embed.FS

// Workload is a pack and a question about it.
type Workload struct{ ID, Pack, Ask string }

// All returns the workloads in the order of their IDs.
func All() (all []Workload) {
	entries, _ := files.ReadDir(".") // embedded files cannot fail to be read
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		first, _, _ := strings.Cut(string(text), "\n")
		all = append(all, Workload{
			ID:   strings.TrimSuffix(entry.Name(), ".luck"),
			Pack: string(text),
			Ask:  strings.TrimSpace(strings.TrimPrefix(first, "# ask:")),
		})
	}
	return all
}
