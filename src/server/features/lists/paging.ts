import { refusal } from '../../../protocol/index.js';
import type { Statement } from '../../db/database.js';

export const defaultPageSize = 50;

export function badCursor() {
  const detail = 'The cursor is not one that this server gave. Leave it out to start again.';
  return refusal('validation_failed', detail, { errors: [{ pointer: '/cursor', detail }] });
}

/** Without statistics the planner expects few rows, and would read and sort them all for each page. */
export const inIndexOrder: Statement = { text: `select set_config('enable_sort', 'off', true)` };
