import { isVersioned, type Versioned } from './pins.js';
import type { AnyOptions } from './typed-calls.js';

type Read = (path: string, options: AnyOptions) => Promise<{ data?: unknown }>;

/**
 * Reads the record that a guarded edit changes, by trying each prefix of the edit's path that ends
 * in a parameter: `/trips/{tripId}` for `/trips/{tripId}/stages/{stageId}`.
 */
export async function reread(
  read: Read,
  path: string,
  { params, signal }: AnyOptions,
): Promise<Versioned | undefined> {
  for (const { index } of path.matchAll(/\}/g)) {
    const options = { params: { path: params?.path }, signal };
    const result = await read(path.slice(0, index + 1), options).catch(() => undefined);
    if (isVersioned(result?.data)) return result.data;
  }
  return undefined;
}
