import { type Queries, rowsOf } from '../db/database.js';
import { SetupError } from '../db/setup-error.js';
import { namePattern, sourcePattern, timesReadIn, withoutLiterals } from '../db/sql-text.js';
import type { TableMap } from '../db/table-map.js';
import type { Join } from '../model/audience.js';
import type { KindModel } from '../model/kind-model.js';
import { viewerFrom } from '../model/load.js';
import { run } from './migrate.js';

/* A replica hears only of writes to the rows that a rule declares. These checks refuse a rule that depends on more. */

const clock =
  /\b(now\s*\(|current_(date|time|timestamp)\b|localtime(stamp)?\b|\w+_timestamp\s*\(\s*\)|random\s*\(|age\s*\([^,]*\)|current_setting\s*\()/i;

/** The part of a condition that can change without a write, if there is one. */
export const clockIn = (text: string) => clock.exec(withoutLiterals(text))?.[0];

/** The innermost parentheses around a place in the text: where they open, and what they hold. */
function groupAround(text: string, at: number): [start: number, inside: string] {
  const open: number[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    const start = bracket === '(' ? void open.push(index) : open.pop();
    if (start !== undefined && start < at && index > at)
      return [start, text.slice(start + 1, index)];
  }
  return [0, text];
}

/** The conditions that must all hold for a subquery to give a row. */
function conjunctsOf(text: string): string[] {
  let depth = 0;
  const outer = text.replace(/./gs, (char) => {
    const isNested = char === '(' ? depth++ > 0 : char === ')' ? --depth > 0 : depth > 0;
    return isNested ? '_' : char;
  });
  if (/\b(or|union)\b/i.test(outer)) return [];
  const cuts = [...outer.matchAll(/\b(where|and|on|join|group|order|limit)\b/gi)];
  return [{ 0: '', index: 0 }, ...cuts].flatMap(({ 0: word, index }, n) => {
    const [start, end] = [index + word.length, cuts[n]?.index];
    const part = text.slice(start, end).trim();
    return /^\(_*\)$/.test(outer.slice(start, end).trim()) ? conjunctsOf(part.slice(1, -1)) : part;
  });
}

/** Whether the subquery at this place reads only the rows that the join's pair names. */
function keepsTo({ theirs, ours }: Join, text: string, at: number): boolean {
  if (theirs.key === 'tenantId' && ours.key === 'tenantId') return true;
  const column = (name: string) => `(?:[^\\s=()]+\\.)?${namePattern(name)}`;
  const [their, our] = [column(theirs.name), column(ours.name)];
  const [start, subquery] = groupAround(text, at);
  const equality = new RegExp(`^(${their}\\s*=\\s*${our}|${our}\\s*=\\s*${their})$`, 'i');
  return (
    conjunctsOf(subquery).some((conjunct) => equality.test(conjunct)) ||
    (new RegExp(`${our}\\s+(not\\s+)?in\\s*\\(*$`, 'i').test(text.slice(0, start)) &&
      new RegExp(`^\\s*select\\s+(distinct\\s+)?${their}\\s+from\\b`, 'i').test(subquery))
  );
}

const chainAdvice =
  'To follow several relations, give each kind its own rule and chain them, as in ' +
  'viewer.sees(sites, inspectionsTable.siteId) and viewer.isMember(membersTable.userId, { on: [membersTable.regionId, sitesTable.regionId] }).';

function faultInText(kind: KindModel, kinds: readonly KindModel[]): string | undefined {
  const { ownRule = '', joins = [] } = kind.audience ?? {};
  const text = withoutLiterals(ownRule);
  if (clockIn(text))
    return `its answer can change without a write, because of "${clockIn(text)}". Let a job write a column when the time has come, and read that column.`;
  if (timesReadIn(text, kind.table) > 0)
    return `it reads other rows of ${kind.table.name}. Copy what decides, such as the id of a tree's root, into a column of each record.`;
  for (const { table, theirs, ours } of joins) {
    const pairs = joins.filter((join) => join.table === table);
    const places = [...text.matchAll(new RegExp(sourcePattern(table), 'gi'))];
    if (!places.every(({ index }) => pairs.some((join) => keepsTo(join, text, index))))
      return `each subquery on ${table.name} must require ${table.name}.${theirs.name} = ${kind.table.name}.${ours.name}, as "joins" says, outside any "or". ${chainAdvice}`;
    const scoped = kinds.find(
      (other) => other !== kind && other.scope.length > 0 && has(other, table),
    );
    if (scoped)
      return `it joins ${table.name}, of which a device's scope hides rows. Take the scope off ${scoped.name}, or let that kind's own rule read the table and use viewer.sees(${scoped.name}, …).`;
  }
  return undefined;
}

const has = (kind: KindModel, table: TableMap) =>
  [kind, ...kind.children].some((part) => part.table === table);

/** Asks PostgreSQL what the rule reads, so that SQL written by hand hides nothing. */
async function faultInDatabase(tx: Queries, { table, audience }: KindModel) {
  if (!audience) return undefined;
  const parents = audience.parents.map((_, n) => `true as sees_${n}`);
  await run(tx, [
    `create view pawl.rule_check as select ${audience.ownRule} as sees
      from ${viewerFrom('null', 'null')}, (select ${parents}) as parents, ${table.sql}`,
  ]);
  const [[undeclared] = []] = await rowsOf<[string]>(tx, {
    text: `select coalesce('the table ' || pg_class.oid::regclass, 'the function ' || pg_proc.oid::regproc)
      from pg_rewrite join pg_depend on objid = pg_rewrite.oid and classid = 'pg_rewrite'::regclass
        left join pg_class on refclassid = 'pg_class'::regclass and pg_class.oid = refobjid
        left join pg_proc on refclassid = 'pg_proc'::regclass and pg_proc.oid = refobjid
      where ev_class = 'pawl.rule_check'::regclass and (
        pg_class.oid <> ev_class and pg_class.oid not in (select json_array_elements_text($1::json)::regclass)
        or provolatile <> 'i' and pronamespace <> 'pawl'::regnamespace)`,
    values: [
      JSON.stringify([table, ...audience.joins.map((join) => join.table)].map(({ sql }) => sql)),
    ],
    once: true,
  });
  await run(tx, ['drop view pawl.rule_check']);
  return undeclared && `it reads ${undeclared}, whose changes Pawl does not follow. ${chainAdvice}`;
}

/** Refuses a rule under which a replica could go wrong. */
export async function checkRules(
  tx: Queries,
  logged: Iterable<KindModel>,
  kinds: readonly KindModel[],
) {
  for (const kind of logged) {
    const fault = faultInText(kind, kinds) ?? (await faultInDatabase(tx, kind));
    if (fault)
      throw new SetupError(
        `A replica cannot follow the visibility rule of "${kind.name}": ${fault}`,
      );
  }
}
