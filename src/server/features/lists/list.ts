import { type SQL, sql } from 'drizzle-orm';
import type { Endpoint } from '../../contract/endpoints.js';
import { numberedAfter } from '../../db/sql-text.js';
import type { Actor } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import { asViewer, viewerValues } from '../../model/load.js';
import { rowsAs, type Tenancy } from '../../model/tenancy.js';
import { readPage } from './page.js';
import { inIndexOrder, type PageQuery } from './paging.js';

interface Listing extends PageQuery {
  kind: KindModel;
  where: SQL | undefined;
  newestFirst: boolean | undefined;
  serializeRows: Endpoint['serializeRows'];
}

export function listRecords(tenancy: Tenancy, actor: Actor, listing: Listing) {
  const { kind, where = sql`true`, newestFirst } = listing;
  const ordinal = `${kind.table.sql}.ordinal`;
  return readPage(listing, {
    newestFirst,
    fetch(after, most) {
      const filter = numberedAfter([...viewerValues(actor), after, most], where);
      return rowsAs(tenancy, actor, inIndexOrder, {
        text: `select ${kind.json} from ${asViewer}, ${kind.table.sql}
          where ${kind.visible} and ${ordinal} > 0 and ${ordinal} ${newestFirst ? '<' : '>'} $5::bigint
            and (${filter.text})
          order by ${ordinal} ${newestFirst ? 'desc' : 'asc'} limit $6::int`,
        values: filter.values,
      });
    },
    keyOf: (json) => kind.decode(json).ordinal as number,
    serialize: (rows) => listing.serializeRows(kind, rows),
  });
}
