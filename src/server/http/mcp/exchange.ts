import { INVALID_REQUEST, PARSE_ERROR } from '@modelcontextprotocol/server';
import type { FastifyReply } from 'fastify';
import { Refusal } from '../../../protocol/index.js';
import type { Contract } from '../../contract/document.js';
import { bindEndpoints, type Endpoint } from '../../contract/endpoints.js';
import { operationsOf } from '../../contract/operations.js';
import { action } from '../../model/handlers.js';
import type { Module } from '../../model/module.js';
import { readInput } from '../input.js';
import { MemoryLimits, smallBytes } from '../memory.js';
import type { Services } from '../services.js';
import { createMcpServer } from './server.js';

/** `POST /mcp` in the form of an operation, so that its body is read within the same limits as any other. */
function messageEndpoint(limitBytes: number): Endpoint {
  const post = {
    operationId: 'mcp',
    'x-body-limit': limitBytes,
    requestBody: { required: true, content: { 'application/json': { schema: true as never } } },
    responses: { 200: {} },
  };
  const operations = operationsOf({ paths: { '/mcp': { post } } });
  const module = { handlers: { mcp: action(async () => undefined as never) } } as unknown as Module;
  return bindEndpoints(operations, [module], () => undefined as never)[0] as Endpoint;
}

const rpcError = (code: number, message: string) =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status: 400 });

/** The HTTP side of one MCP message, from an authenticated caller. */
export function createExchange(services: Services, contract: Contract, limitBytes: number) {
  const { gate } = services;
  const endpoint = messageEndpoint(limitBytes);
  // Its own shares: messages that had used up REST's would wait for ever for room for their calls.
  const memory = new MemoryLimits(0);
  const answer = createMcpServer(services, contract);

  async function responseTo({ request }: FastifyReply): Promise<Response> {
    await memory.beforeHandler(request, endpoint);
    const { input, invalid } = await readInput(request, endpoint, memory);
    if (invalid?.code === 'malformed_json') return rpcError(PARSE_ERROR, invalid.detail);
    if (invalid) throw new Refusal(invalid);
    // The calls of a batch would count as one request. The protocol dropped batches in 2025-06-18.
    if (Array.isArray(input.body))
      return rpcError(INVALID_REQUEST, 'Send each message in a request of its own.');
    return answer(request, input.body ?? null);
  }

  return {
    async beforeBody(reply: FastifyReply): Promise<void> {
      gate.takePlace(reply, endpoint);
      await memory.beforeBody(reply.request, endpoint);
    },
    async handle(reply: FastifyReply): Promise<Buffer> {
      const response = await responseTo(reply);
      // This server sends no notifications, so each of the SDK's streams ends with its one answer.
      const payload = Buffer.from(await response.arrayBuffer());
      if (payload.length > smallBytes) memory.untilSent(reply, endpoint, payload.length);
      reply.code(response.status).type(response.headers.get('content-type') ?? 'text/plain');
      if (gate.draining) reply.header('connection', 'close');
      return payload;
    },
  };
}

export type Exchange = ReturnType<typeof createExchange>;
