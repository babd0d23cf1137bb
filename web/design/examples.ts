import starter from './starter.yaml?raw';

export interface Example {
  /** Its name in an address, as in `#design?example=kamikaze`. */
  id: string;
  title: string;
  description: string;
  text: string;
}

const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** Reads a pack whose first line is a comment that describes it. */
function exampleOf([path, text]: [string, string]): Example {
  const id = path.replace(/^.*\/|\.yaml$/g, '');
  return { id, title: capitalised(id), description: /^# (.*)/.exec(text)?.[1].replaceAll('`', '') ?? '', text };
}

/** In the bestiary, that line is `# Title: description`. */
function withOwnTitle(example: Example): Example {
  const [, title, description] = /^(.*?): (.*)/.exec(example.description) ?? [];
  return title ? { ...example, title, description: capitalised(description) } : example;
}

const bestiary = import.meta.glob<string>('../../packs/bestiary/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const games = import.meta.glob<string>('../../packs/*.yaml', { query: '?raw', import: 'default', eager: true });

export const BESTIARY = Object.entries({ starter, ...bestiary })
  .map(exampleOf)
  .map(withOwnTitle);
export const GAMES = Object.entries(games).map(exampleOf);

export function exampleNamed(id: string): Example {
  const example = [...BESTIARY, ...GAMES].find((candidate) => candidate.id === id);
  if (!example) throw new Error(`The gallery has no example named “${id}”`);
  return example;
}
