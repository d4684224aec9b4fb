tags:
  - name: Sync
    description: Ordered pushes, replicas and live signals.

paths:
  /sync/push:
    post:
      operationId: push
      summary: Apply a device's queued mutations, once each and in order
      description: Runs any operation that has `x-offline`. A repeat gets the first outcome. With `refresh`, it also brings the changes of any number of replicas. With no mutations, it reports the backlog and fetches the time.
      tags: [Sync]
      x-requires: [device]
      x-body-limit: 4194304
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PushRequest" }
            example: { mutations: [], backlog: 0 }
      responses:
        "200":
          description: A result for each settled mutation. Send the others again.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PushResponse" }
        "409":
          {
            description: "`sequence_gap` or `sequence_reused`. Nothing was applied; renumber from `lastAcknowledgedSeq`.",
          }
  /sync/parcels:
    post:
      operationId: handInParcel
      summary: Hand in the unsent writes of a disabled user's locked device
      description: A locked device has no token. The seal proves whose writes these are. Each becomes a review item, and none is applied.
      tags: [Sync]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [deviceId, sealed]
              additionalProperties: false
              properties:
                deviceId: { $ref: "common.yaml#/components/schemas/Id" }
                sealed:
                  type: string
                  description: A JSON array of mutations without `seq`, encrypted with the device's key. In base64.
            example: { deviceId: 01900000-0000-7000-8000-00000000a002, sealed: AAAA }
      responses:
        "200":
          description: Whether the server has them all now. If not, the device keeps them.
          content:
            application/json:
              schema:
                type: object
                required: [accepted]
                properties:
                  accepted: { type: boolean }
  /sync/replicas/{name}:
    get:
      operationId: readReplica
      summary: Read a replica's changes since a cursor
      description: Without a cursor it is the first fill. Follow `cursor` while `hasMore` is true, and keep the last one for the next refresh.
      tags: [Sync]
      parameters:
        - name: name
          in: path
          required: true
          description: The `of` of an operation's `x-replica`.
          schema: { type: string }
          example: users
        - { name: cursor, in: query, schema: { type: string, maxLength: 16000 } }
        - name: limit
          in: query
          description: The most rows and removals on a page.
          schema: { type: integer, minimum: 1, maximum: 5000, default: 500 }
      responses:
        "200":
          description: A page of changes.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReplicaPage" }
        "403": { $ref: "common.yaml#/components/responses/Forbidden" }
  /sync/ids:
    get:
      operationId: newIds
      summary: Get ids for new records
      description: Gives UUIDv7s to a caller that cannot make them itself. Nothing is stored, so unused ids cost nothing.
      tags: [Sync]
      x-mcp: true
      parameters:
        - name: count
          in: query
          schema: { type: integer, minimum: 1, maximum: 100, default: 1 }
      responses:
        "200":
          description: Ids that nobody has used.
          content:
            application/json:
              schema:
                type: object
                required: [ids]
                properties:
                  ids: { type: array, items: { $ref: "common.yaml#/components/schemas/Id" } }
  /sync/events:
    get:
      operationId: streamEvents
      summary: Follow refresh signals and version events
      description: One stream serves a whole client, and carries no record data. It opens with a `refresh` of every replica. Swagger UI cannot show a stream; use `curl -N`.
      tags: [Sync]
      responses:
        "200":
          description: Server-sent events, each with an `Event` as its data.
          content:
            text/event-stream:
              schema: { $ref: "#/components/schemas/Event" }

