/** Something in a save that did not carry over, because the pack has changed. */
export interface Note {
  kind: "new" | "clamped" | "dropped" | "game";
  /** As the save has it. */
  name: string;
  message: string;
}

export class Notes {
  readonly all: Note[] = [];
  private readonly noted = new Set<string>();

  add(kind: Note["kind"], name: string, message: string): void {
    this.all.push({ kind, name, message });
  }

  /** For what may be met again and again in one list or bag. */
  addOnce(kind: Note["kind"], name: string, message: string): void {
    if (!this.noted.has(message)) this.add(kind, name, message);
    this.noted.add(message);
  }
}
