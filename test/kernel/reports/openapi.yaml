openapi: 3.1.0
info: { title: Reports, version: "1" }
security: [{ staff: [reports:read] }]
x-permissions:
  reports:read: Read reports
  reports:write: Write reports
  reports:all: Read other people's reports
  memos: Use memos
x-roles:
  member: [memos]
  inspector: [reports:read, reports:write]
  supervisor: [inspector, member, reports:all, reports:approve]
  guest: []
x-device-scopes:
  areaId: [reports:read, reports:write]
paths:
  /reports:
    get:
      operationId: listReports
      x-replica: { of: notes, window: all, limit: 100, scope: areaId }
      responses: &page
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Row" } }
                  nextCursor: { type: [string, "null"] }
    post:
      operationId: createReport
      security: [{ staff: [reports:write] }]
      x-offline: { kind: create }
      requestBody: &new
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                id: { $ref: "#/components/schemas/NewId" }
                memoId: { $ref: "#/components/schemas/Id", x-ref: cards }
      responses: &created
        "201":
          description: The record.
          content: { application/json: { schema: { $ref: "#/components/schemas/Row" } } }
  /reports/{reportId}/approval:
    put:
      operationId: approveReport
      security: [{ sso: [reports:approve, reports:write] }, { staff: [reports:all, memos] }]
      x-offline: { kind: set }
      parameters:
        - { name: reportId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "204": { description: Approved. }
  /memos:
    get:
      operationId: listMemos
      # Looser than the kind, whose own permission must hold all the same.
      x-replica: { of: cards, window: all, limit: 100 }
      responses: *page
    post:
      operationId: createMemo
      security: [{ staff: [] }]
      x-offline: { kind: create }
      requestBody: *new
      responses: *created
  /greeting:
    get:
      operationId: greet
      security: [{}, { staff: [reports:read] }, { key: [reports:read] }]
      responses: &who
        "200":
          description: The actor.
          content:
            application/json:
              schema:
                type: object
                properties:
                  role: { type: string }
                  isAdmin: { type: boolean }
                  approves: { type: boolean }
  /welcome:
    get:
      operationId: welcome
      security: []
      responses: *who
components:
  securitySchemes:
    staff: { type: http, scheme: Bearer }
    sso:
      type: oauth2
      flows:
        clientCredentials:
          tokenUrl: https://id.example.com/token
          scopes: { reports:approve: Approve reports }
    key: { type: apiKey, in: header, name: X-Key }
    unused: { type: apiKey, in: query, name: key }
  schemas:
    Row:
      type: object
      properties:
        id: { $ref: "#/components/schemas/Id" }
        title: { type: string }
