import { parsePack } from 'mobwright/yaml';
import { PALETTE, readColor } from '../art/color.js';
import { PROPS } from '../art/props.js';
import { type Skin, skinsOf } from '../art/skins.js';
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

/** An example's star is its first type or, if the player has skills, the player in the colour of the first. */
function withStar(example: Example): Example & { skin: Skin; isPlayers: boolean } {
  const { player, skills, types } = parsePack(example.text);
  const weapon = skills.find(({ id }) => id === player.skills[0]);
  if (!weapon) return { ...example, skin: skinsOf(types)[0], isPlayers: false };
  const skin = { sprite: PROPS.wanderer, color: readColor(weapon.data?.color) ?? PALETTE.lime, upright: true };
  return { ...example, skin, isPlayers: true };
}

/** Offers the packs to start from: the visitor's own, the bestiary's, and the built-in games'. */
export function showGallery(): void {
  const choosing = (open: () => void) => (): void => {
    sheet.close();
    open();
  };

  function card({ title, description, text, skin }: Example & { skin: Skin }): HTMLElement {
    const onclick = choosing(() => openInWorkbench(text));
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
  const cards = (examples: typeof bestiary): HTMLElement => el('div.examples', {}, ...examples.map(card));
  const bestiary = BESTIARY.map(withStar);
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
    shelf('The bestiary', cards(bestiary.filter(({ isPlayers }) => !isPlayers))),
    shelf('The player’s weapons and skills', cards(bestiary.filter(({ isPlayers }) => isPlayers))),
    shelf('Whole games', cards(GAMES.map(withStar))),
  );
  sheet.classList.add('wide');
}
