package lsp

import (
	"context"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/packs"
)

var (
	typingStride  = flag.Int("typing-stride", 47, "check each Nth prefix of the built-in packs")
	requestStride = flag.Int("request-stride", 499, "make every request at the end of each Nth prefix")
)

// It calls the handlers without the guard against panics. CI checks every prefix.
func TestNoPrefixOfAPackCrashes(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	dir := t.TempDir()
	must(0, os.CopyFS(dir, packs.Files()))
	typed := 0
	for _, name := range must(fs.Glob(packs.Files(), "*/*.luck")) {
		s, f := newServer(check.Options{}, ""), fileAt(filepath.Join(dir, name))
		text, uri := string(must(os.ReadFile(f.path))), uriOf(f.path, onWindows)
		for end := range text {
			if typed++; typed%*typingStride != 0 && typed%*requestStride != 0 {
				continue
			}
			s.update(func(v *view) { v.documents[f.key] = document{file: f, uri: uri, text: text[:end], isPack: true} })
			v, cursor := s.workspace.latest.Load(), endOf(text[:end])
			for _, d := range diagnose(v, []*pack{s.workspace.pack(v, f)})[uri].diagnostics {
				if d.Range.End.before(d.Range.Start) || cursor.before(d.Range.End) {
					t.Fatalf("%s up to byte %d: %v is outside the text", name, end, d)
				}
			}
			if typed%*requestStride != 0 {
				continue
			}
			params := must(json.Marshal(object{
				"textDocument": resource{uri}, "position": cursor, "newName": "renamed",
				"range": textRange{position{Line: cursor.Line}, cursor}, "data": object{"uri": uri, "rule": "crit"},
			}))
			for method, answer := range handlers {
				result, _ := answer(&request{s, newLocator(v), context.Background(), nil}, params)
				if _, err := json.Marshal(result); err != nil {
					t.Fatalf("%s up to byte %d: %s: %v", name, end, method, err)
				}
			}
		}
	}
	if typed < 50_000 {
		t.Errorf("the built-in packs have only %d characters", typed)
	}
}
