import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { notFound, type ServerEvent } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import type { Release } from '../db/shares.js';
import type { Subscriber } from '../features/events/subscriber.js';
import { type Actor, tenancyKey, viewerKey } from '../model/actor.js';
import type { AnyInput } from '../model/handlers.js';
import type { KindModel } from '../model/kind-model.js';
import type { Ref } from '../model/refs.js';
import { readInput } from './input.js';
import { checkRequest } from './serve.js';
import type { Services } from './services.js';

/** A reader that falls this far behind is cut off; it reconnects to the current state. */
const mostBufferedBytes = 1024 * 1024;

const rightsOf = (actor: Actor) => tenancyKey(actor) + viewerKey(actor);

class EventStream implements Subscriber {
  /** The highest version of the record that was sent; undefined until the stream has opened. */
  private version: number | undefined;
  private releaseUnsent: Release | undefined;
  readonly replicas: readonly string[];
  readonly rights: string;

  constructor(
    private readonly services: Services,
    private readonly response: ServerResponse,
    private readonly authorization: string | undefined,
    readonly actor: Actor,
    readonly record: Ref | undefined,
  ) {
    this.rights = rightsOf(actor);
    this.replicas = record ? [] : services.replicaNames(actor);
    for (const event of ['drain', 'close']) response.on(event, () => this.releaseUnsent?.());
  }

  mayBrowse(kind: KindModel) {
    return this.services.mayBrowse(this.actor, kind);
  }

  private write(text: string) {
    const { response } = this;
    if (response.writableEnded || response.destroyed || this.version === undefined) return;
    if (response.write(text)) return;
    const bytes = response.writableLength;
    this.releaseUnsent?.();
    this.releaseUnsent = this.services.gate.memory.unsentEvents.tryTake(this.actor.tenantId, bytes);
    if (!this.releaseUnsent || bytes > mostBufferedBytes) response.destroy();
  }

  private sendVersion(type: 'current' | 'changed' | 'gone', version: number, correlationId = '') {
    const { kind, id } = this.record as Ref;
    this.send({ type, version, correlationId, data: { kind: kind.name, id } });
  }

  open(version: number, correlationId: string) {
    this.version = 0;
    if (this.record) this.sendVersion('current', version, correlationId);
    else
      this.send({
        type: 'refresh',
        version: 0,
        correlationId,
        data: { replicas: [...this.replicas] },
      });
  }

  send(event: ServerEvent) {
    if (this.version === undefined) return;
    if (this.record) {
      // Servers signal independently, so an older version may arrive later.
      if (event.type === 'changed' && event.version <= this.version) return;
      this.version = Math.max(this.version, event.version);
    }
    const version = this.record ? this.version : event.version;
    this.write(`data: ${JSON.stringify({ ...event, version })}\n\n`);
    if (this.record && event.type === 'gone') this.close();
  }

  heartbeat() {
    this.write(':\n\n');
  }

  async recheck() {
    try {
      const actor = await this.services.authenticate(this.authorization, { again: true });
      if (rightsOf(actor) !== this.rights) return this.close();
      const found = this.record && (await this.services.reader(actor, this.record));
      if (this.record) this.sendVersion(found ? 'changed' : 'gone', found?.version ?? 0);
    } catch {
      // The client learns the cause when it reconnects.
      this.close();
    }
  }

  close() {
    if (this.version !== undefined) this.response.end();
  }
}

interface Call {
  endpoint: Endpoint;
  spec: { record?(input: AnyInput): Ref };
  request: FastifyRequest;
  reply: FastifyReply;
}

export async function serveEvents(services: Services, { endpoint, spec, request, reply }: Call) {
  const { input, invalid } = await readInput(request, endpoint, services.gate.memory);
  const ref = spec.record?.(input);
  const { raw } = reply;
  if (raw.destroyed) return reply.hijack();
  const stream = new EventStream(services, raw, request.headers.authorization, input.actor, ref);
  raw.once('close', services.hub.add(stream));
  const record = ref && (await services.reader(input.actor, ref));
  if (ref && !record) throw notFound();
  checkRequest({ request, invalid }, record?.version);

  reply.hijack();
  raw.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    'content-type': 'text/event-stream',
    // Both tell a proxy to pass each event on at once.
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  });
  stream.open(record?.version ?? 0, request.pawlCorrelationId);
  // A revoke or an edit may have been signalled while the stream was opening.
  void stream.recheck();
}
