tags:
  - name: Audit
    description: Who changed what, and what an admin should look at.

paths:
  /trail/{kind}/{recordId}:
    get:
      operationId: getTrail
      x-mcp: true
      summary: List a record's mutations
      description: For anyone who may read the record.
      tags: [Audit]
      parameters:
        - {
            name: kind,
            in: path,
            required: true,
            description: "The record kind, such as `users`.",
            schema: { type: string },
            example: users,
          }
        - {
            name: recordId,
            in: path,
            required: true,
            schema: { $ref: "common.yaml#/components/schemas/Id" },
            example: 01900000-0000-7000-8000-00000000a001,
          }
        - $ref: "common.yaml#/components/parameters/Limit"
        - $ref: "common.yaml#/components/parameters/Cursor"
      responses:
        "200": &entries
          description: A page of entries, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/TrailEntry" } }
                  nextCursor: { $ref: "common.yaml#/components/schemas/NextCursor" }
  /audit:
    get:
      operationId: listAudit
      x-mcp: true
      summary: List the tenant's mutations
      description: It leaves out what others did to private records that the admin may not read.
      tags: [Audit]
      x-requires: [admin]
      x-list: { filter: [recordId, userId, deviceId, kind, operation, at], sort: [at] }
      responses:
        "200": *entries
  /review-items:
    get:
      operationId: listReviewItems
      x-mcp: true
      summary: List review items
      tags: [Audit]
      x-requires: [admin]
      x-list: { filter: [type, recordId, deviceId, createdAt], sort: [createdAt] }
      parameters:
        - { name: status, in: query, schema: { type: string, enum: [open, resolved] } }
      responses:
        "200":
          description: A page of review items, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/ReviewItem" } }
                  nextCursor: { $ref: "common.yaml#/components/schemas/NextCursor" }
  /review-items/{reviewItemId}:
    parameters: &reviewItemId
      - {
          name: reviewItemId,
          in: path,
          required: true,
          schema: { $ref: "common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000a004,
        }
    get:
      operationId: getReviewItem
      x-mcp: true
      summary: Read a review item
      tags: [Audit]
      x-requires: [admin]
      responses:
        "200": &reviewItem
          description: The review item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReviewItem" }
  /review-items/{reviewItemId}/resolve:
    parameters: *reviewItemId
    post:
      operationId: resolveReviewItem
      x-mcp: true
      summary: Resolve a review item
      description: The first resolution stands.
      tags: [Audit]
      x-requires: [admin]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                resolution: { type: string, maxLength: 2000 }
            example: { resolution: Written off. }
      responses:
        "200": *reviewItem

components:
  schemas:
    TrailEntry:
      type: object
      required:
        [
          kind,
          recordId,
          action,
          operation,
          userId,
          deviceId,
          correlationId,
          at,
          madeAt,
          version,
          changes,
        ]
      properties:
        kind: { type: string }
        recordId: { $ref: "common.yaml#/components/schemas/Id" }
        action: { type: string, enum: [created, updated, deleted] }
        operation: { type: string }
        userId: { type: [string, "null"], format: uuid, description: Null for a job. }
        deviceId: { type: [string, "null"], format: uuid }
        correlationId: { type: string }
        at: { $ref: "common.yaml#/components/schemas/Instant" }
        madeAt:
          $ref: "common.yaml#/components/schemas/Instant"
          description: Before `at` for a mutation that was queued.
        version: { type: [integer, "null"], format: int64 }
        changes:
          type: array
          items:
            type: object
            required: [field, from, to]
            properties:
              field:
                {
                  type: string,
                  description: "Such as `title`, or `stages/<id>/label` for a child.",
                }
              from: {}
              to: {}
    ReviewItem:
      type: object
      required:
        [
          id,
          type,
          detail,
          operation,
          recordId,
          deviceId,
          data,
          createdAt,
          resolvedAt,
          resolvedBy,
          resolution,
        ]
      properties:
        id: { $ref: "common.yaml#/components/schemas/Id" }
        type: { type: string, description: "A stable name, such as `offline_action_refused`." }
        detail: { type: string }
        operation: { type: string }
        recordId: { type: [string, "null"], format: uuid }
        deviceId: { type: [string, "null"], format: uuid }
        data: { type: object, additionalProperties: true }
        createdAt: { $ref: "common.yaml#/components/schemas/Instant" }
        resolvedAt: { type: [string, "null"], format: date-time }
        resolvedBy: { type: [string, "null"], format: uuid }
        resolution: { type: [string, "null"] }
