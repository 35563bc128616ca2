package serve

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

// send makes a request of the test's own server, with headers given as names and values.
func (s *site) send(method, path, body string, headers ...string) (*http.Response, string) {
	s.t.Helper()
	ctx, stop := context.WithTimeout(context.Background(), browsertest.LongWait)
	defer stop()
	r, err := http.NewRequestWithContext(ctx, method, s.URL()+path, strings.NewReader(body))
	must(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	must(s.t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response, string(reply)
}

func (s *site) post(route, body string) (code int, reply string) {
	s.t.Helper()
	response, reply := s.send("POST", "api/"+route, body)
	return response.StatusCode, reply
}

func TestAnswersOnlyItsOwnPage(t *testing.T) {
	s := start(t, "pack.luck", critPack)
	address := s.listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		t.Errorf("it listens on %v", address)
	}
	port := fmt.Sprint(":", address.Port)
	for _, c := range []struct {
		headers []string
		allowed bool
	}{
		{nil, true},
		{[]string{"Origin", "http://127.0.0.1" + port, "Sec-Fetch-Site", "same-origin"}, true},
		{[]string{"Host", "LocalHost" + port, "Origin", "http://localhost" + port}, true},
		{[]string{"Host", "other.test" + port}, false},
		{[]string{"Host", "other.test" + port, "Origin", "http://other.test" + port}, false},
		{[]string{"Host", "localhost.other.test" + port}, false},
		{[]string{"Host", "localhost"}, false},
		{[]string{"Origin", "http://other.test"}, false},
		{[]string{"Origin", "http://127.0.0.1"}, false},
		{[]string{"Origin", "null"}, false},
	} {
		for _, route := range []string{"GET ", "GET web/main.js", "POST api/odds"} {
			method, path, _ := strings.Cut(route, " ")
			response, _ := s.send(method, path, "{}", c.headers...)
			if want := map[bool]int{true: 200, false: 403}[c.allowed]; response.StatusCode != want {
				t.Errorf("%s with %q gives %d, not %d", route, c.headers, response.StatusCode, want)
			}
			if !strings.Contains(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s has no content security policy", route)
			}
		}
	}
	for path, want := range map[string]int{"": 200, "api/status": 403, "web/main.js": 403} {
		if response, _ := s.send("GET", path, "", "Sec-Fetch-Site", "cross-site"); response.StatusCode != want {
			t.Errorf("another site's request for /%s gives %d, not %d", path, response.StatusCode, want)
		}
	}
}

func TestServesNoFileFromDisk(t *testing.T) {
	s := start(t, "pack.luck", critPack, "web/note.txt", "private")
	t.Chdir(s.dir)
	for _, path := range []string{"pack.luck", "web/note.txt", "web/", "web/../pack.luck", "web/%2e%2e/pack.luck", "web/..%2fpack.luck"} {
		if response, body := s.send("GET", path, ""); response.StatusCode != 404 {
			t.Errorf("/%s gives %d: %s", path, response.StatusCode, body)
		}
	}
}

func TestRefusesBadAndOversizedRequests(t *testing.T) {
	s := start(t, "pack.luck", critPack+"event hit\nscenario day lasting 1s { every 1s: crit }")
	for _, c := range []struct {
		route, body string
		code        int
		says        string
	}{
		{"odds", `{"scene": 3}`, 400, "cannot read the request"},
		{"odds", ``, 400, "cannot read the request"},
		{"odds", `{"along": "` + strings.Repeat("x", maxRequestBytes) + `"}`, 413, "at most 256 KB"},
		{"odds", `{"questions": [` + strings.Repeat("{},", maxQuestions) + `{}]}`, 413, "at most 300 questions"},
		{"odds", `{"questions": [{"expr": "` + strings.Repeat("1+", maxExprBytes) + `1"}]}`, 413, "an expression may be at most"},
		{"odds", `{"scene": {"after": ["hit*99999", "hit*2"]}}`, 200, "at most 100000 events"},
		{"odds", `{"scene": {"set": {"luck": ["lots"], "none": []}}}`, 200, "luck = lots is left out"},
		{"odds", `{"scene": {"set": {"crit.x": ["1"]}}}`, 200, "crit has no parameter called x"},
		{"roll", `{"expr": "crit", "times": 101}`, 422, "from 1 to 100 times"},
		{"roll", `{"expr": "long_run(crit)", "times": 1}`, 422, "cannot be rolled"},
		{"table", `{"expr": "d100001"}`, 422, "more than 100000 outcomes"},
		{"scenario", `{"scenario": "day", "times": 100001}`, 422, "from 1 to 100000 runs"},
		{"scenario", `{"scenario": "crit", "times": 1}`, 422, "crit is a rule"},
		{"chart", `{"format": "svg"}`, 422, "not a chart"},
		{"chart", `{"format": "svg", "chart": {"kind": "bars", "series": [{"points": [{"x": 0, "y": 1}]}]}}`, 422, "not a chart"},
		{"chart", `{"format": "gif", "chart": {"kind": "curves", "series": [{"points": [{"x": 0, "y": 1}]}]}}`, 422, "svg, png or csv"},
	} {
		if code, reply := s.post(c.route, c.body); code != c.code || !strings.Contains(reply, c.says) {
			t.Errorf("%s of %.80s gives %d %s", c.route, c.body, code, reply)
		}
	}
}

// Endless questions take up all the room. Only by ending them can the server answer another.
func TestDroppedRequestStopsItsWork(t *testing.T) {
	s := start(t, "pack.luck", critPack)
	ctx, drop := context.WithCancel(context.Background())
	defer drop()
	for range maxAtOnce {
		body := fmt.Sprintf(`{"questions": [{"expr": %q}, {"expr": "crit"}]}`, endless)
		r, err := http.NewRequestWithContext(ctx, "POST", s.URL()+"api/odds", strings.NewReader(body))
		must(t, err)
		response, err := http.DefaultClient.Do(r)
		must(t, err)
		defer response.Body.Close()
		var quick string
		for lines := bufio.NewScanner(response.Body); !strings.Contains(quick, "settled") && lines.Scan(); {
			quick += lines.Text()
		}
		if !strings.Contains(quick, `"slow":true`) || !strings.Contains(quick, "5.00%") {
			t.Fatalf("the quick answer did not come before the slow one: %s", quick)
		}
	}
	drop()
	s.answers("1 + 1", "2")
}
