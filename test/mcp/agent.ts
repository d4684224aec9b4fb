import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';

/** The SDK's own client. `mode` is `legacy` for the protocol of 2025, or `auto` for the newest. */
export async function connectAgent(url, token, { mode = 'auto', headers } = {}) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: { authorization: `Bearer ${token}`, ...headers } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  const call = (name, args) => client.callTool({ name, arguments: args });
  const expecting = (isError) => async (name, args) => {
    const result = await call(name, args);
    if (!!result.isError !== isError) throw new Error(`${name} gave ${JSON.stringify(result)}`);
    return result.structuredContent;
  };
  const ok = expecting(false);
  return {
    client,
    call,
    ok,
    refused: expecting(true),
    newId: async () => (await ok('newIds')).ids[0],
    tools: async () =>
      Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool])),
  };
}

/** Posts a message, or any text, without the SDK. */
export const post = (url, token, message, headers) =>
  fetch(`${url}/mcp`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: typeof message === 'string' ? message : JSON.stringify(message),
  });
