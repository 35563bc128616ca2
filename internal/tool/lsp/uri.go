package lsp

import (
	"net/url"
	"runtime"
	"strings"
)

const onWindows = runtime.GOOS == "windows"

// pathOf returns the path in a file URI. Editors differ in how they write one
// of Windows: file:///C:/a, file:///c%3A/a, and file://server/share/a for UNC.
func pathOf(uri string, windows bool) (string, bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		// VS Code escapes the $ of \\wsl$, which net/url refuses in a host.
		if rest, ok := strings.CutPrefix(uri, "file://"); ok && !strings.HasPrefix(rest, "/") {
			return pathOf("file:////"+rest, windows)
		}
		return "", false
	}
	path := u.Path
	switch {
	case hasDrive(u.Host):
		path = "/" + u.Host + path
	case u.Host != "" && u.Host != "localhost":
		path = "//" + u.Host + path
	}
	if !windows {
		return path, path != ""
	}
	if path != "" && hasDrive(path[1:]) {
		path = strings.ToUpper(path[1:2]) + path[2:]
	}
	return strings.ReplaceAll(path, "/", `\`), path != ""
}

// uriOf is the inverse of pathOf.
func uriOf(path string, windows bool) string {
	u := url.URL{Scheme: "file", Path: path}
	if windows {
		u.Path = strings.ReplaceAll(path, `\`, "/")
		if unc, ok := strings.CutPrefix(u.Path, "//"); ok {
			host, rest, _ := strings.Cut(unc, "/")
			u.Host, u.Path = host, "/"+rest
		} else {
			u.Path = "/" + u.Path
		}
	}
	return u.String()
}

func hasDrive(path string) bool {
	return len(path) >= 2 && path[1] == ':' && 'a' <= path[0]|0x20 && path[0]|0x20 <= 'z'
}
