import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

/** An identity provider on loopback. Set `fault(response)` to spoil its answers. */
export async function startProvider(alg = 'ES256') {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  const keys = [{ ...(await exportJWK(publicKey)), kid: 'one' }];
  const http = createServer((_, response) => {
    provider.fetches++;
    if (provider.fault) provider.fault(response);
    else response.end(JSON.stringify({ keys }));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const [issuer, audience] = ['https://id.example.com/', 'notes'];
  const provider = {
    keys,
    fetches: 0,
    fault: undefined,
    env: {
      PAWL_JWKS_URL: `http://127.0.0.1:${http.address().port}/jwks`,
      PAWL_JWT_ISSUER: issuer,
      PAWL_JWT_AUDIENCE: audience,
      PAWL_JWT_TENANT_CLAIM: 'https://example.com/org',
      PAWL_JWT_ROLE_CLAIM: 'access.roles',
      PAWL_JWT_ADMIN_ROLE: 'manager',
    },
    sign({ org, roles, ...claims }, how) {
      const now = Math.floor(Date.now() / 1000);
      const standard = { iss: issuer, aud: audience, sub: 'user-1', iat: now, exp: now + 600 };
      const own = { 'https://example.com/org': org, access: { roles } };
      return provider.signExactly({ ...standard, ...own, ...claims }, how);
    },
    signExactly: (claims, { key = privateKey, kid = 'one' } = {}) =>
      new SignJWT(claims).setProtectedHeader({ alg, kid }).sign(key),
    stop: () => http.close().closeAllConnections(),
  };
  return provider;
}
