package serve

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path"
	"time"

	"github.com/luck-engine/luck/internal/tool/serve/view"
)

//go:embed web
var web embed.FS

// contentTypes is not left to package mime, which on Windows asks a registry
// that may call a script plain text.
var contentTypes = map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

func routes(lib *library) http.Handler {
	mux, api := http.NewServeMux(), newAPI(lib)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { serveEmbedded(w, r, "index.html") })
	mux.HandleFunc("GET /web/{file...}", func(w http.ResponseWriter, r *http.Request) { serveEmbedded(w, r, r.PathValue("file")) })
	mux.HandleFunc("GET /api/status", func(w http.ResponseWriter, r *http.Request) { streamStatus(r.Context(), w, lib) })
	mux.Handle("POST /api/odds", api.handle(questionTime, odds))
	mux.Handle("POST /api/moved", api.handle(questionTime, moved))
	mux.Handle("POST /api/roll", api.handle(questionTime, roll))
	mux.Handle("POST /api/table", api.handle(questionTime, table))
	mux.Handle("POST /api/chart", api.handle(questionTime, chart))
	mux.Handle("POST /api/scenario", api.handle(scenarioTime, scenario))
	return mux
}

func serveEmbedded(w http.ResponseWriter, r *http.Request, name string) {
	data, err := web.ReadFile("web/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(data)
}

// streamStatus sends the status, and then each new one, as server-sent events.
func streamStatus(ctx context.Context, w http.ResponseWriter, lib *library) {
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(w, "retry: 500\n")
	for control := http.NewResponseController(w); ; {
		status, changed := lib.news()
		data, err := json.Marshal(status)
		if err != nil {
			return
		}
		_ = control.SetWriteDeadline(time.Now().Add(patience))
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
		if control.Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func odds(ctx context.Context, r *request, pair view.Pair, out *reply) error {
	return pair.Answer(ctx, r.Questions, r.Along, func(u view.Update) { out.send(u) })
}

func moved(_ context.Context, r *request, pair view.Pair, out *reply) error {
	out.send(pair.Now.Moved(r.Along))
	return nil
}

func roll(ctx context.Context, r *request, pair view.Pair, out *reply) error {
	rolls, err := pair.Now.Roll(ctx, r.Question, r.Times, rand.Uint64())
	if err == nil {
		out.send(rolls)
	}
	return err
}

func table(ctx context.Context, r *request, pair view.Pair, out *reply) error {
	return out.file(pair.Table(ctx, r.Question))
}

func chart(_ context.Context, r *request, _ view.Pair, out *reply) error {
	return out.file(view.ChartFile(&r.Chart, r.Format, r.Dark))
}

func scenario(ctx context.Context, r *request, pair view.Pair, out *reply) error {
	played, err := pair.Play(ctx, r.Scenario, int64(r.Times), r.Scene.Seed, func(done float64) { out.send(map[string]any{"progress": done}) })
	if err == nil {
		out.send(map[string]any{"played": played})
	}
	return err
}
