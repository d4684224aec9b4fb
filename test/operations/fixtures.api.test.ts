import { readdirSync, readFileSync } from 'node:fs';
import { readSettings } from 'pawl/server';
import { expect, onTestFinished, test } from 'vitest';
import { runPawl } from '../../scripts/support/process.js';
import { openDatabase } from '../../src/server/db/open.js';
import { createDatabase } from '../support/database.js';
import { startOwn } from './holdable.js';

const folder = 'test/operations/fixtures';

/** A new epoch empties these, since every cursor resets. */
const emptied = ['pawl.departures', 'pawl.past_rows', 'pawl.horizons'];

test.each(readdirSync(folder))(
  'the backup of version %s restores whole, and reads the same',
  async (version) => {
    const { owner, queued, rows, reads } = JSON.parse(
      readFileSync(`${folder}/${version}/facts.json`, 'utf8'),
    );
    const database = await createDatabase();
    onTestFinished(database.drop);
    const restored = await runPawl(
      ['restore', '--move', `${folder}/${version}/backup.gz`],
      database.env,
    ).exited;
    expect(restored).toMatchObject({ code: 0 });

    const db = await openDatabase(readSettings(database.env));
    const names = Object.keys(rows).filter((name) => !emptied.includes(name));
    const found = await db
      .batch(names.map((name) => ({ text: `select from ${name}` })))
      .finally(db.close);
    expect(rows).toMatchObject(Object.fromEntries(names.map((name, n) => [name, found[n].length])));

    const server = await startOwn({ database });
    const signIn = async ({ email, password }) =>
      server.as((await server.as().create('/sessions', { email, password })).token);
    const user = await signIn(owner);
    for (const [url, expected] of Object.entries(reads)) {
      const { body, text } = await user.get(url);
      // A later version may add fields.
      expect({ url, read: typeof expected === 'string' ? text : body }).toMatchObject({
        url,
        read: expected,
      });
    }

    // Sequences go on where they were, and a queued job still runs.
    const list = await user.create('/lists', { name: 'After' });
    expect((await user.get('/lists')).body.items.at(-1)).toEqual(list);
    const member = await signIn(queued);
    await expect
      .poll(async () => (await member.get(`/trips/${queued.tripId}`)).body.isRecomputing, {
        timeout: 15_000,
      })
      .toBe(false);
  },
);
