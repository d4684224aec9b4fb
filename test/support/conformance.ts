import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { expect } from 'vitest';
import { dereferencer } from '../../src/server/contract/document.js';

const checks = new Map();

/** Gives a check that a response is one that the contract documents for its request. */
export function conformanceTo(contract) {
  // Servers with equal contracts share a check, because compiling its schemas is slow.
  const key = JSON.stringify(contract);
  if (!checks.has(key)) checks.set(key, createCheck(contract));
  return checks.get(key);
}

function createCheck(contract) {
  const ajv = formats(new Ajv2020({ strict: false, allErrors: true }));
  ajv.addFormat('decimal', /^-?\d+(\.\d+)?$/);
  const { components } = contract;
  const paths = Object.entries(dereferencer(contract)(contract.paths))
    .map(([path, item]) => ({
      path,
      item,
      pattern: new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}$`),
    }))
    .sort((a, b) => a.path.split('{').length - b.path.split('{').length);

  const validators = new Map();
  /** A schema that refers to itself still has a `$ref`. */
  const compile = (schema) =>
    ajv.compile(/"\$ref"/.test(JSON.stringify(schema)) ? { ...schema, components } : schema);

  return (method, url, { status, headers, body, text }) => {
    const operation = paths.find(
      ({ pattern, item }) => item[method] && pattern.test(url.split('?')[0]),
    )?.item[method];
    if (!operation) return;
    const label = `${operation.operationId} answered ${status} ${text?.slice(0, 400)}`;
    const documented = operation.responses[status];
    expect(documented, `${label}, which the contract does not list`).toBeDefined();
    expect(headers['cache-control'], label).toContain('no-store');
    if (documented.headers?.ETag) expect(headers.etag, label).toBe(`"${body.version}"`);
    if (documented.headers?.Location) expect(headers.location, label).toContain(body.id);
    if (!documented.content) return expect(text ?? '', label).toBe('');
    const type = headers['content-type']?.split(';')[0];
    expect(Object.keys(documented.content), label).toContain(type);
    if (!/[/+]json$/.test(type)) return;
    const validate = validators.getOrInsertComputed(documented.content[type].schema, compile);
    expect(validate(body) || validate.errors, label).toBe(true);
  };
}
