package datapack

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
)

// newestFormat is the data pack format of 1.21.11.
const newestFormat = 94

// location is what a file's path, in lower case, says of it.
type location struct {
	path     string
	root     string // the folder that holds data/: "" or one that ends in a slash
	registry Registry
	id       string
}

var dataPath = regexp.MustCompile(`(?s)^(|.*?/)data/([^/]+)/((?:loot_table|predicate|item_modifier|recipe|tags/item)s?)/(.+)\.json$`)

func locate(path string) location {
	if !strings.HasSuffix(path, ".json") {
		return location{path: path}
	}
	parts := dataPath.FindStringSubmatch(path)
	if parts == nil {
		return location{path: path}
	}
	return location{path, parts[1], registryOf(parts[3]), ID(parts[2] + ":" + parts[4])}
}

func registryOf(folder string) Registry { return Registry(strings.TrimSuffix(folder, "s")) }

// stack gives each id its files: those of the outermost packs, and then those of their overlays.
// Any other pack within one is an optional extra, such as the game's experiments.
func (l *listing) stack() {
	byRoot := map[string][]*file{}
	for root := range l.metas {
		byRoot[root] = nil
	}
	for _, f := range l.found {
		byRoot[f.root] = append(byRoot[f.root], f)
	}
	var outermost string
	var skipped []string
	owners := map[location]*file{}
	for i, root := range slices.Sorted(maps.Keys(byRoot)) {
		if i > 0 && strings.HasPrefix(root, outermost) {
			if slices.ContainsFunc(byRoot[root], func(f *file) bool { return f.registry == Tables }) {
				skipped = append(skipped, diag.Printable(strings.TrimSuffix(root, "/")))
			}
			continue
		}
		outermost = root
		l.addLayer(root, byRoot[root], owners)
		for _, overlay := range l.overlays(root) {
			l.addLayer(root, byRoot[overlay], owners)
			delete(byRoot, overlay)
		}
	}
	if skipped != nil {
		l.Warnings = append(l.Warnings, fmt.Sprintf("%s left out, as optional or for other versions of the game: %s",
			show.Counted(len(skipped), "inner pack"), show.Listed(skipped, "and", 10)))
	}
}

// addLayer puts files over those so far. Owners has the pack in which each id was first found.
func (l *listing) addLayer(root string, layer []*file, owners map[location]*file) {
	// A pack for several versions has both spellings of a folder. The singular is the newer, and goes on top.
	slices.SortStableFunc(layer, func(a, b *file) int { return cmp.Compare(len(b.path), len(a.path)) })
	for _, f := range layer {
		key := location{registry: f.registry, id: f.id}
		if other := owners[key]; other != nil && !strings.HasPrefix(other.root, root) && f.registry != itemTags {
			Abort(diag.Errorf(diag.Span{}, "%s and %s have the same id", other.name, f.name).
				Hintf("They are in different packs, and nothing says which one wins. Import one pack at a time."))
		}
		if owners[key] = f; l.files[f.registry] == nil {
			l.files[f.registry] = map[string][]*file{}
		}
		l.files[f.registry][f.id] = append(l.files[f.registry][f.id], f)
	}
}

// overlays returns the roots of a pack's overlays for the newest version that it supports, from the lowest up.
func (l *listing) overlays(root string) (roots []string) {
	meta := l.metas[root]
	if meta == nil || !strings.Contains(string(meta.read(maxFileBytes)), "overlays") {
		return nil // the rest of the file does not bear on loot, and mods leave placeholders in it
	}
	about := l.parse(meta)
	oldest, newest := formats(about.Need("pack"))
	format := max(oldest, min(newest, newestFormat))
	for _, overlay := range about.Get("overlays").Get("entries").Items() {
		if first, last := formats(overlay); first <= format && format <= last {
			roots = append(roots, root+strings.ToLower(overlay.Need("directory").Text())+"/")
		}
	}
	return roots
}

// formats returns the range of major formats that a pack or an overlay is for.
func formats(v *Value) (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	var ends []*Value
	for _, key := range []string{"min_format", "max_format"} {
		if parts := v.Get(key).OneOrMore(); len(parts) > 0 {
			ends = append(ends, parts[0])
		}
	}
	if span := v.Get("supported_formats", "formats", "pack_format"); span.Kind() == Object {
		ends = append(ends, span.Need("min_inclusive"), span.Need("max_inclusive"))
	} else {
		ends = append(ends, span.OneOrMore()...)
	}
	for _, end := range ends {
		first, last = min(first, end.Number().Float64()), max(last, end.Number().Float64())
	}
	return first, last
}
