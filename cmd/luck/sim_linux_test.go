package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"
)

// shell returns a command line that needs a program. It can run luck, which
// TestMain puts on the PATH.
func shell(t *testing.T, needs, line string) *exec.Cmd {
	if _, err := exec.LookPath(needs); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	cmd.Dir = t.TempDir()
	cmd.Env, cmd.Stderr = append(os.Environ(), "HOME="+cmd.Dir, "SHELL=/bin/sh"), t.Output()
	return cmd
}

func TestSimWithGNUParallel(t *testing.T) {
	const sim = "luck sim starship ten_minutes --seed 7 --runs 101"
	var outputs [2][]byte
	// The login ":" is this machine, without ssh.
	for i, line := range []string{sim + " --json", "parallel --sshlogin : " + sim + " --shard {}/4 ::: 1 2 3 4 | luck sim --merge --json"} {
		var err error
		if outputs[i], err = shell(t, "parallel", line).Output(); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	if !bytes.Contains(outputs[0], []byte(`"runs":101`)) || !bytes.Equal(outputs[0], outputs[1]) {
		t.Errorf("one run printed\n%s\nand the slices\n%s", outputs[0], outputs[1])
	}
}

func TestSimOnATerminalUntilCtrlC(t *testing.T) {
	cmd := shell(t, "script", "exec script -qec 'exec luck sim starship ten_minutes --runs 100000000 --jobs 1' /dev/null")
	keyboard, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	screen := bufio.NewReader(out)
	if !regexp.MustCompile(`playing.*\([1-9]\d*/100000000\)`).MatchReader(screen) {
		t.Fatal("there was no progress bar")
	}
	keyboard.Write([]byte{3})
	rest, _ := io.ReadAll(screen)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("it ended with %v, want exit code 2", err)
	}
	if !regexp.MustCompile(`(?s)[\d,]+ runs of 10min.*Interrupted.*legendary.*luck: interrupted: the report is of the \d+ runs`).Match(rest) {
		t.Errorf("after Ctrl-C it printed %q", rest)
	}
}
