import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { jwksFromEnvironment, verifyWithJwks } from 'pawl/server';
import { v4 } from 'uuid';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { shippedApi } from '../../src/api.js';
import { useServer } from '../support/server.js';
import { startProvider } from './provider.js';

const provider = await startProvider('RS256');
afterAll(provider.stop);
const authenticate = vi.fn();
const server = useServer({
  api: (env) => ({ ...shippedApi(env), authenticate }),
  env: { PAWL_LOG_LEVEL: 'silent' },
});
const page = readFileSync('docs/own-identity.md', 'utf8');

/** Sets the server up as the page says, except that the keys come from the mock. Gives `GET /me` for a token. */
function follow(heading, usual, more = {}) {
  const env = parseEnv(page.split(`### ${heading}\n\n\`\`\`sh\n`)[1].split('```')[0]);
  expect(jwksFromEnvironment(env)).toBeTypeOf('function');
  const { PAWL_JWKS_URL } = provider.env;
  authenticate.mockImplementation(jwksFromEnvironment({ ...env, PAWL_JWKS_URL, ...more }));
  const sub = v4();
  return async (claims, how) => {
    const iat = Math.floor(Date.now() / 1000);
    const token = await provider.signExactly({ sub, iat, exp: iat + 60, ...usual, ...claims }, how);
    return (await server.as(token).get('/me')).body;
  };
}

const refused = (cause) => ({ status: 401, detail: expect.stringContaining(cause) });
const directory = (tid) => ({ tid, iss: `https://login.microsoftonline.com/${tid}/v2.0` });

/** An admin's token as each provider documents it, and what changes for others. */
const tokens = {
  'Amazon Cognito': {
    admin: {
      iss: 'https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_example',
      client_id: 'your-app-client-id',
      token_use: 'access',
      'cognito:groups': ['staff', 'admin'],
    },
    member: { 'cognito:groups': undefined },
    otherApp: { client_id: 'another' },
  },
  Clerk: {
    admin: {
      iss: 'https://clerk.example.com',
      azp: 'http://localhost:5173',
      v: 2,
      o: { id: 'org_1', slg: 'acme', rol: 'admin' },
    },
    member: { o: { id: 'org_1', rol: 'member' } },
    otherTenant: { o: { id: 'org_2', rol: 'admin' } },
    otherApp: { azp: 'https://another.example.com' },
  },
  Keycloak: {
    admin: {
      iss: 'https://id.example.com/realms/main',
      aud: ['api.example.com', 'account'],
      azp: 'web',
      organization: ['acme'],
      resource_access: { 'api.example.com': { roles: ['admin'] }, api: { roles: ['owner'] } },
    },
    member: { resource_access: { account: { roles: ['admin'] } } },
    otherTenant: { organization: ['globex'] },
    otherApp: { aud: 'account' },
  },
  'Microsoft Entra ID': {
    admin: {
      ...directory(v4()),
      aud: 'your-api-client-id',
      azp: 'your-app-client-id',
      roles: ['admin'],
    },
    member: { roles: undefined },
    otherTenant: directory(v4()),
    otherApp: { azp: 'another' },
  },
  Supabase: {
    admin: {
      iss: 'https://your-project.supabase.co/auth/v1',
      aud: 'authenticated',
      role: 'authenticated',
      is_anonymous: false,
      app_metadata: { tenant_id: 'acme', role: 'admin' },
    },
    member: { app_metadata: { tenant_id: 'acme' }, user_metadata: { role: 'admin' } },
    otherTenant: { app_metadata: { tenant_id: 'globex' } },
    otherApp: { aud: 'anon' },
  },
  Auth0: {
    admin: {
      iss: 'https://your-tenant.eu.auth0.com/',
      aud: ['https://api.example.com', 'https://your-tenant.eu.auth0.com/userinfo'],
      org_id: 'org_1',
      'https://example.com/roles': ['admin'],
    },
    member: { 'https://example.com/roles': [] },
    otherTenant: { org_id: 'org_2' },
    otherApp: { aud: 'https://another.example.com' },
  },
};
const recipe = (heading, more) => follow(heading, tokens[heading].admin, more);

