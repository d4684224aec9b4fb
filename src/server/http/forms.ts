import { type Problem, problem } from '../../protocol/index.js';
import { multipartType } from '../contract/media-types.js';
import type { Fields } from '../contract/text-values.js';

/** Parsing a form holds the event loop, and each part costs far more than its bytes. */
const mostFields = 1000;
/** A field may hold JSON, which takes many times its size once it is parsed. */
const mostTextBytes = 1024 * 1024;

function countOf(bytes: Buffer, separator: string): number {
  let count = 0;
  for (let at = bytes.indexOf(separator); at >= 0 && count <= mostFields; count++)
    at = bytes.indexOf(separator, at + separator.length);
  return count;
}

const malformed = (detail: string) => ({ invalid: problem('bad_request', detail) });

async function entriesOf(bytes: Buffer, contentType: string, isMultipart: boolean) {
  if (isMultipart) {
    const headers = { 'content-type': contentType };
    return [...(await new Response(bytes as Buffer<ArrayBuffer>, { headers }).formData())];
  }
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  // URLSearchParams would put a replacement character where this throws.
  decodeURIComponent(text);
  return [...new URLSearchParams(text)];
}

/** A form's fields as they were sent. One that is repeated is an array. `fileNames` may hold files. */
export async function parseForm(
  bytes: Buffer,
  { type, header, fileNames }: { type: string; header: string; fileNames: readonly string[] },
): Promise<{ fields?: Fields; invalid?: Problem }> {
  const isMultipart = type === multipartType;
  const boundary = /boundary="?([^";]+)/i.exec(header)?.[1] ?? '';
  if (countOf(bytes, isMultipart ? `\r\n--${boundary}` : '&') > mostFields)
    return { invalid: problem('body_too_large', `A form may have at most ${mostFields} fields.`) };
  const entries = await entriesOf(bytes, header, isMultipart).catch(() => undefined);
  if (!entries) return malformed(`The body is not ${type} in UTF-8.`);

  const texts = entries.filter(
    ([name, value]) => typeof value === 'string' || !fileNames.includes(name),
  );
  const sizes = texts.map(([, value]) =>
    typeof value === 'string' ? Buffer.byteLength(value) : value.size,
  );
  if (sizes.reduce((sum, size) => sum + size, 0) > mostTextBytes)
    return {
      invalid: problem(
        'body_too_large',
        `Beside its files, a form may have at most ${mostTextBytes} bytes.`,
      ),
    };

  const groups = new Map<string, unknown[]>();
  for (const [name, value] of entries) {
    const isFile = typeof value !== 'string';
    // A browser sends a nameless, empty file for an input where none was chosen.
    if (isFile && !value.name && value.size === 0) continue;
    // Some clients send a part of JSON or text with a file name.
    groups
      .getOrInsert(name, [])
      .push(isFile && !fileNames.includes(name) ? await value.text() : value);
  }
  const fields = [...groups].map(([name, values]) => [
    name,
    values.length > 1 ? values : values[0],
  ]);
  return { fields: Object.fromEntries(fields) };
}
