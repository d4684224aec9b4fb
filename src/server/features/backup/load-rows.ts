import { Readable } from 'node:stream';
import { type Queries, quoteName, rowsOf } from '../../db/database.js';
import { run } from '../../schema/migrate.js';
import { readBody, type Table } from './file.js';

const bytesPerInsert = 1024 * 1024;

async function insertInto(tx: Queries, { name, columns }: Table): Promise<string> {
  const types = new Map(
    await rowsOf<[string, string]>(tx, {
      text: 'select attname::text, format_type(atttypid, atttypmod) from pg_attribute where attrelid = $1::text::regclass',
      values: [name],
    }),
  );
  const values = columns.map((column, index) => `(cells ->> ${index})::${types.get(column)}`);
  return `insert into ${name} (${columns.map(quoteName)}) overriding system value
    select ${values} from jsonb_array_elements($1::jsonb) as cells`;
}

/** Pairs of statements that take off and put back what would act on each row: foreign keys and triggers. */
const readObstacles = (tx: Queries, tables: readonly Table[]) =>
  rowsOf<[string, string]>(tx, {
    text: `with loaded as (select value::regclass from json_array_elements_text($1::json))
      select format('alter table %s drop constraint %I', conrelid::regclass, conname),
          format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
        from pg_constraint where contype = 'f' and conparentid = 0
          and (conrelid in (table loaded) or confrelid in (table loaded))
      union all select format('alter table %s disable trigger %I', tgrelid::regclass, tgname),
          format('alter table %s enable trigger %I', tgrelid::regclass, tgname)
        from pg_trigger where not tgisinternal and tgenabled = 'O' and tgrelid in (table loaded)`,
    values: [JSON.stringify(tables.map(({ name }) => name))],
  });

interface Batch {
  text: string;
  rows: string[];
  bytes: number;
}

/** Gathers a backup's rows into inserts of about a megabyte. `inserts` has the text for each table's line. */
async function* batchesOf(path: string, inserts: ReadonlyMap<string, string>) {
  let batch: Batch = { text: '', rows: [], bytes: 0 };
  for await (const line of readBody(path)) {
    const next = line.startsWith('"') ? inserts.get(line) : undefined;
    if (next || batch.bytes > bytesPerInsert) {
      if (batch.rows.length > 0) yield batch;
      batch = { text: next ?? batch.text, rows: [], bytes: 0 };
    }
    if (next) continue;
    batch.rows.push(line);
    batch.bytes += line.length;
  }
  if (batch.rows.length > 0) yield batch;
}

/** Replaces the rows of the tables with those of a backup, and gives their number. */
export async function loadRows(tx: Queries, path: string, tables: readonly Table[]) {
  const obstacles = await readObstacles(tx, tables);
  await run(tx, [...obstacles.map(([off]) => off), `truncate ${tables.map(({ name }) => name)}`]);
  const inserts = new Map<string, string>();
  for (const table of tables) inserts.set(JSON.stringify(table.name), await insertInto(tx, table));

  let count = 0;
  // The stream reads the file ahead while the database inserts.
  const batches: AsyncIterable<Batch> = Readable.from(batchesOf(path, inserts), {
    highWaterMark: 2,
  });
  for await (const { text, rows } of batches) {
    await tx.batch([{ text, values: [`[${rows}]`], once: true }]);
    count += rows.length;
  }
  await run(
    tx,
    obstacles.map(([, on]) => on),
  );
  return count;
}
