import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { action, can, defineKind, defineModule, isAdmin, list, write } from 'pawl/server';
import { readContract } from '../../../src/cli/contract/read-contract.js';
import { cardsTable, notesTable } from '../lab/tables.js';

/** The contract, after each `[old, new]` replacement in its text. */
export async function reportsContract(...replacements) {
  const text = readFileSync(new URL('openapi.yaml', import.meta.url), 'utf8');
  const folder = mkdtempSync(join(tmpdir(), 'pawl-reports-'));
  const path = join(folder, 'openapi.yaml');
  writeFileSync(
    path,
    replacements.reduce((changed, [old, next]) => changed.replace(old, next), text),
  );
  return readContract(path).finally(() => rmSync(folder, { recursive: true }));
}

/** An API with roles and security schemes of its own, on the lab's tables. */
export async function reportsApi({ seesAll = 'reports:all', memosNeed = 'memos' } = {}) {
  const reports = defineKind({
    name: 'notes',
    table: notesTable,
    scope: ['areaId'],
    visibleTo: (viewer) => sql`${notesTable.ownerId} = ${viewer.userId} or ${viewer.can(seesAll)}`,
    present: (report) => report,
  });
  const memos = defineKind({
    name: 'cards',
    table: cardsTable,
    permission: memosNeed,
    present: (memo) => memo,
  });
  const who = action(async ({ actor }) => ({
    role: actor.role,
    isAdmin: isAdmin(actor),
    approves: can(actor, 'reports:approve'),
  }));
  const handlers = {
    listReports: list({ of: reports }),
    createReport: write({
      locks: ({ body }) => reports.create(body.id),
      apply: ({ actor }, blank, { now }) => ({
        ...blank,
        ownerId: actor.userId,
        areaId: null,
        title: 'draft',
        dueAt: now,
      }),
    }),
    approveReport: write({
      locks: ({ params }) => reports.byId(params.reportId),
      apply: (_, report) => ({ ...report, title: 'approved' }),
    }),
    listMemos: list({ of: memos }),
    createMemo: write({
      locks: ({ body }) => memos.create(body.id),
      apply: (_, blank) => ({ ...blank, text: '' }),
    }),
    greet: who,
    welcome: who,
  };
  const migrations = new URL('../lab/drizzle', import.meta.url);
  return {
    contract: await reportsContract(),
    modules: [defineModule({ name: 'reports', migrations, kinds: [reports, memos], handlers })],
  };
}
