package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	serve := func(stdout io.Writer, args ...string) error {
		root := newRoot()
		root.SetArgs(append([]string{"serve"}, args...))
		root.SetOut(stdout)
		root.SetErr(io.Discard)
		return root.ExecuteContext(ctx)
	}
	printed, stdout := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- serve(stdout, "starship", "--port", "0")
		stdout.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	address, err := url.Parse(strings.TrimSpace(line))
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("it printed %q", line)
	}

	// The game's wiki gives legendary 3 in 138 at luck 50.
	question := `{"scene": {"set": {"luck": ["50"]}}, "questions": [{"expr": "rarity"}]}`
	response, err := http.Post(address.String()+"api/odds", "application/json", strings.NewReader(question))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if reply, _ := io.ReadAll(response.Body); !strings.Contains(string(reply), `"1/46"`) {
		t.Errorf("it answers %s", reply)
	}

	for args, want := range map[string]string{
		"starship --port " + address.Port(): "cannot listen on port " + address.Port(),
		"starshp --port 0":                  `Did you mean "starship"?`,
		"starship --port 70000":             "--port",
	} {
		if err := serve(io.Discard, strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("serve %s gives %v", args, err)
		}
	}
	if interrupt(); <-done != nil {
		t.Error("Ctrl-C is a failure")
	}
}
