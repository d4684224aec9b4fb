import { isUuid } from '../../protocol/checks/uuids.js';
import type { KindModel } from './kind-model.js';

export type RefMode = 'write' | 'read' | 'find' | 'create' | 'createOnce' | 'upsert' | 'childId';

declare const types: unique symbol;

/** Names a record for the kernel to lock and load. `apply` gets a `Given` and may return a `Next`. */
export interface Ref<Given = unknown, Next = unknown> {
  readonly kind: KindModel;
  readonly id: string;
  readonly mode: RefMode;
  /** For `childId`: which of the kind's children. */
  readonly child?: string;
  /** For `read`: the record may be missing. */
  readonly optional?: boolean;
  /** For a reference in the body: where. */
  readonly pointer?: string;
  readonly [types]?: { given: Given; next: Next };
}

/** One ref, or several by name. The first is the target, which `If-Match` is about. */
export type Locks = Ref | Readonly<Record<string, Ref | readonly Ref[] | undefined>>;

type GivenOne<R> =
  R extends Ref<infer Given, unknown>
    ? Given
    : R extends readonly (infer Member)[]
      ? GivenOne<Member>[]
      : undefined;

type NextOne<R> =
  R extends Ref<unknown, infer Next>
    ? Next | undefined
    : R extends readonly (infer Member)[]
      ? readonly NextOne<Member>[]
      : undefined;

/** The records that `L` names, in its shape. */
export type Given<L> = L extends Ref ? GivenOne<L> : { [K in keyof L]: GivenOne<L[K]> };

/** Their next states: `null` deletes a record, and one left out stays as it is. */
export type Next<L> = L extends Ref ? NextOne<L> : { [K in keyof L]?: NextOne<L[K]> };

type CommittedOne<R> =
  R extends Ref<infer Was, infer Now>
    ? [Now] extends [never]
      ? Was
      : NonNullable<Now> | Extract<Was, undefined>
    : R extends readonly (infer Member)[]
      ? CommittedOne<Member>[]
      : undefined;

/** The records after a write, in the shape of its locks. A deleted one is given as it last was. */
export type Committed<L> = L extends Ref ? CommittedOne<L> : { [K in keyof L]: CommittedOne<L[K]> };

const isRef = (locks: Locks): locks is Ref => typeof locks.mode === 'string';

/** Each ref of `locks` with the value at its place in `values`. */
export function pairUp(locks: Locks, values: unknown): [Ref, unknown][] {
  if (isRef(locks)) return [[locks, values]];
  const pairs: [Ref, unknown][] = [];
  for (const [name, named] of Object.entries(locks)) {
    const value = (values as Record<string, unknown> | undefined)?.[name];
    if (!Array.isArray(named)) {
      if (named) pairs.push([named as Ref, value]);
      continue;
    }
    for (const [index, ref] of named.entries()) {
      pairs.push([ref, (value as unknown[] | undefined)?.[index]]);
    }
  }
  return pairs;
}

export const refsIn = (locks: Locks): Ref[] => pairUp(locks, undefined).map(([ref]) => ref);

/** `locks` with each ref replaced by its value. */
export function resolveLocks(locks: Locks, valueFor: (ref: Ref) => unknown): unknown {
  if (isRef(locks)) return valueFor(locks);
  const values: Record<string, unknown> = {};
  for (const [name, named] of Object.entries(locks)) {
    values[name] = Array.isArray(named) ? named.map(valueFor) : named && valueFor(named as Ref);
  }
  return values;
}

export const sameRef = (a: Ref, b: Ref) =>
  a.id === b.id && a.kind === b.kind && a.mode === b.mode && a.optional === b.optional;

export const mustExist = ({ mode, optional }: Ref) =>
  mode === 'write' || (mode === 'read' && !optional);

export const mayCreate = ({ mode }: Ref) =>
  mode === 'create' || mode === 'createOnce' || mode === 'upsert';

/** Whether the ref asks only that its id be unused. */
export const claimsId = ({ mode }: Ref) =>
  mode === 'create' || mode === 'createOnce' || mode === 'childId';

export { isUuid };
