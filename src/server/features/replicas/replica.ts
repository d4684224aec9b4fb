import { hash } from 'node:crypto';
import type { ReplicaPolicy, RoleTable } from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { rowSchemaOf } from '../../contract/operations.js';
import { rowShapeOf } from '../../contract/row-shape.js';
import { SetupError } from '../../db/setup-error.js';
import type { FieldMap } from '../../db/table-map.js';
import { isRestricted, type KindModel } from '../../model/kind-model.js';
import { sourcesOf } from '../../schema/past-visibility.js';
import { type Narrowing, narrowingOf } from './narrowing.js';
import { orderOf } from './order.js';
import { pastSql } from './past-sql.js';
import { replicaSql } from './sql.js';

export interface Replica {
  policy: ReplicaPolicy;
  kind: KindModel;
  /** The list operation that declares it, whose requirements it shares. */
  operation: Endpoint;
  narrowing: Narrowing | undefined;
  /** Some callers' replicas lack some of the tenant's records. */
  isRestricted: boolean;
  /** The sources of its past rows, as JSON. */
  sources: string;
  shape: string;
  /** A digest of all in its declaration that decides which rows a client holds, and in what shape. */
  digest: string;
  sql: ReturnType<typeof replicaSql>;
  past: ReturnType<typeof pastSql>;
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
  roles: RoleTable,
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
    const order = orderOf(kind, windowField(policy, kind, id));
    const narrowing = narrowingOf(operation, kind, roles);
    const sources = JSON.stringify(sourcesOf(kind));
    const shape = rowShapeOf(operation);
    replicas.set(policy.of, {
      policy,
      kind,
      operation,
      narrowing,
      isRestricted: isRestricted(kind) || !!narrowing,
      sources,
      shape,
      digest: hash('sha256', JSON.stringify([policy, shape, kind.visible, sources])),
      sql: replicaSql(kind, order, !!narrowing),
      past: pastSql(kind, order, !!narrowing),
    });
  }
  return replicas;
}
