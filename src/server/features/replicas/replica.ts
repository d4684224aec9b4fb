import type { ReplicaPolicy } from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { rowSchemaOf } from '../../contract/operations.js';
import { SetupError } from '../../db/setup-error.js';
import type { FieldMap } from '../../db/table-map.js';
import type { KindModel } from '../../model/kind-model.js';
import { type ReplicaSql, replicaSql } from './sql.js';

export interface Replica {
  policy: ReplicaPolicy;
  kind: KindModel;
  /** The list operation that declares it, whose requirements it shares. */
  operation: Endpoint;
  sql: ReplicaSql;
}

function windowField({ window }: ReplicaPolicy, kind: KindModel, id: string): FieldMap | undefined {
  const field = window && kind.fields.find(({ key }) => key === window.field);
  if (!window || (field?.required && /^(date|timestamp.* with time zone)$/.test(field.type)))
    return field;
  throw new SetupError(
    `${id}: x-replica.window.field must be a date or instant column of ${kind.name} that is never null.`,
  );
}

export function bindReplicas(
  operations: readonly Endpoint[],
  kindNamed: (name: string, asker: string) => KindModel,
): Map<string, Replica> {
  const replicas = new Map<string, Replica>();
  for (const operation of operations) {
    const { id, replica: policy } = operation;
    if (!policy) continue;
    const kind = kindNamed(policy.of, id);
    if (!rowSchemaOf(operation))
      throw new SetupError(
        `${id}: x-replica belongs on a list operation, which answers { items }.`,
      );
    if (!kind.stamped)
      throw new SetupError(`${id}: ${policy.of} is not stamped, so it can have no replica.`);
    if (replicas.has(policy.of)) throw new SetupError(`${id}: ${policy.of} has a replica already.`);
    if (policy.scope !== kind.scope[0]?.key) {
      throw new SetupError(
        `${id}: x-replica.scope must be the first scope column of ${kind.name}: ${kind.scope[0]?.key ?? 'it has none'}.`,
      );
    }
    const sql = replicaSql(kind, windowField(policy, kind, id));
    replicas.set(policy.of, {
      policy,
      kind,
      operation,
      sql,
    });
  }
  return replicas;
}
