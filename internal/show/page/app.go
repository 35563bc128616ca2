package page

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
)

// App is a script, and the place on the page that it fills. Only HTML has it.
// Its Class, CSS and Script are luck's own, and are written as they are: a
// pack's text goes only in Data, which the script finds there as JSON.
type App struct {
	Class, CSS, Script string
	Data               json.RawMessage
	WithoutScripts     Text
}

func (a App) write(m markup) string {
	h, runs := m.(html)
	if !runs {
		return ""
	}
	data, _ := json.Marshal(a.Data) // which escapes every <
	return `<div class="` + a.Class + `"><script type="application/json">` + string(data) + "</script>\n<noscript>" +
		h.paragraph(a.WithoutScripts) + "</noscript></div>\n<script>" + a.Script + "</script>"
}

// apps returns the styles of a page's apps, and what its content security policy must allow them.
func (p *Page) apps() (css, policy string) {
	for _, block := range p.Blocks {
		if a, ok := block.(App); ok {
			hash := sha256.Sum256([]byte(a.Script))
			css, policy = css+a.CSS, policy+" 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'"
		}
	}
	if policy != "" {
		policy = "; worker-src blob:; script-src" + policy
	}
	return css, policy
}
