import type { CallOptions } from '../../typed-calls.js';
import type { ApiTypes } from '../contract.js';
import type { EffectInput } from '../replicas/effects.js';
import type { QueuedWrite, RefusedWrite } from './write-lists.js';

export type QueueableId<Api extends ApiTypes> = keyof Api['queueable'] & keyof Api['operations'];

type At<Table, Key> = Key extends keyof Table ? Table[Key] : undefined;

/** The body of an operation, or of any of several. */
export type BodyOf<Api extends ApiTypes, Id> =
  Id extends QueueableId<Api> ? At<CallOptions<Api['operations'][Id]>, 'body'> : never;

/** A string. `ofOperation` is never set: it tells `resubmit` which body to ask for. */
export type MutationId<Id> = string & { readonly ofOperation?: Id };

interface Input<Api extends ApiTypes, Id extends QueueableId<Api>> {
  mutationId: MutationId<Id>;
  operationId: Id;
  params: EffectInput<Api['operations'][Id]>['params'];
  body: BodyOf<Api, Id>;
}

interface RefusedInput<Api extends ApiTypes, Id extends QueueableId<Api>> extends Input<Api, Id> {
  current: At<Api['replicas'], At<Api['targets'], Id>> | undefined;
}

/** A union of a table's values, or `unknown` if the API's types are not known. */
type OneOf<Table> = [keyof Table] extends [never] ? unknown : Table[keyof Table];

/** Checking `operationId` narrows the other fields, here and in `RefusedWriteOf`. */
export type QueuedWriteOf<Api extends ApiTypes> = QueuedWrite &
  OneOf<{ [Id in QueueableId<Api>]: Input<Api, Id> }>;

export type RefusedWriteOf<Api extends ApiTypes> = RefusedWrite &
  OneOf<{ [Id in QueueableId<Api>]: RefusedInput<Api, Id> }>;
