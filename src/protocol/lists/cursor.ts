import type { ListSort } from './query.js';
import { sortedPart } from './text.js';
import { type ListValue, valueTypeOf } from './values.js';

/** A row's place in a list: its value for each sort, and its ordinal, which breaks ties. */
export interface ListPlace {
  values: (ListValue | null)[];
  ordinal: number;
}

const sortText = (sorts: readonly ListSort[]) =>
  sorts.map(({ field, descending }) => (descending ? '-' : '') + field).join();

/**
 * A cursor is `k`, the ordinal, and for a sorted list the JSON of its sort and values, in base64url.
 * It needs no signature: it holds only what its row showed, and a forged one opens no other rows.
 */
export function writeListCursor(
  { values, ordinal }: ListPlace,
  sorts: readonly ListSort[],
): string {
  const short = values.map((value) => (typeof value === 'string' ? sortedPart(value) : value));
  const text = `k${ordinal}${sorts.length > 0 ? JSON.stringify([sortText(sorts), ...short]) : ''}`;
  return btoa(String.fromCharCode(...new TextEncoder().encode(text)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

function decode(cursor: string): [ordinal?: number, sort?: unknown, ...values: unknown[]] {
  try {
    const binary = atob(cursor.replaceAll('-', '+').replaceAll('_', '/'));
    const text = new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
    const [, ordinal, json = '[""]'] = /^k(\d{1,15})(\[.*)?$/s.exec(text) ?? [];
    return ordinal ? [Number(ordinal), ...(JSON.parse(json) as unknown[])] : [];
  } catch {
    return [];
  }
}

/** A row may hold what no filter can ask for: a date of `infinity`, or a value outside its enum. */
function readValue({ type }: ListSort, value: unknown): ListValue | null | undefined {
  if (typeof value === 'object') return value ? undefined : null;
  const text = String(value);
  if ((type === 'date' || type === 'instant') && /^-?infinity$/.test(text)) return text;
  return valueTypeOf(typeof type === 'string' && type !== 'code' ? type : 'text').read(text);
}

/** Gives the cursor's place, or what is wrong with it. */
export function readListCursor(cursor: string, sorts: readonly ListSort[]): ListPlace | string {
  const foreign = 'is not one that this list gave';
  const [ordinal, sort, ...given] = decode(cursor);
  if (ordinal === undefined) return foreign;
  if (sort !== sortText(sorts)) return 'belongs to another sort';
  const values = sorts.map((sort, at) => readValue(sort, given[at]));
  if (given.length !== sorts.length || !values.every((value) => value !== undefined))
    return foreign;
  return { values, ordinal };
}
