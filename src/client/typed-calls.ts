import type { JsonOr, Problem, SuccessKeys } from '../protocol/index.js';

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

/** The paths of a contract that have an operation for `M`. */
export type PathsWith<Paths, M extends Method> = {
  [Path in keyof Paths]: Paths[Path] extends Record<M, object> ? Path : never;
}[keyof Paths];

export type OperationAt<Paths, Path extends keyof Paths, M extends Method> = Paths[Path][M &
  keyof Paths[Path]];

type HasJson<Content> = [JsonOr<Content, never>] extends [never] ? false : true;

/** A `FormData` brings its own `Content-Type`, with the boundary. */
type RawBody<Content> =
  | { body: Blob | BufferSource | URLSearchParams | string; contentType: TypeWithin<keyof Content> }
  | ('multipart/form-data' extends keyof Content ? { body: FormData; contentType?: never } : never);

type TypeWithin<Range> = Range extends '*/*'
  ? string
  : Range extends `${infer Kind}/*`
    ? `${Kind}/${string}`
    : Range;

/** An unguarded operation has `header?: never`, so passing it `If-Match` does not compile. */
type ParamsOption<Op> = Op extends { parameters: infer Params }
  ? Record<never, never> extends Params
    ? { params?: Params }
    : { params: Params }
  : never;

type BodyOption<Op> = Op extends { requestBody?: infer Body }
  ? [NonNullable<Body>] extends [never]
    ? { body?: never }
    : NonNullable<Body> extends { content: infer Content }
      ? HasJson<Content> extends true
        ? Op extends { requestBody: object }
          ? { body: JsonOr<Content, never> }
          : { body?: JsonOr<Content, never> }
        : RawBody<Content>
      : never
  : never;

/** `fetch` follows a redirect. */
type Successes<Op> = Op extends { responses: infer Responses }
  ? Responses[Exclude<SuccessKeys<Responses>, 301 | 302 | 303 | 307 | 308>]
  : never;

type DataIn<Response, Other> = Response extends { content: infer Content }
  ? JsonOr<Content, Other>
  : undefined;

type IsJson<Response> = Response extends { content: infer Content } ? HasJson<Content> : true;

/** The body of a successful answer. One that is not JSON is text, or with `parseAs: 'blob'` a Blob. */
export type DataOf<Op, ParseAs = 'text'> = [Successes<Op>] extends [never]
  ? unknown
  : DataIn<Successes<Op>, ParseAs extends 'blob' ? Blob : string>;

type ParseOption<Op> = [IsJson<Successes<Op>>] extends [true]
  ? { parseAs?: [Successes<Op>] extends [never] ? 'text' | 'blob' : never }
  : { parseAs: 'text' | 'blob' };

/** There is no `headers` option, because it would let `If-Match` bypass the type check. */
export type CallOptions<Op> = ParamsOption<Op> &
  BodyOption<Op> &
  ParseOption<Op> & { signal?: AbortSignal; correlationId?: string };

/** The options as arguments, which may be left out if nothing in them is required. */
export type CallArguments<Options, More = unknown> =
  Record<never, never> extends Options ? [options?: Options & More] : [options: Options & More];

export type Result<Data> =
  | { data: Data; error?: never; current?: never; response: Response }
  | {
      data?: never;
      error: Problem;
      /** After a 412: the record as it is now, for the user to redo the change on. */
      current?: Data;
      response: Response;
    };

export type TypedCalls<Paths> = {
  [M in Method as Uppercase<M>]: <
    Path extends PathsWith<Paths, M>,
    ParseAs extends 'text' | 'blob' = 'text',
  >(
    path: Path,
    ...options: CallArguments<CallOptions<OperationAt<Paths, Path, M>>, { parseAs?: ParseAs }>
  ) => Promise<Result<DataOf<OperationAt<Paths, Path, M>, ParseAs>>>;
};

/** The options of any call. */
export interface AnyOptions {
  params?: {
    path?: Record<string, unknown>;
    query?: Record<string, unknown>;
    header?: Record<string, unknown>;
  };
  body?: unknown;
  contentType?: string;
  parseAs?: 'text' | 'blob';
  signal?: AbortSignal;
  correlationId?: string;
}

/** `GET`, `POST` and the others over one function. */
export function byMethod<T>(call: (method: Method, path: string, options?: AnyOptions) => T) {
  const of = (method: Method) => (path: string, options?: AnyOptions) =>
    call(method, path, options);
  return {
    GET: of('get'),
    POST: of('post'),
    PUT: of('put'),
    PATCH: of('patch'),
    DELETE: of('delete'),
  };
}
