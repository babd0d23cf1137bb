/** Numbers as they are written around the world. */

/** What a sheet's other cells and its separator say about `1.200`. */
export interface Notation {
  /** Some cell has a comma, or a point, that can only be a decimal mark. */
  readonly decimalComma: boolean;
  readonly decimalPoint: boolean;
  readonly separator?: string;
}

/** Matches a number such as 1.200, whose one mark could be a thousands separator or a decimal point. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?$/i;
/**
 * Matches groups of three digits (or two, as in India) with one separator, then an optional fraction after a different
 * mark.
 */
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{3}\2|(?<=,)\d{2},)*\d{3})(?:(?!\2)[.,](\d+))?$/;

/** The decimal marks that a cell proves to be in use. */
export function decimalMarks(text: string): string[] {
  return text.split('..', 2).flatMap((part) => {
    const digits = /^[-+−]?(\d+([.,])\d+)\s*[a-z%]*$/i.exec(part.trim());
    return digits && !AMBIGUOUS.test(digits[1]) ? [digits[2]] : [];
  });
}

function isAmbiguous(digits: string, { decimalComma, decimalPoint, separator }: Notation): boolean {
  if (!AMBIGUOUS.test(digits)) return false;
  if (digits.includes(',') || decimalComma) return true;
  if (decimalPoint) return false;
  // Locales that use semicolons in CSV use a point for thousands. Also, a fraction is seldom written with a trailing
  // zero.
  return separator === ';' || digits.endsWith('0');
}

/**
 * Reads unsigned digits with their marks.
 * @returns text that `Number` can parse, advice for the user if the digits are ambiguous, or undefined if they are not
 * a number.
 */
export function readNumeral(digits: string, notation: Notation): string | { advice: string } | undefined {
  if (isAmbiguous(digits, notation)) {
    const fraction = digits.endsWith('0') ? digits.replace(/[.,]?0+$/, '') : `${digits}0`;
    return {
      advice: `write ${digits.replace(/[.,]/, '')} if the mark parts thousands, or ${fraction} if it is decimal`,
    };
  }
  if (PLAIN.test(digits)) return digits.replace(',', '.');
  const [, whole, , fraction] = GROUPED.exec(digits) ?? [];
  return whole && whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '');
}
