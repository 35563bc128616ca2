// Bundles the extension, and packs it as luck.vsix.

import { copyFileSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

await build({
  entryPoints: ["extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
copyFileSync("../../LICENSE", "LICENSE");
await createVSIX({ packagePath: "luck.vsix", dependencies: false });
