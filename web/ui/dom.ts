export type Child = Node | string | undefined | false;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML'>>;

/** Makes an element from a tag and its classes, such as `div.card.wide`. Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split('.');
  const element = Object.assign(document.createElement(tag as Tag), properties);
  element.classList.add(...classes);
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Sets an element's text, but only if it has changed, to avoid needless layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setVariable<Styled extends HTMLElement>(element: Styled, name: string, value: string | number): Styled {
  element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

/** True for a text field, or the pack editor. */
export const takesText = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('.code, select, input:not([type=checkbox], [type=range])');

/** Calls `listener` for keys that are not meant for a text field, a modal dialog or the browser. */
export function onGameKey(signal: AbortSignal, listener: (event: KeyboardEvent) => void): void {
  const handle = (event: KeyboardEvent): void => {
    const taken = takesText(event.target) || document.querySelector('dialog[open]');
    if (!taken && !event.ctrlKey && !event.metaKey && !event.altKey) listener(event);
  };
  addEventListener('keydown', handle, { signal });
}
