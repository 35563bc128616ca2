package serve

import (
	"net/http"
	"strconv"
	"strings"
)

// policy lets the page run its own files and talk to its own server, and no more.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard refuses what another site could make a browser send. Such a site can
// point a name of its own at loopback, so the Host matters as much as the Origin.
func guard(port int, next http.Handler) http.Handler {
	suffix := ":" + strconv.Itoa(port)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		host := strings.ToLower(r.Host)
		name, ported := strings.CutSuffix(host, suffix)
		ownHost := (ported || port == 80) && (name == "127.0.0.1" || name == "localhost")
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		ownOrigin := origin == "" || origin == "http://"+host
		// A link on another site may open the page, and do nothing else.
		ownSite := site == "" || site == "none" || site == "same-origin" || r.URL.Path == "/"
		if !ownHost || !ownOrigin || !ownSite {
			http.Error(w, "The workbench answers only its own page, at http://127.0.0.1"+suffix+"/.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
