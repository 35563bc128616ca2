# What the build, test and bench scripts of every language share.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^  "version": "\(.*\)",$/\1/p' "$root/bindings/typescript/package.json")
os=$(go env GOOS) arch=$(go env GOARCH)
jna=${JNA_JAR:-/usr/share/java/jna.jar}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# output [DIR] makes the folder for a package, and prints its whole path.
output() { mkdir -p "${1:-$here/dist}" && (cd "${1:-$here/dist}" && pwd); }

# licences DIR writes ours, and those of all that is linked into the engine.
licences() {
  cp "$root/LICENSE" "$1/LICENSE"
  {
    echo "Go $(go env GOROOT)"
    go list -C "$root" -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./bindings/internal/bridge | sort -u
  } | while read -r name dir; do
    printf '==== %s ====\n\n' "$name"
    find "$dir" -maxdepth 1 -iname 'licen[cs]e*' -exec cat {} +
    echo
  done >"$1/THIRD-PARTY-LICENSES"
}

# library DIR builds the C library, for the platform that GOOS, GOARCH and CC name.
library() {
  local file=libluck.so link=-Wl,-soname,libluck.so
  case $os in
    darwin) file=libluck.dylib link=-Wl,-install_name,@rpath/libluck.dylib ;;
    windows) file=luck.dll link=-Wl,--out-implib,$scratch/luck.lib ;;
  esac
  CGO_ENABLED=1 go build -C "$root" -buildmode=c-shared -trimpath -ldflags "-s -w -extldflags '$link'" -o "$scratch/$file" ./bindings/c
  mkdir -p "$1" && mv "$scratch/$file" "$1"
}

# game moves to an empty folder outside the checkout, and fills it with the packs
# that the examples and tests read. The pinned rolls come from the Go tests: their
# pack, and a line of rule, seed and rolls for each case.
game() {
  mkdir "$scratch/game" && cd "$scratch/game"
  cp -R "$root"/packs/games/*.luck "$root"/bindings/testdata/* .
  sed -n '/^const pinned = `$/,/^`$/p' "$root/golden_test.go" | sed '1d;$d' >pinned.luck
  sed -n 's/math\.MaxUint64/18446744073709551615/; s/^[[:space:]]*{"\([^"]*\)", \([0-9]*\), "\([^"]*\)"},$/\1;\2;\3/p' "$root/golden_test.go" >pinned.txt
  [ "$(wc -l <pinned.txt)" -ge 10 ] || fail "cannot find the pinned rolls in golden_test.go"
}

# replay DRIVER... has a binding's driver make generated calls, and compares its answers with Go's.
replay() {
  [ -x "$scratch/replay" ] || go build -C "$root" -ldflags=-w -o "$scratch/replay" ./bindings/internal/replay
  "$scratch/replay" "$@"
}

# snippet LANGUAGE [PAGE] prints a page's example in that language.
snippet() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/${2:-docs/bindings.md}" | sed '1d;$d' | grep . || fail "found no example in $1"; }

fail() { echo "FAIL: $*" >&2; exit 1; }

# prove PACK RULE [FIELD] reads an example's output. Its "rolls:" must be pinned
# in the Go tests, and its "later:" must be how Go goes on from its actor.save.
prove() {
  local printed rolls later
  printed=$(tr -d '\r') && echo "$printed"
  rolls=$(sed -n 's/^rolls: //p' <<<"$printed")
  [ -n "$rolls" ] && grep -A1 -F "\"$2\", \"${3:-}\"," "$root/golden_test.go" | grep -qF "\"$rolls\")" || fail "these are not the pinned rolls"
  later=$(go run -C "$root" ./bindings/internal/resume "$PWD/actor.save" "$PWD/$1" "${@:2}")
  grep -qxF "later: $later" <<<"$printed" || fail "from that save, Go rolls $later"
  rm actor.save
}
