import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq, sql } from 'drizzle-orm';
import { defineKind, defineModule, list } from 'pawl/server';
import { readContract } from '../../../src/cli/contract/read-contract.js';
import { specimensTable as table } from './tables.js';

/** The contract, after each `[old, new]` replacement in its text. */
export async function specimensContract(...replacements) {
  const text = readFileSync(new URL('openapi.yaml', import.meta.url), 'utf8');
  const folder = mkdtempSync(join(tmpdir(), 'pawl-specimens-'));
  const path = join(folder, 'openapi.yaml');
  writeFileSync(
    path,
    replacements.reduce((changed, [old, next]) => changed.replace(old, next), text),
  );
  return readContract(path).finally(() => rmSync(folder, { recursive: true }));
}

const specimens = defineKind({
  name: 'specimens',
  table,
  visibleTo: ({ userId }) => sql`${table.ownerId} is null or ${table.ownerId} = ${userId}`,
  present: (specimen) => ({
    ...specimen,
    serial: specimen.serial?.toString() ?? null,
    shout: specimen.name.toUpperCase(),
  }),
});

export const handlers = {
  listSpecimens: list({ of: specimens, newestFirst: true }),
  listShelf: list({ of: specimens, where: ({ params }) => eq(table.shelfId, params.shelfId) }),
};

const migrations = new URL('drizzle', import.meta.url);

/** An API with a column of each type that a list can compare. */
export const specimensApi = async () => ({
  contract: await specimensContract(),
  modules: [defineModule({ name: 'specimens', migrations, kinds: [specimens], handlers })],
});