components:
  schemas:
    Event:
      type: object
      required: [type, version, correlationId, data]
      properties:
        type:
          type: string
          enum: [current, changed, refreshed, gone, refresh]
          description: "`current` opens a record's stream, `changed` moved its version, `refreshed` changed its body alone, and `gone` means deleted or unshared. `refresh` names replicas to read."
        version: { $ref: "common.yaml#/components/schemas/Version" }
        correlationId:
          {
            type: string,
            description: "The `X-Correlation-Id` of the request, or the id of the pushed mutation, that caused it.",
          }
        data:
          type: object
          properties:
            kind: { type: string }
            id: { $ref: "common.yaml#/components/schemas/Id" }
            operation: { type: string }
            replicas: { type: array, items: { type: string } }
    PushRequest:
      type: object
      required: [mutations]
      additionalProperties: false
      properties:
        mutations:
          { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/PushMutation" } }
        backlog:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: How many unsettled mutations the device holds, these included.
        checkIds:
          type: array
          maxItems: 1000
          items: { $ref: "common.yaml#/components/schemas/Id" }
          description: Ids of settled mutations. The answer's `missingIds` says which of them the server has lost.
        refresh:
          type: object
          description: Asks for the next page of these replicas, as they are after the mutations.
          required: [cursors, limit]
          additionalProperties: false
          properties:
            cursors:
              type: object
              description: Each replica's cursor, by its name. It is empty for the first fill.
              maxProperties: 500
              additionalProperties: { type: string, maxLength: 16000 }
            limit:
              type: integer
              minimum: 1
              maximum: 5000
              description: The most rows and removals on all the pages together.
        nonce:
          type: string
          maxLength: 64
          description: The answer repeats it, so that a client can tell it from one that a cache has kept.
    PushMutation:
      type: object
      description: A fault in any field but `seq` and `id` refuses this mutation alone.
      x-envelope: [seq, id]
      required: [seq, id, operationId]
      additionalProperties: false
      properties:
        seq: { type: integer, minimum: 1, maximum: 9007199254740991 }
        id: { $ref: "common.yaml#/components/schemas/Id" }
        operationId: { type: string, maxLength: 100 }
        operationVersion:
          type: integer
          minimum: 1
          description: The `x-offline.version` that the app was built with. The default is the current one.
        params: { type: object, additionalProperties: true, description: The path parameters. }
        body: { description: The request body. }
        version:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: For a guarded operation, the version that the user saw.
        after:
          $ref: "common.yaml#/components/schemas/Id"
          description: In place of `version`, this device's earlier create or guarded edit of the record.
        dependsOn:
          type: array
          maxItems: 100
          items: { $ref: "common.yaml#/components/schemas/Id" }
          description: Earlier mutations whose refusal blocks this one.
        queuedAt:
          $ref: "common.yaml#/components/schemas/Instant"
          description: By the device's own clock. It is used only without `clock`, and never for caps.
        clock:
          {
            type: string,
            maxLength: 100,
            description: The `clock` of the last answer before it was queued.,
          }
        elapsedMs:
          {
            type: integer,
            minimum: 0,
            maximum: 9007199254740991,
            description: The time from that answer until it was queued.,
          }
        offline:
          { type: boolean, description: The device allowed this capped action without a verdict. }
        tooLarge:
          type: boolean
          description: It stands in for a mutation that is too large to send, and is refused as `body_too_large`. Its `body` holds at most the new id.
        resent:
          type: object
          description: The mutation was settled before, and is sent again because the server has lost it.
          required: [settledAt]
          additionalProperties: false
          properties:
            settledAt:
              $ref: "common.yaml#/components/schemas/Instant"
              description: The `serverTime` of the answer that settled it.
            refusedAs:
              type: string
              pattern: "^[^\\u0000]{1,200}$"
              description: The code of its refusal. It is then refused as `refused_before`, and never applied.
            wasApplied:
              type: boolean
              description: It was applied before a loss. So if it is a capped action, its app was told that it went through.
    PushResult:
      type: object
      required: [seq, id, outcome]
      properties:
        seq: { type: integer }
        id: { $ref: "common.yaml#/components/schemas/Id" }
        outcome: { type: string, enum: [applied, refused] }
        recordId: { $ref: "common.yaml#/components/schemas/Id" }
        version: { $ref: "common.yaml#/components/schemas/Version" }
        problem: { $ref: "common.yaml#/components/schemas/Problem" }
    PushResponse:
      type: object
      required: [lastAcknowledgedSeq, results, serverTime, clock, offlineLimitHours]
      properties:
        lastAcknowledgedSeq: { type: integer }
        results: { type: array, items: { $ref: "#/components/schemas/PushResult" } }
        missingIds:
          type: array
          items: { $ref: "common.yaml#/components/schemas/Id" }
          description: Those of the request's `checkIds` that have no outcome, in the same order.
        stalled:
          $ref: "common.yaml#/components/schemas/Problem"
          description: Why the mutation after the last result is not settled yet.
        serverTime: { $ref: "common.yaml#/components/schemas/Instant" }
        clock: { type: string, description: "`serverTime`, signed for this device." }
        offlineLimitHours: { $ref: "identity.yaml#/components/schemas/OfflineLimitHours" }
        nonce: { type: string }
        refreshProblem:
          $ref: "common.yaml#/components/schemas/Problem"
          description: Why some or all of the pages are missing.
        replicas:
          type: object
          description: A page for each replica of `refresh`, or null for one that the device may not read. It is left out if the push stalled.
          additionalProperties:
            oneOf: [{ $ref: "#/components/schemas/ReplicaPage" }, { type: "null" }]
    ReplicaPage:
      type: object
      required: [rows, removed, cursor, hasMore, reset, truncated, asOf]
      properties:
        rows:
          type: array
          description: Records as REST serves them.
          items:
            type: object
            required: [id]
            additionalProperties: true
            properties:
              id: { $ref: "common.yaml#/components/schemas/Id" }
        ordinals:
          type: array
          description: For each of `rows`, its place in the order of creation. A list orders ties by it.
          items: { type: integer, format: int64 }
        newestFirst: { type: boolean, description: The list's order without a `sort`. }
        shape:
          type: string
          description: A hash of the rows' schema. When it changes, the next page has `reset`.
        rowVersion:
          { type: integer, description: "The replica's `x-replica.version`, if it has one." }
        removed: { type: array, items: { $ref: "common.yaml#/components/schemas/Id" } }
        cursor: { type: string }
        hasMore: { type: boolean }
        reset:
          {
            type: boolean,
            description: The cursor no longer holds. Drop the replica; this page starts a new fill.,
          }
        truncated:
          {
            type: boolean,
            description: "The window has more rows than the limit, so the replica holds the newest.",
          }
        asOf:
          $ref: "common.yaml#/components/schemas/Instant"
          description: The replica is this fresh once `hasMore` is false.
