import { versionTag } from '../../../protocol/index.js';
import { bodyText } from '../../body-text.js';
import { reread } from '../../reread.js';
import { foreignProblem } from '../../transport.js';
import type { AnyOptions, Method, Result } from '../../typed-calls.js';
import { parseAfterTag } from '../outbox/tags.js';
import { localProblem, locked, unavailable } from '../problems.js';
import type { SyncContext } from '../sync/context.js';
import { type Http, isApiProblem } from '../sync/http.js';
import type { Session } from '../vault/session.js';
import type { Tab } from './tab.js';

function urlOf(path: string, { params }: AnyOptions): string {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(params?.query ?? {}))
    for (const value of [values ?? []].flat()) query.append(name, `${value}`);
  const filled = path.replace(/\{([^}]+)\}/g, (_, name) =>
    encodeURIComponent(`${params?.path?.[name]}`),
  );
  return `${filled}?${query}`;
}

/** Not through the online client, which keeps records in memory where a wipe cannot reach. */
function request(http: Http, token: string, method: Method, path: string, options: AnyOptions) {
  const { params, body, contentType, correlationId, parseAs, signal } = options;
  const isRaw = contentType || body instanceof FormData;
  const call = {
    method: method.toUpperCase(),
    path: urlOf(path, options),
    isWholePath: true,
    token,
    body: isRaw ? (body as BodyInit) : bodyText(body),
    headers: { ...params?.header, 'content-type': contentType, 'x-correlation-id': correlationId },
  };
  const send = async (signal?: AbortSignal): Promise<Result<unknown>> => {
    const response = await http.send({ ...call, signal });
    if (response.ok) {
      if (parseAs) return { data: await response[parseAs](), response };
      const text = await response.text();
      return { data: text ? JSON.parse(text) : undefined, response };
    }
    const problem = await response.json().catch(() => undefined);
    return { error: isApiProblem(problem) ? problem : foreignProblem(response), response };
  };
  // An upload or a download may take any time.
  if (isRaw || parseAs === 'blob') return send(signal);
  return http.withTimeout((timeout) => send(signal ? AbortSignal.any([signal, timeout]) : timeout));
}

/**
 * Replaces the tag of a queued edit with the version that the edit produced. Returns undefined if
 * that version is not known.
 */
function withVersion(options: AnyOptions, { outbox }: Session): AnyOptions | undefined {
  const after = parseAfterTag(String(options.params?.header?.['If-Match']));
  if (!after) return options;
  const edit = outbox.outcomeOf(after);
  if (edit?.outcome !== 'applied' || !edit.version) return undefined;
  const header = { 'If-Match': versionTag(edit.version) };
  return { ...options, params: { ...options.params, header } };
}

/** Pushes the queue. Returns whether every write that was made before this call is settled. */
async function drainQueue({ vault }: SyncContext, tab: Tab): Promise<boolean> {
  await vault.catchUp();
  const last = [...(vault.session?.outbox.pending.keys() ?? [])].at(-1);
  if (!last) return true;
  await tab.syncer?.syncNow();
  return !vault.session?.outbox.pending.has(last);
}

/** Calls the server with the device's token. A write waits for all that were queued before it. */
export async function callDirectly(
  context: SyncContext,
  tab: Tab,
  method: Method,
  path: string,
  options: AnyOptions,
) {
  const { vault, http } = context;
  const what = `${method.toUpperCase()} ${path}`;
  const deviceId = vault.session?.deviceId;
  const mayGo = method === 'get' || (await drainQueue(context, tab));
  const { session } = vault;
  if (!session || session.deviceId !== deviceId) return { error: locked() };
  if (!mayGo) return { error: unavailable(`${what}, which waits for the queued writes,`) };
  const resolved = withVersion(options, session);
  if (!resolved) {
    const detail =
      'Its tag names an edit that was refused, or settled long ago. Read the record again.';
    return { error: localProblem('blocked', detail) };
  }
  const { token } = session.credential;
  const result = await request(http, token, method, path, resolved).catch(() =>
    options.signal?.throwIfAborted(),
  );
  if (!result) {
    const problem = unavailable(what);
    if (method !== 'get') problem.detail += ' If the request did arrive, it may have been applied.';
    return { error: problem };
  }
  if (result.error?.code === 'version_mismatch')
    result.current = await reread(
      (...read) => request(http, token, 'get', ...read),
      path,
      resolved,
    );
  if (result.error?.code === 'device_revoked') await vault.end(session, result.error);
  else if (vault.session?.deviceId !== deviceId) return { error: locked() };
  return result;
}
