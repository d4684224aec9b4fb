import type { Problem } from '../protocol/index.js';

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

/** The paths of a contract that have an operation for `M`. */
export type PathsWith<Paths, M extends Method> = {
  [Path in keyof Paths]: Paths[Path] extends Record<M, object> ? Path : never;
}[keyof Paths];

export type OperationAt<Paths, Path extends keyof Paths, M extends Method> = Paths[Path][M &
  keyof Paths[Path]];

type Json = 'application/json';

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
      ? Content extends Record<Json, infer Value>
        ? Op extends { requestBody: object }
          ? { body: Value }
          : { body?: Value }
        : { body: Blob | BufferSource | string; contentType: keyof Content }
      : never
  : never;

type SuccessContent<Op> = Op extends { responses: infer Responses }
  ? Responses[keyof Responses & (200 | 201 | 202 | 204)] extends { content: infer Content }
    ? Content
    : undefined
  : never;

/** The body of a successful answer. One that is not JSON is text. */
export type DataOf<Op> =
  SuccessContent<Op> extends undefined
    ? undefined
    : SuccessContent<Op> extends Record<Json, infer Data>
      ? Data
      : string;

type ParseOption<Op> =
  SuccessContent<Op> extends undefined | Record<Json, unknown>
    ? { parseAs?: never }
    : { parseAs: 'text' };

/** There is no `headers` option, because it would let `If-Match` bypass the type check. */
export type CallOptions<Op> = ParamsOption<Op> &
  BodyOption<Op> &
  ParseOption<Op> & { signal?: AbortSignal; correlationId?: string };

/** The options as arguments, which may be left out if nothing in them is required. */
export type CallArguments<Options> =
  Record<never, never> extends Options ? [options?: Options] : [options: Options];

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
  [M in Method as Uppercase<M>]: <Path extends PathsWith<Paths, M>>(
    path: Path,
    ...options: CallArguments<CallOptions<OperationAt<Paths, Path, M>>>
  ) => Promise<Result<DataOf<OperationAt<Paths, Path, M>>>>;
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
  parseAs?: 'text';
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
