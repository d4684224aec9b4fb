import type { Readable } from 'node:stream';
import type { Actor } from './actor.js';

type Parameters<Op, Place extends string> = Op extends {
  parameters: { [P in Place]?: infer Found };
}
  ? [NonNullable<Found>] extends [never]
    ? Record<string, never>
    : NonNullable<Found>
  : never;

type JsonOr<Content, Other> = Content extends { 'application/json': infer Json } ? Json : Other;

type Body<Op> = Op extends { requestBody?: infer Found }
  ? [NonNullable<Found>] extends [never]
    ? undefined
    : NonNullable<Found> extends { content: infer Content }
      ? JsonOr<Content, AsyncIterable<Uint8Array>>
      : never
  : never;

/** A validated request. An optional JSON body that was left out is `{}`; any other body is a stream. */
export interface Input<Op = unknown> {
  params: Parameters<Op, 'path'>;
  query: Parameters<Op, 'query'>;
  body: Body<Op>;
  actor: Actor;
}

type AsArray<T> = [Extract<T, unknown[]>] extends [never] ? T : Extract<T, unknown[] | undefined>;

type WithArrays<Query> = { [Name in keyof Query]: AsArray<Query[Name]> };

/** A client may give a filter one value or several. A list's handler always gets an array. */
export interface ListInput<Op> extends Omit<Input<Op>, 'query'> {
  query: WithArrays<Input<Op>['query']>;
}

/** A body that is written as it is made, in the operation's media type. */
export class Streamed {
  constructor(
    readonly body: Readable | AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
    /** Makes it a download. */
    readonly fileName?: string,
  ) {}
}

/** A JSON body that is text already. */
export class Serialized {
  constructor(readonly text: string) {}
}

type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;

type Success<Responses> = Responses[keyof Responses & (200 | 201 | 202 | 204)];

/** The body of an operation's successful answer. */
export type Output<Op> = Op extends { responses: infer Responses }
  ? Success<Responses> extends { content: infer Content }
    ? DeepReadonly<JsonOr<Content, never>> | Streamed | Serialized
    : // biome-ignore lint/suspicious/noConfusingVoidType: a handler without an answer returns nothing
      void
  : never;

/** One row of a list operation's answer. */
export type RowOutput<Op> = Extract<
  Output<Op>,
  { items: unknown }
>['items'] extends readonly (infer Row)[]
  ? Row
  : never;
