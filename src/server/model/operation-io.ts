import type { Readable } from 'node:stream';
import type { JsonOr, SuccessKeys, UsualKey } from '../../protocol/index.js';
import type { Actor } from './actor.js';

type Parameters<Op, Place extends string> = Op extends {
  parameters: { [P in Place]?: infer Found };
}
  ? [NonNullable<Found>] extends [never]
    ? Record<string, never>
    : NonNullable<Found>
  : never;

type FormType = 'application/x-www-form-urlencoded' | 'multipart/form-data';

/** A form is parsed if its schema names fields. */
type FormOr<Content, Other, Form = Content[keyof Content & FormType]> = [Form] extends [never]
  ? Other
  : [Form] extends [object]
    ? Form
    : Other;

type Body<Op> = Op extends { requestBody?: infer Found }
  ? [NonNullable<Found>] extends [never]
    ? undefined
    : NonNullable<Found> extends { content: infer Content }
      ? JsonOr<Content, FormOr<Content, AsyncIterable<Uint8Array>>>
      : never
  : never;

/** A validated request. An optional JSON body or form that was left out is `{}`; any other body is a stream. */
export interface Input<Op = unknown> {
  params: Parameters<Op, 'path'>;
  query: Parameters<Op, 'query'>;
  /** The header parameters, named as in the contract. */
  headers: Omit<Parameters<Op, 'header'>, 'If-Match' | 'Authorization' | 'Content-Type'>;
  body: Body<Op>;
  /** The `Content-Type` of a body that is a stream. */
  contentType?: string;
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
    /** Which of the operation's media types it has. The default is the first. */
    readonly type?: string,
  ) {}
}

interface ReplyParts {
  status?: number;
  headers?: object;
  body?: unknown;
}

/** An answer with headers, or with another of the operation's statuses than the first. */
export class Reply<const Parts extends ReplyParts = ReplyParts> {
  /** Keeps a record that has a field `parts` from passing as one. */
  declare private readonly isReply: true;

  constructor(readonly parts: Parts) {}
}

/** A JSON body that is text already. */
export class Serialized {
  constructor(readonly text: string) {}
}

type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;

type BodyOf<Response> = Response extends { content: infer Content }
  ?
      | DeepReadonly<JsonOr<Content, never>>
      | ([JsonOr<Content, never>] extends [never] ? string | Uint8Array : never)
      | Streamed
      | Serialized
  : // biome-ignore lint/suspicious/noConfusingVoidType: a handler without an answer returns nothing
    void;

/** Without the index signature that the generated types have. The kernel sets `ETag`. */
type Declared<Headers> = {
  [Name in keyof Headers as string extends Name ? never : Exclude<Name, 'ETag'>]: Headers[Name];
};

type HeadersOf<Response, Key> = (Response extends { headers: infer Headers }
  ? Declared<Headers>
  : unknown) &
  (Key extends 301 | 302 | 303 | 307 | 308 ? { Location: string } : unknown);

type PartsOf<Responses, Key extends keyof Responses> = (Key extends UsualKey<Responses>
  ? { status?: Key & number }
  : { status: Key }) &
  (Record<never, never> extends HeadersOf<Responses[Key], Key>
    ? { headers?: HeadersOf<Responses[Key], Key> }
    : { headers: HeadersOf<Responses[Key], Key> }) &
  (Responses[Key] extends { content: object }
    ? { body: BodyOf<Responses[Key]> }
    : { body?: never });

/** What a handler gives: the body of the operation's first successful answer, or a `Reply`. */
export type Output<Op> = Op extends { responses: infer Responses }
  ?
      | BodyOf<Responses[UsualKey<Responses>]>
      | {
          [Key in SuccessKeys<Responses>]: Reply<PartsOf<Responses, Key> & ReplyParts>;
        }[SuccessKeys<Responses>]
  : never;

/** One row of a list operation's answer. */
export type RowOutput<Op> = Extract<
  Output<Op>,
  { items: unknown }
>['items'] extends readonly (infer Row)[]
  ? Row
  : never;
