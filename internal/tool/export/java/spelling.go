package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/export"
)

// What Java keeps for itself, and what the generated class or the runtime's files refer to.
const (
	keywords = `abstract assert boolean break byte case catch char class const continue default do double else enum extends
		false final finally float for goto if implements import instanceof int interface long native new null package private
		protected public return short static strictfp super switch synchronized this throw throws transient true try void
		volatile while yield`
	reservedMethods = `advance buffs clone close equals equip finalize fire force get getClass hashCode notify notifyAll odds
		ofRow rank roll rollMany save set toString wait`
	reservedTypes = `Rules Stats States Sources Events Tables PACK ArithmeticException AutoCloseable Boolean Character Comparable
		Double Float IllegalArgumentException IllegalStateException Integer Iterable Long Math Number Object Override
		RuntimeException String StringBuilder System`
)

var packageName = regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*)*$`)

func isPackage(name string) bool {
	return packageName.MatchString(name) && !slices.ContainsFunc(strings.Split(name, "."), func(part string) bool {
		return slices.Contains(strings.Fields(keywords), part)
	})
}

// typeName is ASCII, since it becomes part of a file's name.
func typeName(name string) string {
	return export.Pascal(strings.ReplaceAll(inASCII(export.Pascal(name)), `\u`, " u"))
}

// inASCII spells code so that javac reads it alike in any encoding.
func inASCII(code string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(code)) {
		if unit < unicode.MaxASCII {
			out = append(out, byte(unit))
		} else {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return string(out)
}

// quote uses octal escapes, since javac reads \u000d as the end of the line.
func quote(text string) string {
	out := `"`
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' {
			out += fmt.Sprintf(`\%03o`, r)
		} else {
			out += string(r)
		}
	}
	return out + `"`
}

var inComment = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "&#64;", `\`, "&#92;", "*/", "*&#47;")

func (w *writer) doc(indent string, info *ir.Info) {
	if lines := export.DocLines(info); lines != nil {
		w.Line("%s/** %s */", indent, inComment.Replace(strings.Join(lines, " ")))
	}
}
