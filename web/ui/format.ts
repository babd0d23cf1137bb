const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export const whole = (value: number): string => WHOLE.format(value);

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;
}

const MOMENT = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

/** A date and time, from milliseconds since 1970. */
export const moment = (time: number): string => MOMENT.format(time);
