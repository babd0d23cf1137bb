import { iconButton } from './controls.js';
import { el } from './dom.js';

/** Buttons for a notice, by their text. */
type Actions = Record<string, () => void>;

const SHOWN_MS = 10_000;

function post(role: 'status' | 'alert', text: string, actions: Actions): HTMLElement {
  const buttons = Object.entries(actions).map(([label, act]) => {
    const onclick = (): void => {
      notice.remove();
      act();
    };
    return el('button.action', { onclick }, label);
  });
  const dismiss = iconButton('close', 'Dismiss', () => notice.remove());
  const notice = el('div.notice', { role }, el('p', {}, text), ...buttons, dismiss);
  document.getElementById('notices')?.replaceChildren(notice);
  return notice;
}

/** Tells of something that has been done, for a few seconds. */
export function inform(text: string, actions: Actions = {}): void {
  const notice = post('status', text, actions);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/** Tells of something that could not be done, until it is dismissed or the next notice comes. */
export function complain(text: string, actions: Actions = {}): void {
  post('alert', text, actions);
}

export const clearNotices = (): void => document.getElementById('notices')?.replaceChildren();
