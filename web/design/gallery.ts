import { parsePack } from 'mobwright/yaml';
import { skinsOf } from '../art/skins.js';
import { nameOfPack } from '../editor/pack-file.js';
import { deleteDraft, type KeptDraft, keepDraft, keptDrafts } from '../keep/drafts.js';
import { action, iconButton } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { moment } from '../ui/format.js';
import { portrait } from '../ui/icons.js';
import { openSheet } from '../ui/sheet.js';
import { goTo } from '../url-hash.js';
import { BESTIARY, type Example, GAMES } from './examples.js';
import { fileAccess, openInWorkbench } from './opening.js';

/** Offers the packs to start from: the visitor's own, the bestiary's, and the built-in games'. */
export function showGallery(): void {
  const choosing = (open: () => void) => (): void => {
    sheet.close();
    open();
  };

  function card({ title, description, text }: Example): HTMLElement {
    const onclick = choosing(() => openInWorkbench(text));
    const [skin] = skinsOf(parsePack(text).types);
    return el('button.example', { onclick }, portrait(skin), el('b', {}, title), el('span', {}, description));
  }

  function row({ id, home, text, editedAt }: KeptDraft): HTMLElement {
    const name = nameOfPack(text);
    const where = home === 'design' ? 'the workbench' : home;
    const label = [el('b', {}, name), el('small', {}, `Edited in ${where}, ${moment(editedAt)}`)];
    const restore = (): void => {
      keepDraft(home, text, id);
      item.replaceChildren(...parts);
    };
    const remove = (): void => {
      deleteDraft(id);
      item.replaceChildren(el('small', {}, `Deleted ${name}.`), action('Undo', restore));
    };
    const open = el('button', { onclick: choosing(() => openInWorkbench(text)) }, ...label);
    const parts = [open, iconButton('trash', `Delete ${name}`, remove)];
    const item = el('li', {}, ...parts);
    return item;
  }

  const shelf = (title: string, content: HTMLElement): HTMLElement =>
    el('section', { ariaLabel: title }, el('h3', {}, title), content);
  const drafts = keptDrafts();
  const access = fileAccess();
  const sheet = openSheet(
    'Gallery',
    access?.open === false &&
      action(
        'Back to your file',
        choosing(() => goTo(`#design?file=${access.token}`)),
      ),
    drafts.length > 0 && shelf('Your packs, kept in this browser', el('ul.kept', {}, ...drafts.map(row))),
    shelf('The bestiary', el('div.examples', {}, ...BESTIARY.map(card))),
    shelf('Whole games', el('div.examples', {}, ...GAMES.map(card))),
  );
  sheet.classList.add('wide');
}
