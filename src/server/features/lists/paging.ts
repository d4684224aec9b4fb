import { refusal } from '../../../protocol/index.js';
import type { Statement } from '../../db/database.js';

export interface PageQuery {
  limit?: number;
  cursor?: string;
}

export const defaultPageSize = 50;

export function badCursor() {
  const detail = 'The cursor is not one that this server gave. Leave it out to start again.';
  return refusal('validation_failed', detail, { errors: [{ pointer: '/cursor', detail }] });
}

/** The key of the last row of the page before. */
export function pageKey({ cursor }: PageQuery): number | undefined {
  if (cursor === undefined) return undefined;
  const key = /^k(\d{1,15})$/.exec(Buffer.from(cursor, 'base64url').toString());
  if (!key) throw badCursor();
  return Number(key[1]);
}

export const cursorAfter = (key: number) => Buffer.from(`k${key}`).toString('base64url');

/** Without statistics the planner expects few rows, and would read and sort them all for each page. */
export const inIndexOrder: Statement = { text: `select set_config('enable_sort', 'off', true)` };
