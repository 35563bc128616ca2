package wiki_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

// An engine turns a page into HTML, as the sites that take its markup do.
type engine func(t *testing.T, text string) string

// engines starts the real engine of each format.
var engines = map[string]func(*testing.T) engine{
	"markdown": func(*testing.T) engine {
		// Unsafe lets HTML through, so that the test would see any.
		markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
		return func(t *testing.T, text string) string {
			var out bytes.Buffer
			if err := markdown.Convert([]byte(text), &out); err != nil {
				t.Fatal(err)
			}
			return out.String()
		}
	},
	"html": func(t *testing.T) engine {
		need(t, "chromium", "chromium", "--version")
		return func(t *testing.T, text string) string {
			dir := t.TempDir()
			file := filepath.Join(dir, "page.html")
			if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
			return run(t, "", "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
				"--user-data-dir="+filepath.Join(dir, "profile"), "--dump-dom", "file://"+file)
		}
	},
	"mediawiki": func(t *testing.T) engine {
		const scripts = "/usr/share/mediawiki/maintenance/"
		need(t, "mediawiki and php-sqlite3", "php", "-r", `exit((int)!(extension_loaded("pdo_sqlite") && is_file("`+scripts+`parse.php")));`)
		dir := t.TempDir()
		run(t, "", "php", scripts+"install.php", "--dbtype", "sqlite", "--dbpath", dir, "--confpath", dir,
			"--pass", "a wiki that is never served", "--server", "http://localhost", "Test", "Admin")
		return func(t *testing.T, text string) string {
			return run(t, "__NOTOC__ __NOEDITSECTION__\n"+text, "php", scripts+"parse.php", "--conf", filepath.Join(dir, "LocalSettings.php"))
		}
	},
	"dokuwiki": func(t *testing.T) engine {
		const script = "/usr/share/dokuwiki/bin/render.php"
		need(t, "dokuwiki", "php", script, "--help")
		return func(t *testing.T, text string) string { return run(t, "~~NOTOC~~\n"+text, "php", script) }
	},
	"bbcode": func(t *testing.T) engine {
		need(t, "libparse-bbcode-perl", "perl", "-MParse::BBCode", "-e", "1")
		// Tables are no part of the module's defaults, so they are declared as a forum would.
		const script = `local $/; print Parse::BBCode->new({tags => {Parse::BBCode::HTML->defaults,
			map { $_ => {output => "<$_>%s</$_>", class => "block"} } qw(table tr td)}})->render(<STDIN>)`
		return func(t *testing.T, text string) string {
			return run(t, text, "perl", "-MParse::BBCode", "-MParse::BBCode::HTML", "-e", script)
		}
	},
}

// need skips the test unless a command works. In CI it fails instead.
func need(t *testing.T, debian string, command ...string) {
	t.Helper()
	if err := exec.Command(command[0], command[1:]...).Run(); err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("this needs Debian's %s: %v", debian, err)
	} else if err != nil {
		t.Skipf("this needs Debian's %s: %v", debian, err)
	}
}

func run(t *testing.T, input string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	var problems strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &problems
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command[0], err, out, problems.String())
	}
	return string(out)
}
