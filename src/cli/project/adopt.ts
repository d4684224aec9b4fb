import { existsSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Adoption, adoptionSql, isUuid, SetupError } from '../../server/app/cli-entry.js';
import { writeMigration } from './migrations/drizzle-kit.js';
import { journalIn } from './migrations/journal.js';

/** Writes the migration that adopts a table, as the next one of the module in `folder`. */
export function adopt(folder: string, adoption: Adoption): void {
  if (!isUuid(adoption.tenantId))
    throw new SetupError('--tenant takes an id from: pawl list-tenants');
  const journal = journalIn(folder);
  if (!existsSync(journal.tables))
    throw new SetupError(
      `${join(folder, 'tables.ts')} is missing. Name the module's folder with --module.`,
    );
  const path = writeMigration(journal, {
    name: `adopt_${adoption.table.replace(/\W/g, '_')}`,
    custom: true,
  });
  if (!path) throw new SetupError('drizzle-kit wrote no migration.');
  writeFileSync(path, adoptionSql(adoption));
  console.log(`wrote ${relative('.', path)}`);
}
