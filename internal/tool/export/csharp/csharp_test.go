package csharp

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/tool/export"
)

// The script beside this file builds and runs what is exported.

func exported(t *testing.T, job export.Job) (map[string]string, error) {
	t.Helper()
	prog, err := check.Parse("mine.luck", "rule crit = chance(5%)", check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	job.Pack, job.Name = actor.NewPack(prog), "deep_mine"
	files, err := Export(job)
	texts := make(map[string]string)
	for _, file := range files {
		texts[file.Path] = file.Text
	}
	return texts, err
}

func TestEveryFileIsMarkedAndWithinTheNamespace(t *testing.T) {
	files, err := exported(t, export.Job{Package: "Studio.Luck"})
	if err != nil || files["DeepMineActor.cs"] == "" {
		t.Fatalf("no class: %v", err)
	}
	for name, text := range files {
		first, _, _ := strings.Cut(text, "\n")
		if !strings.Contains(first, export.Notice) || !strings.Contains(text, "\nnamespace Studio.Luck") || strings.Contains(text, "LuckRuntime") {
			t.Errorf("%s starts %.150q", name, text)
		}
		if path.Ext(name) != ".cs" {
			t.Errorf("%s is there without --unity", name)
		}
	}
}

func TestUnityPackagesHaveValidNames(t *testing.T) {
	for namespace, want := range map[string][2]string{
		"":                 {"com.deepminerules", "DeepMineRules"},
		"Com.Studio.Rules": {"com.studio.rules", "Com.Studio.Rules"},
		"Studio.Я":         {"com.studio.d18f", "Studio.Я"},
	} {
		files, err := exported(t, export.Job{Package: namespace, Unity: true})
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range []string{"package.json", "Rules.asmdef"} {
			var got struct{ Name string }
			if err := json.Unmarshal([]byte(files[file]), &got); err != nil || got.Name != want[i] {
				t.Errorf("%s for %q is named %q, want %q: %v", file, namespace, got.Name, want[i], err)
			}
		}
	}
}

func TestANamespaceThatWouldNotCompileIsRefused(t *testing.T) {
	for _, namespace := range []string{"a..b", "my-game", "Studio.class", "2d", "Game.System", "A { }", "𠮷"} {
		if _, err := exported(t, export.Job{Package: namespace}); err == nil {
			t.Errorf("%q is accepted", namespace)
		}
	}
}
