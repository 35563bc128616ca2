package page

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// Link returns a link to an http or https address. Any other is plain text.
func Link(address string) Text {
	if safe := webAddress(address); safe != "" {
		return Text{{safe, Style{Ref: safe, kind: toAddress}}}
	}
	return Plain(address)
}

// LinkTo returns a title that leads to a web address, or to another page of
// the same wiki. If the target is neither, it is only the title.
func LinkTo(title, target string) (_ Text, linked bool) {
	switch safe := webAddress(target); {
	case safe != "":
		return Text{{title, Style{Ref: safe, kind: toAddress}}}, true
	case isPageName(target):
		return Text{{title, Style{Ref: target, kind: toPage}}}, true
	}
	return Plain(title), false
}

// webAddress returns an http or https address in a form that is markup nowhere, or else "".
func webAddress(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return ""
	}
	return percentEncode(address, "-./:?#=&%+,@")
}

func percentEncode(s, kept string) string {
	var safe strings.Builder
	for i, b := range []byte(s) {
		plain := b < 0x80 && isWord(rune(b)) || strings.IndexByte(kept, b) >= 0
		if plain || b == '_' && i > 0 && s[i-1] != '_' { // __WORD__ is a switch to MediaWiki
			safe.WriteByte(b)
		} else {
			fmt.Fprintf(&safe, "%%%02X", b)
		}
	}
	return safe.String()
}

var (
	pageName  = regexp.MustCompile(`^(\.\./)*[\pL\pN]([ _./:-]?[\pL\pN]| ?[()]|, )*$`)
	imageFile = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|webp|svg)$`)
	// MediaWiki reads these schemes even inside a link to a page.
	bareScheme = regexp.MustCompile(`(?i)^(bitcoin|geo|magnet|mailto|matrix|news|sips?|sms|tel|urn|xmpp):`)
)

// isPageName reports whether every wiki would take a text for the name of a page or a file, and no more.
func isPageName(name string) bool { return pageName.MatchString(name) && !bareScheme.MatchString(name) }

// href returns where a link leads, for HTML and Markdown. A page's name becomes
// a relative address, whose colons are encoded so that it can have no scheme.
func (s Span) href() string {
	if s.kind == toPage {
		return percentEncode(s.Ref, "-./")
	}
	return s.Ref
}

// Image is a picture. Make one with NewImage.
type Image struct {
	source Span // whose text describes it
}

// NewImage returns the picture in a file, or at an https address, if the source is either.
func NewImage(source, description string) (_ Image, ok bool) {
	link, linked := LinkTo(oneLine(description), source)
	if !linked || !strings.HasPrefix(source, "https://") && (link[0].kind != toPage || !imageFile.MatchString(source)) {
		return Image{}, false
	}
	return Image{link[0]}, true
}
