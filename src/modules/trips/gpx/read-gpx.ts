import { pipeline } from 'node:stream/promises';
import { DecodeStream } from 'encoding-sniffer';
import { timeBudget } from 'pawl/server';
import { GpxParser, type GpxRoute } from './gpx-parser.js';

/** Parsing this much takes a few milliseconds. Other requests can run between two slices. */
const SLICE_BYTES = 64 * 1024;

async function* inSlices(file: AsyncIterable<Uint8Array>) {
  const pause = timeBudget();
  for await (const bytes of file) {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      yield bytes.subarray(at, at + SLICE_BYTES);
      await pause();
    }
  }
}

export async function readGpx(file: AsyncIterable<Uint8Array>): Promise<GpxRoute> {
  const parser = new GpxParser();
  await pipeline(inSlices(file), new DecodeStream({ defaultEncoding: 'utf-8' }), async (texts) => {
    for await (const text of texts) parser.write(text);
  });
  return parser.finish();
}
