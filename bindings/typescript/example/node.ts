import { readFileSync, writeFileSync } from "node:fs";
import { levelUp } from "./level-up.js";

writeFileSync("actor.save", await levelUp(readFileSync("starship.luck", "utf8"), console.log));
