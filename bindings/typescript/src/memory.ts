// Values, to and from the engine's memory. The layout is luck_value's, in luck.h.

import { Exact, LuckError, type Value } from "./types.js";

const NUMBER = 1, BOOL = 2, TEXT = 3, LIST = 4, RECORD = 5;
const COUNT_AT = 4, NUMBER_AT = 8, DATA_AT = 16, NAME_AT = 24, CELL = 32;
const MAX_DEPTH = 200, MAX_BYTES = 256 << 20, KEPT_BYTES = 1 << 16;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface Heap {
  memory: WebAssembly.Memory;
  allocate(size: number): bigint;
  release(address: bigint): void;
}

/** A file's bytes, which cross as a text. */
export class Bytes {
  constructor(readonly data: Uint8Array) {}
}

export class Memory {
  private bytes: Uint8Array = new Uint8Array();
  private view: DataView = new DataView(new ArrayBuffer(0));
  // Keys and field names come again and again, and decoding one costs more than a roll.
  private readonly known = Array.from({ length: 1024 }, () => ({ bytes: new Uint8Array(), text: "" }));
  private start = 0;
  private size = 0;
  private next = 0;

  constructor(private readonly heap: Heap) {}

  /** Any call can grow the memory, which empties the old views. */
  fresh(): DataView {
    if (this.bytes.length === 0) {
      this.bytes = new Uint8Array(this.heap.memory.buffer);
      this.view = new DataView(this.heap.memory.buffer);
    }
    return this.view;
  }

  read(cell: number): Value | null {
    const view = this.fresh();
    const kind = view.getInt32(cell, true);
    if (kind === NUMBER) return view.getFloat64(cell + NUMBER_AT, true);
    if (kind === BOOL) return view.getFloat64(cell + NUMBER_AT, true) !== 0;
    const count = view.getUint32(cell + COUNT_AT, true), data = view.getUint32(cell + DATA_AT, true);
    if (kind === TEXT) return this.text(data, count);
    return kind === LIST ? this.list(data, count) : kind === RECORD ? this.record(data, count) : null;
  }

  private list(first: number, count: number): Value[] {
    const items: Value[] = [];
    for (let i = 0; i < count; i++) items.push(this.read(first + i * CELL) as Value);
    return items;
  }

  private record(first: number, count: number): Value {
    const record: Record<string, Value> = {};
    for (let cell = first; count-- > 0; cell += CELL) {
      const name = this.terminated(cell + NAME_AT), value = this.read(cell) as Value;
      if (name !== "__proto__") record[name] = value;
      else Object.defineProperty(record, name, { value, enumerable: true, writable: true, configurable: true });
    }
    return record;
  }

  /** Reads the C string that a field points to. */
  terminated(field: number): string {
    const start = this.fresh().getUint32(field, true);
    let end = start;
    while (this.bytes[end] !== 0) end++;
    return this.text(start, end - start);
  }

  private text(start: number, length: number): string {
    const bytes = this.bytes;
    if (length > 64) return decoder.decode(bytes.subarray(start, start + length));
    let slot = 0;
    for (let i = 0; i < length; i++) slot = (slot * 31 + bytes[start + i]) & 1023;
    const known = this.known[slot], kept = known.bytes;
    let same = kept.length === length;
    for (let i = 0; same && i < length; i++) same = kept[i] === bytes[start + i];
    if (!same) known.text = decoder.decode((known.bytes = bytes.slice(start, start + length)));
    return known.text;
  }

  /** Writes values in a row, perhaps with names, and returns their address. They stay until the next write. */
  write(values: readonly unknown[], names?: readonly string[]): number {
    this.reserve(extent(values, names, 0));
    return this.cells(values, names);
  }

  /** Writes a C string, and returns its address. */
  writeText(text: string): number {
    this.reserve(nameBytes(text));
    this.put(text);
    return this.start;
  }

  /** Writes a text or its bytes, and returns their address and length. */
  writeContent(content: string | Uint8Array): [number, number] {
    const cell = this.write([asText(content)]);
    return [this.view.getUint32(cell + DATA_AT, true), this.view.getUint32(cell + COUNT_AT, true)];
  }

