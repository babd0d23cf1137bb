/** Numbers as they are written around the world. */

/** What a sheet's other cells and its separator say about `1.200`. */
export interface Notation {
  /** Some cell has a comma, or a point, that can only be a decimal mark. */
  readonly decimalComma: boolean;
  readonly decimalPoint: boolean;
  readonly separator?: string;
}

/** Digits with one mark that may part thousands as well as start a fraction. */
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?$/i;
/** Groups of three (or of two, as in India) under one mark, then perhaps a fraction under another. */
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{3}\2|(?<=,)\d{2},)*\d{3})(?:(?!\2)[.,](\d+))?$/;

/** The decimal marks that a cell proves to be in use. */
export function decimalMarks(text: string): string[] {
  return text.split('..', 2).flatMap((part) => {
    const digits = /^[-+−]?(\d+([.,])\d+)\s*[a-z%]*$/i.exec(part.trim());
    return digits && !EITHER.test(digits[1]) ? [digits[2]] : [];
  });
}

function isAmbiguous(digits: string, { decimalComma, decimalPoint, separator }: Notation): boolean {
  if (!EITHER.test(digits)) return false;
  if (digits.includes(',') || decimalComma) return true;
  if (decimalPoint) return false;
  // Semicolons come from places where a point parts thousands, and a fraction is seldom written with a last zero.
  return separator === ';' || digits.endsWith('0');
}

/**
 * Reads unsigned digits with their marks.
 * @returns text that `Number` reads, the cure if there are two readings, or nothing if there is none.
 */
export function readNumeral(digits: string, notation: Notation): string | { cure: string } | undefined {
  if (isAmbiguous(digits, notation)) {
    const fraction = digits.endsWith('0') ? digits.replace(/[.,]?0+$/, '') : `${digits}0`;
    return { cure: `write ${digits.replace(/[.,]/, '')} if the mark parts thousands, or ${fraction} if it is decimal` };
  }
  if (PLAIN.test(digits)) return digits.replace(',', '.');
  const [, whole, , fraction] = GROUPED.exec(digits) ?? [];
  return whole && whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '');
}
