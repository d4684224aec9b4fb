import { hash } from 'node:crypto';

/** It ignores carriage returns, which git adds and removes between systems. */
export const digestOf = (bytes: Buffer) =>
  hash('sha256', bytes.toString('latin1').replaceAll('\r', ''), 'base64url');

/** By path, the digest of each file that this process has read for a contract, as it was then. */
export const digestsRead = new Map<string, string>();
