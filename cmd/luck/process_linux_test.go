package main

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, needs, line string) string {
	out, err := shell(t, needs, line).Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func TestNewFilesFollowTheUmask(t *testing.T) {
	const write = "luck init d/a.luck && luck roll d6 --seed 1 --save d/b --plot d/c.svg && luck wiki d/a.luck --out d/d.md"
	for umask, want := range map[string]string{"077": "600\n", "002": "664\n"} {
		if got := output(t, "stat", "umask "+umask+"; ("+write+") >/dev/null && stat -c %a d/*"); got != strings.Repeat(want, 4) {
			t.Errorf("with umask %s the modes are\n%s", umask, got)
		}
	}
}

func TestReadOnlyFilesAreKept(t *testing.T) {
	got := output(t, "chmod", `luck roll d6 --seed 1 --save a >/dev/null; echo old >b.svg; cp a before; chmod 444 a b.svg
		luck roll d6 --save a 2>&1; echo $?; luck odds d6 --plot b.svg 2>&1 >/dev/null; cmp a before && cat b.svg`)
	const hint = "\n  Make it writable, or check it out for editing.\n"
	if want := "luck: a is read-only" + hint + "2\nluck: b.svg is read-only" + hint + "old\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestConcurrentSavesLoseNoRoll(t *testing.T) {
	got := output(t, "sort", `printf 'state n = 0\nrule next { set n = n + 1; n }' >p.luck
		for i in 1 2 3 4 5 6 7 8; do luck roll p.luck next --seed 1 --save me & done | sort; ls -A`)
	if want := "1\n2\n3\n4\n5\n6\n7\n8\nme\np.luck\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestCtrlCEndsAWaitForInput(t *testing.T) {
	for _, line := range []string{"audit starship d6 -", "sim --merge"} {
		cmd := shell(t, "sh", "exec luck "+line)
		cmd.Stderr = nil
		input, _ := cmd.StdinPipe()
		stderr, _ := cmd.StderrPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// More than a pipe holds, so that the command has begun to read when this returns.
		io.WriteString(input, strings.Repeat("\n", 1<<17))
		cmd.Process.Signal(os.Interrupt)
		said, _ := bufio.NewReader(stderr).ReadString('\n')
		if cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || said != "luck: interrupted\n" {
			t.Errorf("%s: %v, and it said %q", line, cmd.ProcessState, said)
		}
	}
}

func TestBundleKeepsACellsControlsFromATerminal(t *testing.T) {
	pack := filepath.Join(t.TempDir(), "p.luck")
	os.WriteFile(pack, []byte("table t\n| key |\n| a\x1b[2Jb |\n"), 0o644)
	if got := output(t, "script", "script -qc 'luck bundle "+pack+"' /dev/null"); strings.Contains(got, "\x1b[2J") || !strings.Contains(got, "control character") {
		t.Errorf("a terminal gets %q", got)
	}
	if got := output(t, "sh", "luck bundle "+pack); !strings.Contains(got, "a\x1b[2Jb") {
		t.Errorf("a file gets %q", got)
	}
}
