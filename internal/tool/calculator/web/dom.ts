export type Child = Node | string | false | undefined;

/** Makes an element. A text among its children is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, children);
  return made;
}

export function fill(parent: Element, children: Child[]): void {
  const all = document.createDocumentFragment();
  for (const child of children) if (child) all.append(child);
  parent.replaceChildren(all);
}

export const small = (text: string): HTMLElement => element("small", {}, text);
