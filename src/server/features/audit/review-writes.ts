import { mintId } from '../../../protocol/index.js';
import type { ChangeListener } from '../../engine/changes.js';
import { appendStatements } from '../../engine/persist.js';
import { reviewItems } from './tables.js';

/** Stores the review items that mutations have raised. */
export const writeReviews: ChangeListener = ({ reviews }, tenantId) => {
  if (reviews.length === 0) return undefined;
  const rows = reviews.map(({ mutation, item: { type, detail, recordId = null, data = {} } }) => {
    const { deviceId } = mutation.input.actor;
    return { id: mintId(), type, detail, recordId, data, operation: mutation.name, deviceId };
  });
  return { statements: appendStatements([[reviewItems, rows]], tenantId) };
};
