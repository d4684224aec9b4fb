import { quoteName, quoteText } from '../../db/database.js';

export interface Adoption {
  /** With its schema, if it has one. */
  table: string;
  /** A uuid column that is the table's key. Without one, the rows get a `pawl_id`. */
  key?: string | undefined;
  /** Gets the rows that are there, and those that old code will add. */
  tenantId: string;
}

/** Old code's login has no grant on Pawl's own objects, so its defaults run with their owner's. */
const definer = (name: string, value: string) =>
  `CREATE OR REPLACE FUNCTION pawl.${name}() RETURNS bigint LANGUAGE sql
  SECURITY DEFINER SET search_path = pg_catalog, pg_temp RETURN ${value};`;

/** The migration that gives an existing table what `adoptedColumns()` declares. */
export function adoptionSql({ table: name, key, tenantId }: Adoption): string {
  const path = name.split('.');
  const table = path.map(quoteName).join('.');
  const tenant = `coalesce(pawl.tenant(), ${quoteText(tenantId)})`;
  const columns = [
    ...(key ? [] : ['pawl_id uuid NOT NULL DEFAULT gen_random_uuid()']),
    `tenant_id uuid NOT NULL DEFAULT ${tenant}`,
    'ordinal bigint NOT NULL DEFAULT pawl.adopted_ordinal()',
    'stamp xid8 NOT NULL DEFAULT pg_current_xact_id()',
    'first_stamp xid8 NOT NULL DEFAULT pg_current_xact_id()',
    'pawl_version bigint NOT NULL DEFAULT pawl.adopted_version()',
    'pawl_created_at timestamp(3) with time zone NOT NULL DEFAULT now()',
    'pawl_updated_at timestamp(3) with time zone NOT NULL DEFAULT now()',
  ];
  const index = (purpose: string) => `${quoteName(`${path.at(-1)}_by_${purpose}`)} ON ${table}`;
  const statements = [
    definer('adopted_ordinal', `nextval('pawl.ordinal')`),
    definer('adopted_version', 'pawl.first_version()'),
    `ALTER TABLE ${table}\n${columns.map((column) => `  ADD COLUMN ${column}`).join(',\n')};`,
    `CREATE UNIQUE INDEX ${index('pawl_id')} (${quoteName(key ?? 'pawl_id')}, tenant_id);`,
    `CREATE INDEX ${index('age')} (tenant_id, ordinal) WHERE ordinal > 0;`,
    `CREATE INDEX ${index('stamp')} (tenant_id, stamp, ordinal) WHERE ordinal > 0;`,
    `-- Old code knows no tenants, so it sees one alone.
CREATE POLICY old_code_tenant ON ${table} AS RESTRICTIVE
  USING (tenant_id = (SELECT ${tenant}));`,
  ];
  return `${statements.join('\n--> statement-breakpoint\n')}\n`;
}
