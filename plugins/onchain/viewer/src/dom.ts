export type Child = Node | string | undefined;

/** Makes an element. Strings become text nodes, so nothing from a chat is ever read as markup. */
export function el<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Child | Child[])[]): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat()) {
    if (child) element.append(typeof child === "string" ? visible(child) : child);
  }
  return element;
}

// Direction overrides could make code read as something else.
function visible(text: string): string {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd");
}

/** A block of code, which the keyboard can scroll. */
export function code(content: string | Child[], className = ""): HTMLElement {
  const block = el("pre", className, el("code", "", content));
  block.tabIndex = 0;
  return block;
}

export function fold(summary: Child[], ...body: Child[]): HTMLDetailsElement {
  return el("details", "", el("summary", "", summary), body);
}

export function facts(rows: Record<string, Child>): HTMLElement {
  return el("dl", "", Object.entries(rows).flatMap(([name, value]) => (value ? [el("dt", "", name), el("dd", "", value)] : [])));
}