  private reserve(size: number): void {
    if (size > this.size || (this.size > KEPT_BYTES && size <= KEPT_BYTES)) {
      this.heap.release(BigInt(this.start));
      this.size = Math.max(size, KEPT_BYTES);
      this.start = Number(this.heap.allocate(this.size));
    }
    this.next = this.start;
    this.fresh();
  }

  private cells(values: readonly unknown[], names?: readonly string[]): number {
    const first = this.next;
    this.next += values.length * CELL;
    for (let i = 0; i < values.length; i++) {
      this.cell(first + i * CELL, values[i]);
      if (!names) continue;
      this.point(first + i * CELL + NAME_AT, this.next);
      this.put(names[i]);
    }
    return first;
  }

  private cell(at: number, value: unknown): void {
    let kind = NUMBER, count = 0, data = this.next;
    if (typeof value === "number" || typeof value === "boolean") {
      this.view.setFloat64(at + NUMBER_AT, +value, true);
      (kind = typeof value === "number" ? NUMBER : BOOL), (data = 0);
    } else if (typeof value === "string" || value instanceof Bytes) {
      (kind = TEXT), (count = this.put(value));
    } else if (typeof value === "bigint" || value instanceof Exact) {
      count = this.put(digits(value));
    } else if (Array.isArray(value)) {
      (kind = LIST), (count = value.length);
      this.cells(value);
    } else {
      const names = Object.keys(value as object);
      (kind = RECORD), (count = names.length);
      this.cells(Object.values(value as object), names);
    }
    this.view.setInt32(at, kind, true);
    this.view.setUint32(at + COUNT_AT, count, true);
    this.point(at + DATA_AT, data);
  }

  /** Go's pointers have 64 bits even in WebAssembly, and an earlier call's bytes may lie in the upper half. */
  private point(field: number, address: number): void {
    this.view.setUint32(field, address, true);
    this.view.setUint32(field + 4, 0, true);
  }

  /** Writes a text and a NUL, keeps the next cell aligned, and returns the text's length. */
  private put(text: string | Bytes): number {
    const room = this.bytes.subarray(this.next, this.start + this.size);
    const length = typeof text === "string" ? encoder.encodeInto(text, room).written : (room.set(text.data), text.data.length);
    room[length] = 0;
    this.next += (length + 8) & ~7;
    return length;
  }
}

export function asText(content: string | Uint8Array): string | Bytes {
  if (typeof content === "string") return content;
  if (content instanceof Uint8Array) return new Bytes(content);
  throw new TypeError(`expected a string or a Uint8Array, but got ${String(content)}`);
}

const digits = (value: bigint | Exact): string => String(value instanceof Exact ? value.text : value);
const textBytes = (text: string): number => 3 * text.length + 8;

/** A name crosses as a C string, which a NUL would cut short. */
function nameBytes(text: string): number {
  if (typeof text !== "string" || text.includes("\0")) throw new TypeError(`expected a name or an expression, but got ${JSON.stringify(text)}`);
  return textBytes(text);
}

/** The most bytes that values can take. It refuses what is no value, before any is written. */
function extent(values: readonly unknown[], names: readonly string[] | undefined, depth: number): number {
  let size = values.length * CELL;
  for (let i = 0; i < values.length && size <= MAX_BYTES && depth <= MAX_DEPTH; i++) {
    const value = values[i];
    if (names) size += nameBytes(names[i]);
    if (typeof value !== "number" && typeof value !== "boolean") size += inside(value, depth);
  }
  if (size > MAX_BYTES || depth > MAX_DEPTH) throw new LuckError("limit", "the value is larger than a pack can hold");
  return size;
}

function inside(value: unknown, depth: number): number {
  if (typeof value === "string") return textBytes(value);
  if (value instanceof Bytes) return value.data.length + 8;
  if (typeof value === "bigint" || value instanceof Exact) return textBytes(digits(value));
  if (Array.isArray(value)) return extent(value, undefined, depth + 1);
  const sort = Object.prototype.toString.call(value).slice(8, -1);
  if (sort === "Object") return extent(Object.values(value as object), Object.keys(value as object), depth + 1);
  throw new TypeError(`expected a number, boolean, string, array or plain object, but got ${sort}`);
}
