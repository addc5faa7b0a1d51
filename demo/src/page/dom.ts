/** Builds the page from nodes and text. No string is ever parsed as markup. */

export type Child = Node | string;

type Tags = HTMLElementTagNameMap;

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(text: string, onclick: (event: MouseEvent) => void): HTMLButtonElement {
  return element('button', { type: 'button', onclick }, text);
}

export function field(label: string, control: HTMLElement): HTMLElement {
  return element('label', { className: 'field' }, element('span', {}, label), control);
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setUnavailable(control: HTMLElement, isUnavailable: boolean): void {
  control.ariaDisabled = String(isUnavailable);
}