test('every recipe on the page is tried here', () => {
  expect([...page.matchAll(/^### (.+)\n\n```sh/gm)].map(([, name]) => name)).toEqual(
    Object.keys(tokens),
  );
});

describe.each(Object.entries(tokens))('%s', (heading, { member, otherTenant, otherApp }) => {
  test('gives users their tenant and role', async () => {
    const me = recipe(heading);
    const { user, tenant } = await me();
    expect(user.role).toBe('admin');
    expect(await me({ ...member, sub: 'other' })).toMatchObject({
      tenant,
      user: { role: 'member' },
    });
    if (otherTenant) expect((await me(otherTenant)).tenant.id).not.toBe(tenant.id);
  });

  test('refuses a token for another app, for none, or of another issuer', async () => {
    const me = recipe(heading);
    const forNone = { aud: undefined, azp: undefined, client_id: undefined };
    for (const claims of [otherApp, forNone])
      expect(await me(claims)).toMatchObject({
        status: 401,
        detail: expect.stringMatching(/aud|azp/),
      });
    expect(await me({ iss: 'https://another.example.com' })).toMatchObject(refused('"iss"'));
  });
});

test("Cognito's ID token is no access token", async () => {
  const idToken = { token_use: 'id', aud: 'your-app-client-id', client_id: undefined };
  expect(await recipe('Amazon Cognito')(idToken)).toMatchObject(refused('authorised party'));
});

test('Clerk needs a finished sign-in and an active organization', async () => {
  const me = recipe('Clerk');
  expect(await me({ sts: 'pending' })).toMatchObject(refused('not finished'));
  expect(await me({ o: undefined })).toMatchObject(refused('lacks the claim o.id'));
});

test('Keycloak must name one organization, by alias or by id', async () => {
  const [acme, globex] = [{ id: v4() }, { id: v4() }];
  const byAlias = recipe('Keycloak');
  expect(await byAlias({ organization: ['acme', 'globex'] })).toMatchObject(refused('several'));
  expect(await byAlias({ organization: { acme } })).toMatchObject(refused('lacks'));
  const byId = recipe('Keycloak', parseEnv(/`(PAWL_JWT_TENANT_CLAIM=.+?)`/.exec(page)[1]));
  expect((await byId({ organization: { acme } })).tenant.name).toBe(acme.id);
  expect(await byId({ organization: { acme, globex } })).toMatchObject(refused('several'));
});

test("Entra's directory must agree with the issuer and the key", async () => {
  const [own, other] = [directory(v4()), directory(v4())];
  const [key] = provider.keys;
  provider.keys.push(
    { ...key, kid: 'own', issuer: own.iss },
    { ...key, kid: 'any', issuer: directory('{tenantid}').iss },
  );
  const me = recipe('Microsoft Entra ID');
  const { tenant } = await me(own, { kid: 'own' });
  expect((await me(own, { kid: 'any' })).tenant.id).toBe(tenant.id);
  expect(await me(other, { kid: 'own' })).toMatchObject(refused('another issuer'));
  expect(await me({ ...own, tid: other.tid })).toMatchObject(refused('does not match'));
  expect(await me(directory('{tenantid}'))).toMatchObject(refused('GUID'));
  expect(await me({ aud: 'another' })).toMatchObject(refused('"aud"'));
  expect(await me(directory('9188040d-6c67-4c5b-b112-36a304b66dad'))).toMatchObject(
    refused('personal'),
  );

  const single = recipe('Microsoft Entra ID', { PAWL_JWT_ISSUER: own.iss });
  expect((await single(own)).tenant.id).toBe(tenant.id);
  expect(await single(other)).toMatchObject(refused('"iss"'));
});

test("Supabase's anonymous users get in only if they are allowed", async () => {
  expect(await recipe('Supabase')({ is_anonymous: true })).toMatchObject(refused('anonymous'));
  const open = recipe('Supabase', { PAWL_JWT_ANONYMOUS: 'allow' });
  expect((await open({ is_anonymous: true })).via).toBe('session');
});

test('a role claim that finds nothing is logged once, and again for each role that it takes', async () => {
  const me = recipe('Keycloak');
  const wrong = { resource_access: { 'api.example.com': { roles: { admin: true } } } };
  await me({ ...wrong, sub: 'first' });
  const warn = vi.spyOn(server.kernel.log, 'warn');
  await me();
  const { user } = await me(wrong);
  await me(wrong);
  await me({ ...wrong, sub: 'second' });
  const text = 'resource_access.api.example.com.roles, so its user was admin and is now member';
  expect(warn.mock.calls).toEqual([[{ userId: user.id }, expect.stringContaining(text)]]);
});

test('an empty list of parties does not stand in for an audience', () => {
  const options = { url: provider.env.PAWL_JWKS_URL, issuer: 'a', authorizedParties: [] };
  expect(() => verifyWithJwks(options)).toThrow('an audience or authorised parties');
});
