import { expect, test } from 'vitest';
import { spooled } from '../../src/server/features/personal-data/spool.js';

const textOf = async (chunks) => Buffer.concat(await Array.fromAsync(chunks)).toString();

test('the source is read to its end while the reader waits, and all of it arrives', async () => {
  const [parts, ended] = [['é', 'x'.repeat(200_000), 'end'], Promise.withResolvers()];
  async function* source() {
    yield* parts;
    ended.resolve();
  }
  const chunks = spooled(source());
  const { value: first } = await chunks.next();
  await ended.promise;
  expect(Buffer.from(first).toString() + (await textOf(chunks))).toBe(parts.join(''));
});

test("the source's failure reaches the reader", async () => {
  async function* source() {
    yield 'some';
    throw new Error('on purpose');
  }
  await expect(textOf(spooled(source()))).rejects.toThrow('on purpose');
});

test('a reader who leaves ends the source', async () => {
  let isClosed = false;
  async function* source() {
    try {
      for (;;) yield 'more';
    } finally {
      isClosed = true;
    }
  }
  const chunks = spooled(source());
  await chunks.next();
  await chunks.return(undefined);
  expect(isClosed).toBe(true);
});
