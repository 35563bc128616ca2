package minecraft

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
)

// splitID parts an id into its namespace and first folder, and the rest.
func splitID(id string) (folder, rest string) {
	for _, separator := range []string{"/", ":"} {
		if folder, rest, found := strings.Cut(id, separator); found {
			return folder, rest
		}
	}
	return "", id
}

// partName returns the file for a table's rule. It has only letters, digits and _, whatever the id.
func partName(id string) string {
	const longest = 50
	folder, _ := splitID(id)
	name := []rune(nameOf(cmp.Or(folder, "other")))
	return string(name[:min(len(name), longest)]) + ".luck"
}

var spacer = strings.NewReplacer("_", " ", ":", ": ", "/", " / ")

func spaced(id string) string { return strings.TrimSpace(spacer.Replace(diag.Printable(id))) }

func capitalised(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// titles returns the annotations by which pages and patch notes name and group each table.
func titles(tables []*table) map[*table]string {
	sharing := map[string]int{}
	for _, tab := range tables {
		_, rest := splitID(tab.id)
		sharing[spaced(rest)]++
	}
	annotations := map[*table]string{}
	for _, tab := range tables {
		folder, rest := splitID(tab.id)
		group, title := spaced(folder), spaced(rest)
		if sharing[title] > 1 && group != "" {
			title += " (" + group + ")"
		}
		if title != "" {
			annotations[tab] = "@name " + quote(capitalised(title)).text + "\n"
		}
		if group != "" {
			annotations[tab] += "@group " + quote(capitalised(group)).text + "\n"
		}
	}
	return annotations
}
