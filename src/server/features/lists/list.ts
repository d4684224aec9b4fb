import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { ListQuery } from '../../../protocol/index.js';
import { propertiesOf } from '../../contract/document.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { rowSchemaOf } from '../../contract/operations.js';
import { SetupError } from '../../db/setup-error.js';
import { numberedAfter } from '../../db/sql-text.js';
import type { Actor } from '../../model/actor.js';
import type { AnyList } from '../../model/handlers.js';
import { asViewer, viewerValues } from '../../model/load.js';
import type { Serialized } from '../../model/operation-io.js';
import { bindListTable, type ListTable } from './list-table.js';
import { type PageSource, readPage } from './page.js';
import { findChangedField, findUnstoredField } from './served-as-stored.js';

/** A `list()` handler, with the columns of its operation's `x-list`. */
export interface RecordList {
  readQuery: ListTable['readQuery'];
  page(source: PageSource, actor: Actor, query: ListQuery, where?: SQL): Promise<Serialized>;
}

function bindList(endpoint: Endpoint, { of, columns, newestFirst }: AnyList): RecordList {
  const kind = of.model;
  const ordinal = getTableColumns(kind.table.source).ordinal as PgColumn;
  const table = bindListTable(endpoint, ordinal, columns);
  const changed = table.fields.length > 0 && findChangedField(kind, table.fields);
  if (changed) {
    throw new SetupError(
      `${endpoint.id}: x-list names "${changed}", but the present() of ${kind.name} changes its value, so a filter would compare what the caller does not see. Store the value as it is served, or take it out of x-list.`,
    );
  }
  return {
    readQuery: table.readQuery,
    page(source, actor, query, where) {
      const own = numberedAfter(viewerValues(actor), where ?? sql`true`);
      const rows = {
        from: `${asViewer}, ${kind.table.sql}
          where ${kind.visible} and ${table.ordinal.key} > 0 and (${own.text})`,
        values: own.values,
        narrowed: !!where,
        json: kind.json,
        decode: kind.decode,
        serialize: (found: readonly unknown[]) => endpoint.serializeRows(kind, found),
        newestFirst,
      };
      return readPage(source, actor, table, rows, query);
    },
  };
}

/** Refuses a field that a list serves and the writes under its path take, but no column stores. */
function checkStored(list: Endpoint, { of: { model: kind } }: AnyList, all: readonly Endpoint[]) {
  const isOwn = ({ path }: Endpoint) =>
    path === list.path || path.replace(/\/\{[^}]+\}$/, '') === list.path;
  const written = all.filter(isOwn).flatMap(({ body }) => Object.keys(propertiesOf(body?.json)));
  const served = Object.keys(propertiesOf(rowSchemaOf(list)));
  const unstored = findUnstoredField(
    kind,
    served.filter((name) => written.includes(name)),
  );
  if (!unstored) return;
  throw new SetupError(
    `The contract writes and serves "${unstored}" at ${list.path}, but the table ${kind.table.name} has no such column, so its value would be lost. Add the column.`,
  );
}

/** The lists by their operations' ids. Refuses an `x-list` that cannot be honoured. */
export function bindLists(endpoints: readonly Endpoint[]): Map<string, RecordList> {
  const lists = new Map<string, RecordList>();
  for (const endpoint of endpoints) {
    const { id, handler, list, builtIn } = endpoint;
    if (handler.type === 'list') {
      checkStored(endpoint, handler.spec, endpoints);
      lists.set(id, bindList(endpoint, handler.spec));
    } else if (list && !builtIn) {
      // The audit log lists rows that are no records, and binds its own table.
      throw new SetupError(`${id} has x-list, so its handler must be a list().`);
    }
  }
  return lists;
}

export const isNewestFirst = ({ handler }: Endpoint) =>
  handler.type === 'list' && !!handler.spec.newestFirst;
