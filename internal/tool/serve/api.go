package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/tool/serve/view"
)

// Bounds on requests, besides the solver's limits on each question.
const (
	maxRequestBytes = 256 << 10
	maxExprBytes    = 10_000
	maxQuestions    = 300
	maxAtOnce       = 8
	questionTime    = 30 * time.Second
	scenarioTime    = 5 * time.Minute
	patience        = 10 * time.Second // with a client that does not send, or does not read
)

// request is what a page sends. Each route reads the fields that it needs.
type request struct {
	Scene view.Scene `json:"scene"`
	Pin   *struct {
		Scene   view.Scene `json:"scene"`
		Version string     `json:"version"`
	} `json:"pin"`

	view.Question
	Questions []view.Question `json:"questions"`
	Along     string          `json:"along"`
	Scenario  string          `json:"scenario"`
	Times     int             `json:"times"`
	Chart     plot.Chart      `json:"chart"`
	Format    string          `json:"format"`
	Dark      bool            `json:"dark"`
}

// api reads and bounds requests.
type api struct {
	lib   *library
	slots chan struct{}
}

func newAPI(lib *library) *api { return &api{lib, make(chan struct{}, maxAtOnce)} }

// handle gives a job a request, with a context that ends when the page drops
// it or its time is up.
func (a *api) handle(allowed time.Duration, job func(context.Context, *request, view.Pair, *reply) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := &reply{w: w, control: http.NewResponseController(w)}
		asked, code, err := read(w, r)
		if err != nil {
			out.fail(code, err)
			return
		}
		ctx, stop := context.WithTimeout(r.Context(), allowed)
		defer stop()
		select {
		case a.slots <- struct{}{}:
			defer func() { <-a.slots }()
		case <-ctx.Done():
			out.fail(http.StatusServiceUnavailable, ctx.Err())
			return
		}
		if err := job(ctx, asked, a.pair(asked), out); err != nil {
			out.fail(http.StatusUnprocessableEntity, err)
		}
	})
}

// read reads the body to its end, after which net/http notices a dropped request.
func read(w http.ResponseWriter, r *http.Request) (_ *request, code int, _ error) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(patience))
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("a request may be at most %d KB", maxRequestBytes>>10)
	}
	asked := new(request)
	if err == nil {
		_ = control.SetReadDeadline(time.Time{})
		err = json.Unmarshal(data, asked)
	}
	switch {
	case err != nil:
		return nil, http.StatusBadRequest, fmt.Errorf("cannot read the request: %w", err)
	case len(asked.Questions) > maxQuestions:
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("a request may have at most %d questions", maxQuestions)
	case len(asked.Expr) > maxExprBytes || slices.ContainsFunc(asked.Questions, func(q view.Question) bool { return len(q.Expr) > maxExprBytes }):
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("an expression may be at most %d bytes long", maxExprBytes)
	}
	return asked, http.StatusOK, nil
}

func (a *api) pair(r *request) (pair view.Pair) {
	latest := a.lib.current()
	pair.Now = view.NewStage(latest.pack, latest.id, r.Scene, a.lib.Limits)
	if r.Pin != nil {
		pinned, found := a.lib.pin(r.Pin.Version)
		pair.Pinned = view.NewStage(pinned.pack, pinned.id, r.Pin.Scene, a.lib.Limits)
		if !found && r.Pin.Version != "" {
			pair.Now.Notices = append(pair.Now.Notices, view.Notice{Text: "The pinned version of the pack is no longer kept, so the pinned settings are shown with the present one."})
		}
	}
	return pair
}

// reply is a file, or lines of JSON that are each sent at once. A write can
// fail only if the page has gone, which also ends the request's context.
type reply struct {
	w       http.ResponseWriter
	control *http.ResponseController

	mu    sync.Mutex
	begun bool
}

func (r *reply) write(code int, contentType string, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.begun {
		r.begun = true
		r.w.Header().Set("Content-Type", contentType)
		r.w.WriteHeader(code)
	}
	_ = r.control.SetWriteDeadline(time.Now().Add(patience))
	_, _ = r.w.Write(data)
	_ = r.control.Flush()
	_ = r.control.SetWriteDeadline(time.Time{})
}

func (r *reply) line(code int, message any) {
	data, err := json.Marshal(message)
	if err != nil {
		r.fail(http.StatusInternalServerError, err)
		return
	}
	r.write(code, "application/x-ndjson", append(data, '\n'))
}

func (r *reply) send(message any) { r.line(http.StatusOK, message) }

func (r *reply) fail(code int, err error) {
	r.line(code, map[string]any{"refused": view.ProblemOf(err)})
}

func (r *reply) file(data []byte, err error) error {
	if err == nil {
		r.write(http.StatusOK, "application/octet-stream", data)
	}
	return err
}
