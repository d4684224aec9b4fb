tags:
  - name: Service
    description: The server itself.

paths:
  /health:
    get:
      operationId: getHealth
      summary: Check that the server is ready
      tags: [Service]
      security: []
      responses:
        "200":
          description: The server can reach its database, and is not shutting down.
          content: &healthy
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: { type: string, enum: [ok] }
  /health/live:
    get:
      operationId: getLiveness
      summary: Check that the process is alive
      description: It asks no database, so an outage of the database restarts no server.
      tags: [Service]
      security: []
      responses:
        "200":
          description: The process answers.
          content: *healthy
  /sample-data:
    post:
      operationId: createSampleData
      summary: Store the records that the examples name
      description: A sample record that exists, or was deleted, is left as it is.
      tags: [Service]
      x-requires: [admin]
      responses:
        "204": { description: The sample records are stored. }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A session's token, an API key or a device's token.

  parameters:
    IfMatch:
      name: If-Match
      in: header
      required: true
      description: The version that you last read, in double quotes. `*` skips the comparison.
      schema: { type: string }
      example: '"1"'
    Limit:
      name: limit
      in: query
      description: The most items on a page.
      schema: { type: integer, minimum: 1, maximum: 1000, default: 50 }
    Cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the page before, which had the same `sort`.
      schema: { type: string, maxLength: 8000 }

  headers:
    ETag:
      description: The record's version as a strong tag, such as `"7"`.
      schema: { type: string }
    Location:
      description: The path that reads the record.
      schema: { type: string }
    Retry-After:
      description: Seconds to wait.
      schema: { type: integer }

  schemas:
    Id: { type: string, format: uuid }
    NewId:
      type: [string, "null"]
      description: A UUIDv7 of your own, which makes a repeat safe. Without one, the server mints it.
      x-new-id: true
    SeenValues:
      type: object
      additionalProperties: true
      description: The record as you read it, or at least the fields that you change. If someone else has changed one of those since, the answer is 409 `field_conflict`.
      x-seen: true
    Instant: { type: string, format: date-time }
    Version:
      type: integer
      format: int64
      description: Send it in `If-Match`, in double quotes.
    NextCursor:
      type: [string, "null"]
      description: The `cursor` for the next page; null on the last.
    Problem:
      type: object
      description: An RFC 9457 problem. Branch on `code`.
      required: [type, title, status, code, detail]
      additionalProperties: false
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code: { type: string, pattern: "^[a-z][a-z0-9_]*$" }
        detail: { type: string }
        errors:
          type: array
          description: Each bad field, up to 100.
          items:
            type: object
            required: [pointer, detail]
            properties:
              pointer:
                {
                  type: string,
                  description: "A JSON pointer into the body, or `/name` for a query parameter or a header.",
                }
              detail: { type: string }
        conflicts:
          type: array
          description: For `field_conflict`, each field that both have changed, up to 100.
          items:
            type: object
            required: [pointer, yours, theirs]
            properties:
              pointer: { type: string }
              yours: { description: The value that this write would have stored. }
              theirs: { description: The value that is stored. }
        currentVersion: { $ref: "#/components/schemas/Version" }
        lastAcknowledgedSeq: { type: integer }
        retryAfterSeconds: { type: integer }
        handIn:
          type: boolean
          description: The device's user is disabled, and the server still takes its unsent writes for review.

  responses:
    BadRequest:
      description: "`bad_request`, `malformed_json`, `invalid_if_match`, or `unversioned_target` for an `If-Match` with no version to compare."
      content: &problem
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Unauthorized:
      description: "`unauthenticated`, `token_expired`, `device_revoked` or `user_disabled`."
      content: *problem
    Forbidden:
      description: "`forbidden`, or `out_of_scope` for a device. Nothing was changed."
      content: *problem
    NotFound:
      description: "`not_found`: the record does not exist, or you may not see it."
      content: *problem
    Busy:
      description: "`lock_timeout`: another write held the record for 3 s. Nothing was changed; try again."
      headers: &retry
        Retry-After: { $ref: "#/components/headers/Retry-After" }
      content: *problem
    Conflict:
      description: "`already_exists` for a taken id, `field_conflict` for a field that someone else has changed, or `lock_timeout` for a busy record. Nothing was changed."
      headers: *retry
      content: *problem
    PreconditionFailed:
      description: "`version_mismatch`: the record is now at `currentVersion`. Read it again and redo the change. Or `precondition_failed`, for `If-None-Match`."
      content: *problem
    TooLarge:
      description: "`body_too_large`: over 1 MiB, or over the `x-body-limit` of the operation, or nested more than 64 deep."
      content: *problem
    UnsupportedMediaType:
      description: "`unsupported_media_type`."
      content: *problem
    Unprocessable:
      description: "`validation_failed`, `invalid_id`, `id_taken`, `unknown_reference`, or the code of a domain rule. `errors` lists the fields."
      content: *problem
    PreconditionRequired:
      description: "`precondition_required`: `If-Match` is missing."
      content: *problem
    TooManyRequests:
      description: "`rate_limited`."
      headers: *retry
      content: *problem
    Unavailable:
      description: "`service_unavailable`: the database or another service is out of reach, or the server is overloaded."
      headers: *retry
      content: *problem
