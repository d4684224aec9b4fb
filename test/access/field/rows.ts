import { v7 } from 'uuid';

/** Writes one tenant's rows by plain SQL. `run` takes a statement and its values. */
export function rowsIn(run, tenantId) {
  const snake = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return {
    async add(table, fields = {}) {
      const row = { id: v7(), tenantId, ...fields };
      const places = Object.keys(row).map((_, n) => `$${n + 1}`);
      await run(
        `insert into ${table} (${Object.keys(row).map(snake)}) values (${places})`,
        ...Object.values(row),
      );
      return row.id;
    },
    set: (table, id, key, value) =>
      run(`update ${table} set ${snake(key)} = $2 where id = $1`, id, value),
    remove: (table, id) => run(`delete from ${table} where id = $1`, id),
  };
}

/** A region with one site, one inspection and one photo. */
export async function addBranch(rows) {
  const regionId = await rows.add('regions');
  const siteId = await rows.add('sites', { regionId });
  const inspectionId = await rows.add('inspections', { siteId });
  return { regionId, siteId, inspectionId, photoId: await rows.add('photos', { inspectionId }) };
}
