import { type Database, type Queries, quoteName } from '../../db/database.js';
import { SetupError } from '../../db/setup-error.js';
import { beginSnapshot, longTransaction } from '../../db/transaction.js';
import { run } from '../../schema/migrate.js';
import * as catalogue from './catalogue.js';
import { type Table, writeFile } from './file.js';

const bytesPerFetch = 1024 * 1024;
/** Large rows may follow small ones. */
const mostRowsPerFetch = 1000;

/** Every value travels as PostgreSQL's own text, which reads back exactly, whatever its type. */
async function* rowsAsLines(tx: Queries, { name, columns }: Table, counted: { rows: number }) {
  const texts = columns.map((column) => `${quoteName(column)}::text`);
  await run(tx, [
    `declare backup no scroll cursor for select to_json(array[${texts}])::text from ${name}`,
  ]);
  yield `${JSON.stringify(name)}\n`;
  for (let size = 8; ;) {
    const rows = await catalogue.textsOf(tx, `fetch ${size} from backup`);
    if (rows.length === 0) break;
    const text = `${rows.join('\n')}\n`;
    counted.rows += rows.length;
    size = Math.min(
      2 * size,
      mostRowsPerFetch,
      Math.ceil((bytesPerFetch * rows.length) / text.length),
    );
    yield text;
  }
  await run(tx, ['close backup']);
}

/** Writes one snapshot of the database to a file. It holds up no request, and changes nothing. */
export async function backUp(db: Database, path: string) {
  if (!(await catalogue.hasSchema(db.direct)))
    throw new SetupError(
      'This database holds nothing of Pawl. Check DATABASE_URL or PAWL_DATA_DIR.',
    );
  return longTransaction(db.direct, [beginSnapshot], async (tx) => {
    // Before the snapshot: a migration that rewrote a table after it would make that table look empty.
    await run(tx, ['lock table pawl.migrations in share mode']);
    await tx.batch([
      catalogue.bulkSettings,
      // With an empty path, the catalogue gives every name with its schema.
      { text: `select set_config('pawl.backup', 'on', true), set_config('search_path', '', true)` },
    ]);
    const hidden = await catalogue.readHiddenTables(tx);
    if (hidden.length > 0) {
      throw new SetupError(
        `Row-level security would hide rows of ${hidden.join(', ')}. Back up as the owner of the database, or as a user with BYPASSRLS.`,
      );
    }
    const header = {
      madeAt: new Date().toISOString(),
      migrations: await catalogue.readMigrations(tx),
      guards: await catalogue.readGuards(tx),
      tables: await catalogue.readTables(tx),
      sequences: await catalogue.readSequences(tx),
    };
    const counted = { rows: 0 };
    async function* body() {
      for (const table of header.tables) yield* rowsAsLines(tx, table, counted);
    }
    await writeFile(path, header, body());
    return {
      ...counted,
      tables: header.tables.length,
      leftOut: await catalogue.readOtherTables(tx),
    };
  });
}
