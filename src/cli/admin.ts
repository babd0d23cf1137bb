import { type Command, Option } from 'commander';
import { messageOf, ServerError } from '../server/errors.js';
import type { AdminAnswers } from '../server/net/admin.js';

const TIMEOUT_MS = 15_000;

/** One subcommand: the request that it makes, and how its answer reads. */
interface Action<Answer> {
  usage: string;
  about: string;
  method?: 'POST';
  path(...values: string[]): string[];
  show(answer: Answer, ...values: string[]): string[];
}

/** Lays rows out in columns, under their heading. */
function table(heading: string[], rows: (string | number)[][]): string[] {
  const cells = [heading, ...rows].map((row) =>
    row.map((cell) => `${typeof cell === 'number' ? Math.round(cell) : cell}`),
  );
  const widths = heading.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0));
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

const ACTIONS: { [Name in keyof AdminAnswers]: Action<AdminAnswers[Name]> } = {
  zones: {
    usage: '',
    about: 'list the zones and instances',
    path: () => ['zones'],
    show: (zones) =>
      table(
        ['zone', 'state', 'players', 'enemies'],
        zones.map(({ zone, state, instance, players, enemies }) => [
          zone,
          instance ? `${state} (instance)` : state,
          players,
          enemies,
        ]),
      ),
  },
  players: {
    usage: '',
    about: 'list the characters that are connected',
    path: () => ['players'],
    show: (players) =>
      table(
        ['id', 'name', 'zone', 'x', 'y', 'hp', 'of'],
        players.map(({ characterId, name, zone, x, y, hp, maxHp }) => [characterId, name, zone, x, y, hp, maxHp]),
      ),
  },
  residents: {
    usage: '<ZONE>',
    about: "list a zone's residents, dead or alive",
    path: (zone) => ['zones', zone, 'residents'],
    show: (residents) =>
      table(
        ['id', 'key', 'type', 'respawns in (s)'],
        residents.map(({ id, key, type, respawnIn }) => [id, key, type, respawnIn ?? 'alive']),
      ),
  },
  explain: {
    usage: '<ZONE> <ENEMY>',
    about: 'say why an enemy, named by its id or key, does what it does',
    path: (zone, enemy) => ['zones', zone, 'enemies', enemy],
    show: ({ summary, ...facts }) => [
      summary,
      ...Object.entries(facts).map(([name, fact]) => `  ${name}: ${JSON.stringify(fact)}`),
    ],
  },
  respawn: {
    usage: '<ZONE> <ENEMY>',
    about: 'bring a dead resident back now',
    method: 'POST',
    path: (zone, enemy) => ['zones', zone, 'enemies', enemy, 'respawn'],
    show: ({ id, key }) => [`Respawned ${key} (${id}).`],
  },
  kick: {
    usage: '<CHARACTER>',
    about: 'disconnect a character',
    method: 'POST',
    path: (character) => ['players', character, 'kick'],
    show: ({ characterId }) => [`Kicked character ${characterId}.`],
  },
  why: {
    usage: '<CHARACTER> <ITEM>',
    about: 'show the kills and transactions by which a character has an item',
    path: (character, item) => ['characters', character, 'items', item],
    show({ held, earlier, entries }, character, item) {
      const rows = entries.map(({ at, quantity, zone, enemyType, key }) => [
        new Date(at).toISOString(),
        `${quantity > 0 ? '+' : ''}${quantity}`,
        key === undefined ? `killed ${enemyType} in ${zone}` : `transaction ${key}`,
      ]);
      if (earlier !== 0) rows.unshift(['earlier', `${earlier}`, 'older than the history shown']);
      return [
        `Character ${character} holds ${held} of ${item}.`,
        ...(rows.length > 0 ? table(['when', 'change', 'cause'], rows) : []),
      ];
    },
  },
};

async function ask(url: string, method: string, path: string[]): Promise<unknown> {
  const secret = process.env.MOBWRIGHT_ADMIN_SECRET?.trim();
  // The secret is checked here because `fetch` would quote a bad header in its error.
  if (!secret || !/^[ -~]+$/.test(secret)) {
    throw new ServerError('options', 'Set MOBWRIGHT_ADMIN_SECRET to the secret that the server was started with.');
  }
  if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
    throw new ServerError('options', '--url must be an address such as http://127.0.0.1:3001.');
  }
  const address = `${url.replace(/\/+$/, '')}/admin/${path.map(encodeURIComponent).join('/')}`;
  const headers = { Authorization: `Bearer ${secret}` };
  const response = await fetch(address, {
    method,
    headers,
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    throw new ServerError('admin', `Cannot reach ${url}: ${messageOf(error.cause ?? error)}.`);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new ServerError(
    'admin',
    `${answer?.error ?? `${url} is no Mobwright server, or hides /admin/ (status ${response.status})`}.`,
  );
}

export function addAdmin(program: Command): void {
  const admin = program
    .command('admin')
    .description('inspect and change a running server')
    .addOption(new Option('--url <URL>', "the server's address").env('MOBWRIGHT_URL').default('http://127.0.0.1:3001'))
    .option('--json', 'print the answer as JSON')
    .addHelpText('after', '\nMOBWRIGHT_ADMIN_SECRET must hold the secret that the server was started with.');
  for (const [name, { usage, about, method = 'GET', path, show }] of Object.entries<Action<never>>(ACTIONS as never)) {
    const command = admin
      .command(`${name} ${usage}`.trim())
      .description(about)
      .configureHelp({ showGlobalOptions: true });
    command.action(async () => {
      const { url, json } = admin.opts<{ url: string; json?: boolean }>();
      const answer = await ask(url, method, path(...command.args));
      // Players choose their names, which must not be able to send codes to the operator's terminal.
      const { printable } = await import('./diagnostics.js');
      console.log(
        json
          ? JSON.stringify(answer, null, 2)
          : show(answer as never, ...command.args)
              .map(printable)
              .join('\n'),
      );
    });
  }
}
