import { sql } from 'drizzle-orm';
import { bigint, uuid } from 'drizzle-orm/pg-core';
import { instant, recordColumns } from '../../model/columns.js';

/** Its column of this name marks a table as adopted. */
export const adoptedVersion = 'pawl_version';

/**
 * The columns that `pawl adopt` adds to a table. They are prefixed, because an old table has an `id`,
 * a `version` or a `created_at` of its own. `key` names a uuid key, if the table has one.
 */
export const adoptedColumns = ({ key = 'pawl_id' } = {}) => ({
  ...recordColumns(),
  id: uuid(key).notNull(),
  version: bigint(adoptedVersion, { mode: 'number' }).notNull(),
  createdAt: instant('pawl_created_at').notNull(),
  updatedAt: instant('pawl_updated_at').notNull(),
});

/** A serial or identity column. The database fills it, so it is null until a new record is read again. */
export const serialKey = (name: string) =>
  bigint(name, { mode: 'number' }).generatedAlwaysAs(sql`default`);
