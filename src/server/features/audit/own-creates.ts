import { hash } from 'node:crypto';
import { type Queries, rowsOf } from '../../db/database.js';
import type { Mutation } from '../../engine/mutation.js';

/** The same text for equal JSON values, whatever the order of their keys. Lengths make it unambiguous. */
function canonical(value: unknown): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (typeof value !== 'object' || value === null) return `${value};`;
  let text = '';
  if (Array.isArray(value)) for (const item of value) text += canonical(item);
  else
    for (const key of Object.keys(value).sort())
      text += canonical(key) + canonical(value[key as never]);
  return Array.isArray(value) ? `[${text}]` : `{${text}}`;
}

/** The same for two mutations with the same operation and input, in any order of keys. */
export const digestOf = ({ name, input }: Mutation) =>
  hash('sha256', name + canonical(input.params) + canonical(input.body), 'base64').slice(0, 22);

/** Looks in the trail for the same device's earlier create of the mutation's target. */
export async function findOwnCreate(tx: Queries, mutation: Mutation) {
  const { target, input } = mutation;
  if (!target) return undefined;
  const { name, table } = target.kind;
  const [own] = await rowsOf<{ isIdentical: boolean; exists: boolean; version: number | null }>(
    tx,
    {
      text: `select digest = $4 as "isIdentical", version::float8, exists (
        select from ${table.sql} where ${table.field('id').select} = $1::uuid and ${table.sql}.tenant_id = $5::uuid)
      from pawl.trail where record_id = $1::uuid and kind = $2 and device_id = $3::uuid and digest is not null limit 1`,
      values: [target.id, name, input.actor.deviceId, digestOf(mutation), input.actor.tenantId],
      named: true,
    },
  );
  return own;
}
