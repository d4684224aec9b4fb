import {
  type JsonOr,
  mergePatch,
  type Permission,
  withoutFields,
} from '../../../protocol/index.js';
import type { ApiTypes, QueueableOperation, Row } from '../contract.js';

/**
 * The replicas, including all earlier writes. An effect's own changes show only after it returns.
 */
export interface LocalRecords<Replicas> {
  get<Name extends keyof Replicas>(replica: Name, id: string): Replicas[Name] | undefined;
  /** In the order of their creation. */
  all<Name extends keyof Replicas>(replica: Name): readonly Replicas[Name][];
  put<Name extends keyof Replicas>(replica: Name, row: Replicas[Name]): void;
  remove(replica: keyof Replicas, id: string): void;
}

type BodyOf<Op> = Op extends { requestBody?: { content: infer Content } }
  ? JsonOr<Content, undefined>
  : undefined;

export interface EffectInput<Op> {
  params: Op extends { parameters: { path: infer Path } } ? Path : Record<never, never>;
  body: BodyOf<Op>;
  /** The id of the record or child that the write creates, or else an empty string. */
  newId: string;
  userId: string;
  /** Whether the user had a permission when they signed in on this device. */
  can(permission: Permission): boolean;
  /** When the write was made, by the server's time. */
  now: string;
  /** True for a capped action that was accepted without an answer from the server. */
  offline: boolean;
}

/**
 * What each operation does to the replicas, by its id. An effect runs many times and must depend on
 * its arguments alone. If it throws a Refusal when its write is made, the write is refused at once.
 */
export type Effects<Api extends ApiTypes> = {
  [Id in keyof Api['queueable'] & keyof Api['operations']]?: (
    input: EffectInput<Api['operations'][Id]>,
    local: LocalRecords<Api['replicas']>,
  ) => void;
};

export interface AnyInput extends Omit<EffectInput<unknown>, 'params' | 'body'> {
  params: Record<string, unknown>;
  body: object;
}

export type AnyLocal = LocalRecords<Record<string, Row>>;
export type AnyEffects = Record<string, ((input: AnyInput, local: AnyLocal) => void) | undefined>;

/**
 * The record that a write's path names, or else the one that it creates. The replica is an empty
 * string if the contract does not say.
 */
export const targetOf = (
  { on, creates = '' }: QueueableOperation,
  params: Record<string, unknown> | undefined,
  newId = '',
): [replica: string, id: string] =>
  on ? [on[0], String(params?.[on[1]]).toLowerCase()] : [creates, newId];

/** The effect of a plain create, merge or delete. */
export function plainEffect(operation: QueueableOperation, input: AnyInput, local: AnyLocal): void {
  const { creates = '', plain, blank = {}, secrets = [], seen = '' } = operation;
  const { params, newId, now } = input;
  const body = withoutFields(input.body, secrets);
  const [replica, id] = targetOf(operation, params);
  const row = local.get(replica, id);
  if (plain === 'delete') local.remove(replica, id);
  else if (plain === 'merge' && row)
    local.put(replica, mergePatch(row, { ...body, [seen]: undefined }));
  else if (plain === 'create' && !local.get(creates, newId)) {
    const values = Object.entries({ createdAt: now, updatedAt: now, ...params, ...body });
    const fields = Object.fromEntries(values.filter(([field]) => field in blank));
    local.put(creates, { ...blank, ...fields, id: newId });
  }
}
