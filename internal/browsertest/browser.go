// Package browsertest drives a page in a real browser, for tests. It speaks
// WebDriver BiDi, so one test runs in Chromium and in Firefox.
//
// LUCK_TEST_BROWSER chooses "chromium" (the default), "firefox" or "none".
// Without that browser a test skips, unless CI is "true".
package browsertest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
)

type object = map[string]any

// browser says how to start a program that speaks BiDi.
type browser struct {
	programs     []string // its names, on different systems
	args         func(profile string) []string
	port         *regexp.Regexp // in what it prints
	capabilities object
	preferences  string // for its profile's user.js
}

var browsers = map[string]browser{
	"chromium": {
		programs: []string{"chromedriver"},
		args:     func(string) []string { return []string{"--port=0", "--allowed-origins=" + origin} },
		port:     regexp.MustCompile(`started successfully on port (\d+)`),
		capabilities: object{"goog:chromeOptions": object{"args": []string{
			"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-component-update", "--disable-extensions",
		}}},
	},
	"firefox": {
		programs: []string{"firefox-esr", "firefox"},
		args: func(profile string) []string {
			return []string{"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "--remote-allow-origins=" + origin}
		},
		port:         regexp.MustCompile(`WebDriver BiDi listening on ws://\S+:(\d+)`),
		capabilities: object{},
		// The panel of downloads would take the focus from the tests that follow.
		preferences: `user_pref("browser.download.panel.shown", true); user_pref("browser.download.alwaysOpenPanel", false);`,
	},
}

var stop = func() {}

// Main runs a package's tests, and then closes the browser that they shared. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	stop()
}

// Name returns the browser that the tests use.
func Name() string { return cmp.Or(os.Getenv("LUCK_TEST_BROWSER"), "chromium") }

var shared = sync.OnceValues(func() (*session, error) {
	b, known := browsers[Name()]
	if !known {
		return nil, fmt.Errorf("LUCK_TEST_BROWSER is %q, and not chromium, firefox or none", Name())
	}
	for _, program := range b.programs {
		if path, err := exec.LookPath(program); err == nil {
			return b.start(path)
		}
	}
	return nil, fmt.Errorf("%s: %w", b.programs[0], exec.ErrNotFound)
})

func sessionFor(t testing.TB) *session {
	t.Helper()
	if Name() == "none" {
		t.Skip("LUCK_TEST_BROWSER is none")
	}
	s, err := shared()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return s
}

func (b browser) start(path string) (*session, error) {
	profile, err := os.MkdirTemp("", "browser")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(b.preferences), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.Command(path, b.args(profile)...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	var s *session
	stop = func() {
		if s != nil {
			_ = s.call("browser.close", object{}, nil)
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = os.RemoveAll(profile)
	}
	said := ""
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if port := b.port.FindStringSubmatch(lines.Text()); port != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			s, err = connect(port[1], b.capabilities)
			return s, err
		}
	}
	return nil, fmt.Errorf("%s did not start:\n%s", filepath.Base(path), said)
}
