//go:build wasip1

// Wasm is the engine of the npm package. Its exports are the bridge's own.
package main

import _ "github.com/luck-engine/luck/bindings/internal/bridge"

func main() {}
