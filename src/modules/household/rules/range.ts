import { dayMs, violation } from 'pawl/protocol';

/** Two dates or two instants. `to` is not included. */
export interface Range {
  from: string;
  to: string;
}

/** A leap year, with room for a change of offset. */
const longestRangeDays = 370;

export function checkRange({ from, to }: Range): void {
  const lengthMs = Date.parse(to) - Date.parse(from);
  if (lengthMs <= 0) throw violation('invalid_range', '`to` must come after `from`.', '/to');
  if (lengthMs > longestRangeDays * dayMs) {
    throw violation('range_too_long', `A range may span ${longestRangeDays} days.`, '/to');
  }
}
