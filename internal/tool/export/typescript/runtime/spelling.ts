// Values as a save spells them, with rows as their keys.

import { bottom, div, isNum, maxBits, mul, type Num, neg, ratio, top } from "./number.js";
import { compareTexts, isList, keyOf, Rec, type Value } from "./value.js";

/** In lowest terms: "25/69", "7". */
export const exactly = (x: Num): string => (bottom(x) === 1n ? `${top(x)}` : `${top(x)}/${bottom(x)}`);

/** As a decimal if it has one of up to 20 places. */
function spellNumber(x: Num): string {
  const [n, d, unit] = [top(x), bottom(x), 10n ** 20n];
  if (d === 1n || unit % d !== 0n) return exactly(x);
  const digits = ((n < 0n ? -n : n) * (unit / d)).toString().padStart(21, "0");
  return `${n < 0n ? "-" : ""}${digits.slice(0, -20)}.${digits.slice(-20).replace(/0+$/, "")}`;
}

function escaped(character: string): string {
  if (character === "\n") return "\\n";
  return '"\\'.includes(character) ? `\\${character}` : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function spell(value: Value): string {
  const v = keyOf(value);
  if (isNum(v)) return spellNumber(v);
  if (typeof v === "string") return `"${v.replace(/["\\\p{Cc}\u2028\u2029]/gu, escaped)}"`;
  if (v instanceof Rec) return `{ ${v.shape.written.map((i) => `${v.shape.names[i]}: ${spell(v.fields[i])}`).join(", ")} }`;
  return isList(v) ? `[${v.map(spell).join(", ")}]` : String(v);
}

/** For a message. */
export function brief(v: Value): string {
  const text = spell(v);
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

/** Takes names and fields in the order that they are written. */
export function recordOf(written: string[], fields: Value[]): Rec {
  const names = written.slice().sort(compareTexts);
  const shape = { names, written: written.map((name) => names.indexOf(name)) };
  return new Rec(
    shape,
    names.map((name) => fields[written.indexOf(name)]),
  );
}

const units: Record<string, [bigint, bigint]> = { "%": [1n, 100n], ms: [1n, 1000n], s: [1n, 1n], min: [60n, 1n], h: [3600n, 1n] };

/** Reads "-12.5%", "1/3" or "250ms". */
export function readNumber(text: string): Num | undefined {
  const parts = text.replace(/^-/, "").split("/");
  const [x, divisor] = [...parts, "1"].map((part) => {
    const match = part.length < (4 * maxBits) / 3 ? /^(\d+(?:_\d+)*)(?:\.(\d+(?:_\d+)*))?(%|ms|s|min|h)?$/.exec(part) : null;
    if (!match) return undefined;
    const [whole, decimals] = [match[1], match[2] ?? ""].map((digits) => digits.replace(/_/g, ""));
    return mul(ratio(BigInt(whole + decimals), 10n ** BigInt(decimals.length)), ratio(...units[match[3] ?? "s"]));
  });
  if (x === undefined || !divisor || parts.length > 2) return undefined;
  return div(text[0] === "-" ? neg(x) : x, divisor);
}

const maxNesting = 200;

/** Reads back what spell writes, and passes over a comment after it. */
export function read(text: string): Value | undefined {
  const tokens = (text.match(/"[^"\\]*(?:\\.[^"\\]*)*"|#.*|[^\s"#[\]{},:]+|\S/g) ?? []).filter((token) => token[0] !== "#");
  let at = 0;
  const skip = (token: string): boolean => tokens[at] === token && ++at > 0;

  function value(depth: number): Value | undefined {
    const token = tokens[at++] ?? "";
    if (token === "true" || token === "false") return token === "true";
    if (token[0] === '"') return readText(token);
    if (token !== "[" && token !== "{") return readNumber(token);
    const [end, names, parts] = [token === "[" ? "]" : "}", new Set<string>(), [] as Value[]];
    while (!skip(end)) {
      if (token === "{" && (names.add(tokens[at++]).size === parts.length || !skip(":"))) return undefined;
      const part = depth < maxNesting ? value(depth + 1) : undefined;
      if (part === undefined || !(skip(",") || tokens[at] === end)) return undefined;
      parts.push(part);
    }
    return token === "[" ? parts : recordOf([...names], parts);
  }

  const result = value(0);
  return at === tokens.length ? result : undefined;
}

function readText(token: string): string | undefined {
  try {
    return JSON.parse(token) as string;
  } catch {
    return undefined;
  }
}
