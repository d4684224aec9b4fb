import type { paths as ShippedPaths } from '../generated/schema.js';
import { type Problem, versionTag } from '../protocol/index.js';
import { isVersioned, Pins, type Versioned } from './pins.js';
import { reread } from './reread.js';
import { createTransport, type TransportOptions } from './transport.js';
import {
  type AnyOptions,
  byMethod,
  type CallOptions,
  type DataOf,
  type Method,
  type OperationAt,
  type PathsWith,
  type Result,
  type TypedCalls,
} from './typed-calls.js';
import { type Watcher, Watches } from './watches.js';

export interface ClientOptions extends TransportOptions {
  /** The contract's `x-kernel-prefix`, if it has one. */
  kernelPrefix?: string;
  /** A guarded edit got a 412. Show `current`, and have the user redo the change. */
  onConflict?(conflict: { problem: Problem; current: Versioned | undefined }): void;
}

type PrefixOf<Path> = Path extends `${infer Prefix}/sync/events` ? Prefix : never;

/** A contract's `x-kernel-prefix` shows in its paths, so the compiler can ask for it. */
type PrefixOption<Prefix> = [Prefix] extends [never]
  ? { kernelPrefix?: string }
  : '' extends Prefix
    ? { kernelPrefix?: Prefix }
    : { kernelPrefix: Prefix };

/** The paths that read a whole versioned record. */
type RecordPaths<Paths> = {
  [Path in PathsWith<Paths, 'get'>]: DataOf<OperationAt<Paths, Path, 'get'>> extends Versioned
    ? Path & `${string}}`
    : never;
}[PathsWith<Paths, 'get'>];

export type Client<Paths = ShippedPaths> = TypedCalls<Paths> & {
  /**
   * The value for `If-Match`: the version of the record that this client last handed to the app.
   */
  tag(id: string): string;
  /** Reads a record now and after every change, until the function that it returns is called. */
  watch<Path extends RecordPaths<Paths>>(
    path: Path,
    options: CallOptions<OperationAt<Paths, Path & keyof Paths, 'get'>> &
      Watcher<DataOf<OperationAt<Paths, Path & keyof Paths, 'get'>>>,
  ): () => void;
  /** Frees the memory of a record that the app no longer shows. */
  forget(id: string): void;
};

/** The id in the last parameter of a path. */
function lastId(path: string, options: AnyOptions | undefined): string | undefined {
  const name = /\{([^}]+)\}$/.exec(path)?.[1];
  return name && String(options?.params?.path?.[name]).toLowerCase();
}

export function createClient<Paths = ShippedPaths>(
  clientOptions: ClientOptions & NoInfer<PrefixOption<PrefixOf<keyof Paths>>>,
): Client<Paths> {
  const transport = createTransport(clientOptions);
  const watches = new Watches(transport, clientOptions.kernelPrefix);
  const pins = new Pins((record) =>
    queueMicrotask(() => watches.show(pins.get(record.id) ?? record)),
  );

  async function call(
    method: Method,
    path: string,
    options: AnyOptions = {},
  ): Promise<Result<unknown>> {
    const countAtRequest = pins.count;
    const result = await transport.call(method, path, options);
    const { data, error, response } = result;
    const guarded = options.params?.header?.['If-Match'] !== undefined;
    if (error?.code === 'version_mismatch' && guarded) {
      // The edit is never sent again: only its author knows whether it still makes sense.
      const current = await reread((...read) => call('get', ...read), path, options);
      clientOptions.onConflict?.({ problem: error, current });
      return { error, current, response };
    }
    if (!isVersioned(data)) return result;
    // The version comes from the body, because proxies rewrite ETags.
    const whole =
      method === 'get' ? lastId(path, options) === data.id : guarded || response.status === 201;
    return whole ? { data: pins.offer(data, countAtRequest), response } : result;
  }

  const client = {
    ...byMethod(call),
    tag(id: string) {
      const pinned = pins.get(id);
      if (pinned) return versionTag(pinned.version);
      throw new Error(
        `This client has not read the record ${id}. Read it first, or pass versionTag(row.version).`,
      );
    },
    watch: (path: string, { onRecord, onGone, ...options }: AnyOptions & Watcher) =>
      watches.add({
        id: lastId(path, options) ?? '',
        read: () => call('get', path, options),
        onRecord,
        onGone,
      }),
    forget: (id: string) => pins.forget(id),
  };
  return client as unknown as Client<Paths>;
}
