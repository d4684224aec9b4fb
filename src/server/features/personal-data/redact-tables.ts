import { type Queries, quoteName, type Statement } from '../../db/database.js';
import { mayMention, patternsOf } from './identifiers.js';
import { linkedByTrail, type Person, type Reach, type Redaction } from './redact-records.js';
import { inChunks, type TenantTable } from './tenant-tables.js';

/** In the kernel's tables these name a kind, an operation or a job. */
const isKernelWord = (name: string) => /^(kind|operation|name|relation|source|digest)$/.test(name);

type Found = [
  table: string,
  place: string,
  isLinked: boolean,
  recordId: string | null,
  values: unknown[],
];

interface Search {
  tenantId: string;
  person: Person;
  redaction: Redaction;
  reach: Reach;
  /** Records that are linked to the person, though their trails may not show it. */
  linked: ReadonlySet<string>;
}

/** Replaces the person's identifiers in a table that holds no records, such as the trail or the jobs. Tells whether any is left. */
export async function redactTable(
  tx: Queries,
  table: TenantTable,
  { tenantId, person, redaction, reach, linked }: Search,
): Promise<boolean> {
  const texts = table.texts.filter(({ name }) => !table.isKernels || !isKernelWord(name));
  if (texts.length === 0 || person.identifiers.length === 0) return false;
  const columns = texts.map(({ name }) => `own.${quoteName(name)}`);
  const isTrail = table.name === 'pawl.trail';
  // An outcome is only a copy of an answer, and need not name the record that it is about.
  const within = table.name === 'pawl.outcomes' ? 'tenant' : reach;
  let isLeft = false;
  const chunks = inChunks<Found>(tx, {
    text: `select tableoid::text, ctid::text, ${isTrail ? `${linkedByTrail('own.record_id', '$3')}, record_id` : 'own::text ~ $3, null'},
        json_build_array(${columns})
      from ${table.sql} as own where tenant_id = $1::uuid and ${mayMention(columns, '$2')} for update`,
    values: [tenantId, patternsOf(person.identifiers), person.ids.join('|')],
  });
  for await (const rows of chunks) {
    const updates = rows.flatMap(([oid, place, isLinked, recordId, values]): Statement[] => {
      const redact = redaction.redactorFor(
        (isLinked || linked.has(recordId ?? '')) && !redaction.namesakes.has(recordId ?? ''),
        within,
      );
      const next = texts.map(({ name, isFixed }, at) =>
        isFixed ? values[at] : redact(values[at], name),
      );
      isLeft ||= redaction.mentions(next);
      const changed = texts.flatMap((column, at) =>
        next[at] === values[at] ? [] : [{ ...column, value: next[at] }],
      );
      if (changed.length === 0) return [];
      const names = changed.map(({ name }) => quoteName(name));
      const typed = changed.map(({ name, type }) => `${quoteName(name)} ${type}`);
      return [
        {
          text: `update ${table.sql} set (${names}) = (select * from json_to_record($3::json) as next (${typed}))
            where tableoid = $1::oid and ctid = $2::tid`,
          values: [
            oid,
            place,
            JSON.stringify(Object.fromEntries(changed.map(({ name, value }) => [name, value]))),
          ],
        },
      ];
    });
    if (updates.length > 0) await tx.batch(updates);
  }
  return isLeft;
}
