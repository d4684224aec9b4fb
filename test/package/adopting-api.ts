import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { pgTable, text } from 'drizzle-orm/pg-core';
import {
  adoptedColumns,
  defineKind,
  defineModule,
  increment,
  list,
  mergePatch,
  read,
  serialKey,
  write,
} from 'pawl/server';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { firstTenantId } from '../../src/server/app/first-owner.js';
import { adoptionSql } from '../../src/server/schema/adoption/migration.js';

/** The API of `pawl init`, over an old table in place of its own. */
export function adoptingApi(folder, key) {
  mkdirSync(join(folder, 'meta'));
  const entries = [{ tag: 'adopt', when: 1, breakpoints: true }];
  writeFileSync(join(folder, 'meta/_journal.json'), JSON.stringify({ entries }));
  writeFileSync(
    join(folder, 'adopt.sql'),
    adoptionSql({ table: 'memos', key, tenantId: firstTenantId }),
  );
  const table = pgTable('memos', {
    ...adoptedColumns({ key }),
    ...(!key && { number: serialKey('id') }),
    title: text('title').notNull(),
  });
  const notes = defineKind({
    name: 'notes',
    table,
    visibleTo: ({ isAdmin }) => sql`${table.title} <> 'private' or ${isAdmin}`,
    present: (note) => note,
  });
  const handlers = {
    listNotes: list({ of: notes }),
    getNote: read({ record: ({ params }) => notes.read(params.noteId) }),
    createNote: write({
      locks: ({ body }) => notes.create(body.id),
      apply: ({ body }, blank) => ({ ...blank, number: null, title: body.title }),
    }),
    updateNote: write({
      locks: ({ params }) => notes.byId(params.noteId),
      apply: ({ body }, note) => increment(mergePatch(note, body)),
    }),
  };
  const modules = [defineModule({ name: 'main', migrations: folder, kinds: [notes], handlers })];
  return async () => ({ contract: await readContract('templates/api/openapi.yaml'), modules });
}
