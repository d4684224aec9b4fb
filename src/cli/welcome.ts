import type { Operation } from '../server/app/cli-entry.js';

/** Reads only: a write would make stale the version that the docs' examples send. */
function curlLines(origin: string, operations: readonly Operation[]): string[] {
  const list = operations.find(
    ({ builtIn, method, path }) => !builtIn && method === 'get' && !path.includes('{'),
  );
  return ['/me', ...(list ? [list.path] : [])].map(
    (path) => `curl -i -H "Authorization: Bearer $TOKEN" ${origin}${path}`,
  );
}

export function welcome(
  origin: string,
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
    ...curlLines(origin, operations).map((line) => `  ${line}`),
    '',
  ].join('\n');
}
