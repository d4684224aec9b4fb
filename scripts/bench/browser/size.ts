import { gzipSync } from 'node:zlib';
import { bundle } from '../../support/page.js';

export const sizeName = 'Size of the offline client, minified and gzipped';

const limitKb = 28;

const kilobytes = async (source: string) =>
  gzipSync(await bundle(source, { minify: true }), { level: 9 }).length / 1000;

export async function sizeReport(): Promise<string> {
  const client = `export * from 'pawl/offline';`;
  const [ours, withContract, theirs] = [
    await kilobytes(client),
    await kilobytes(`${client} export { contract } from 'pawl/contract';`),
    await kilobytes(`export { default } from 'pouchdb-browser';`),
  ];
  const verdict = `limit ${limitKb} KB${ours > limitKb ? ', missed' : ''}`;
  return `${sizeName}: ${ours.toFixed(1)} KB (${verdict}), or ${withContract.toFixed(1)} KB with the shipped API's contract and its checks. PouchDB has ${theirs.toFixed(1)} KB.`;
}
