// The manual's blocks of code, as HTML that needs no script.
import { deflateSync } from 'node:zlib';

const COLORED = ['js', 'mjs', 'ts', 'tsx', 'json', 'yaml', 'sh'];
/** Each group's name is its class. */
const TOKENS = new RegExp(
  [
    /(?<remark>(?<=^|\s)(?:# |\/\/).*)/,
    /(?<text>(?<!\w)(?:"[^"\n]*"|'[^'\n]*'|`[^`]*`))/,
    /(?<name>\b[\w-]+(?=:(?:\s|$)))/,
    /(?<amount>(?<![\w-])-?\d[\d._]*(?:ms|[smh%])?(?!\w))/,
    /(?<keyword>(?<![.-])\b(?:import|export|from|const|let|function|return|if|else|for|of|new|await|async)(?= ))/,
    /[&<>"]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** @param {string} code */
function colored(code) {
  return code.replace(TOKENS, (token, ...rest) => {
    const kind = Object.entries(rest.at(-1)).find(([, text]) => text !== undefined)?.[0];
    return kind ? `<span class="${kind}">${escapeHtml(token)}</span>` : escapeHtml(token);
  });
}

/**
 * @param {string} code
 * @param {string} info The words after a fence: a language, and perhaps `file=NAME`.
 * @param {string} playground The playground's address. A whole pack gets a link that opens it in the workbench there.
 */
export function codeBlock(code, info, playground) {
  const [, language, file = ''] = /^(\w*)(?: file=(\S+))?/.exec(info) ?? [];
  const isPack = language === 'yaml' && /^format:/m.test(code) && /^enemies:/m.test(code) && !/^include:/m.test(code);
  const address = isPack && `${playground}#design?pack=${deflateSync(`${code.trimEnd()}\n`).toString('base64url')}`;
  const link = address ? `<a href="${address}">Open in the workbench</a>` : '';
  const caption = file || link ? `<figcaption><span>${escapeHtml(file)}</span>${link}</figcaption>` : '';
  return `<figure>${caption}<pre><code>${COLORED.includes(language) ? colored(code) : escapeHtml(code)}</code></pre></figure>`;
}
