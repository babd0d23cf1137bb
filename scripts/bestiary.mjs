// Makes docs/bestiary.md from the packs in packs/bestiary, so that the page cannot differ from what is tested.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Each section's title, what it teaches, and its packs. */
const SECTIONS = [
  [
    'Monsters',
    'A skill is a cooldown, a range, a wind-up and a list of effects. A reaction runs effects when something happens. These need nothing more.',
    'kamikaze shielder healer necromancer frost-mage poison-trail vampire thorns mimic egg puller boss',
  ],
  [
    'Patterns',
    'Shots can turn, slow down, home, and set off further effects. `repeat` makes a pattern of them. Angles are radians.',
    'spiral homing splitting laser',
  ],
  [
    'Weapons',
    "A player's skills fire by themselves. `factor` is a share of the player's `damage`, so one upgrade strengthens them all.",
    'wand aura orbit piercing chain',
  ],
  ['Sides', 'Any type can be on any side, and every skill works the same there.', 'pet turret charm escort war'],
];

const INTRODUCTION = `# Bestiary

Each entry is a whole pack, with no code. Copy the one nearest to your idea, and change it. They ship in the package's \`packs/bestiary\` folder, so this lets a bot fight one:

\`\`\`js
import { simulate } from 'mobwright/lab';
import { loadPack } from 'mobwright/node';

const pack = await loadPack('node_modules/mobwright/packs/bestiary/kamikaze.yaml');
console.log(simulate(pack, { bot: 'idle', duration: 30 }).deathLog);
\`\`\`

[Skills](skills.md) and [factions](factions.md) give the rules, and [pack fields](pack-fields.md) every field. \`data\` is for your renderer: the playground reads \`color\` and \`figure\` from it.
`;

/** @param {string} name */
function entry(name) {
  const text = readFileSync(new URL(`../packs/bestiary/${name}.yaml`, import.meta.url), 'utf8').replaceAll(
    '\r\n',
    '\n',
  );
  const [, title, first, rest, pack] = /** @type {RegExpExecArray} */ (/^# (.+?): (.)(.*)\n([\s\S]*)/.exec(text));
  return { title, section: `### ${title}\n\n${first.toUpperCase()}${rest}\n\n\`\`\`yaml\n${pack}\`\`\`\n` };
}

export function bestiaryPage() {
  const sections = SECTIONS.map(([title, lesson, names]) => ({ title, lesson, entries: names.split(' ').map(entry) }));
  const contents = sections.map(({ title, entries }) => {
    const links = entries.map((each) => `[${each.title}](#${each.title.toLowerCase().replaceAll(' ', '-')})`);
    return `- **${title}:** ${links.join(', ')}\n`;
  });
  const bodies = sections.flatMap(({ title, lesson, entries }) => [
    `## ${title}\n\n${lesson}\n`,
    ...entries.map(({ section }) => section),
  ]);
  return [INTRODUCTION, contents.join(''), ...bodies].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../docs/bestiary.md', import.meta.url), bestiaryPage());
}
