import type { Operation } from '../server/app/cli-entry.js';

/** Reads only: a write would make stale the version that the docs' examples send. */
function curlLines(baseUrl: string, operations: readonly Operation[]): string[] {
  const list = operations.find(
    ({ builtIn, method, path }) => !builtIn && method === 'get' && !path.includes('{'),
  );
  const me = operations.find(({ builtInId }) => builtInId === 'getMe');
  return [me, list]
    .filter((operation) => !!operation)
    .map(({ path }) => `curl -i -H "Authorization: Bearer $TOKEN" ${baseUrl}${path}`);
}

export function welcome(
  baseUrl: string,
  owner: { email: string; password: string; token: string },
  operations: readonly Operation[],
): string {
  return [
    '',
    'This first start has created an owner. The password and the token are shown only now.',
    '',
    `  Email:    ${owner.email}`,
    `  Password: ${owner.password}`,
    '',
    'Paste these into another terminal:',
    '',
    `  export TOKEN=${owner.token}`,
    ...curlLines(baseUrl, operations).map((line) => `  ${line}`),
    '',
  ].join('\n');
}
