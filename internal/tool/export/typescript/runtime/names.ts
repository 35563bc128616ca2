// The typed names that an export declares. A call takes one of these, or plain text.

import type { Input } from "./convert.js";

/** A stat, state, rule or table, with what it gives and what it takes. */
export class Name<Gives, Takes = Gives> {
  /** Only for the compiler. */
  declare readonly types: [Gives, (value: Takes) => Takes];
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** A state with a value for each row. As a whole it gives a list, and takes a list or one value for all. */
export class RowsName<Key extends Input, Gives, Takes> extends Name<Gives[], Takes | readonly Takes[]> {
  row(key: Key): Name<Gives, Takes> {
    return new Name(`${this.text}[${JSON.stringify(key)}]`);
  }
}

export const textOf = (name: { text: string } | string): string => (typeof name === "string" ? name : name.text);
