paths:
  /regions:
    get:
      operationId: listRegions
      summary: List your regions
      tags: [Regions]
      x-list: { sort: [name] }
      x-replica: { of: regions, window: all, limit: 1000 }
      responses:
        "200":
          description: A page of regions.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Region" } }
                  nextCursor: { $ref: "#/components/schemas/NextCursor" }
    post:
      operationId: createRegion
      summary: Create a region
      tags: [Regions]
      security: [{ bearer: ["regions:manage"] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                id: { $ref: "#/components/schemas/NewId" }
                name: { $ref: "#/components/schemas/Title" }
            example: { name: North }
      responses:
        "201": { $ref: "#/components/responses/Region" }
  /regions/{regionId}/members/{userId}:
    parameters:
      - { name: regionId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
      - { name: userId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
    put:
      operationId: addRegionMember
      summary: Let a user see a region, with its sites and inspections
      tags: [Regions]
      security: [{ bearer: ["regions:manage"] }]
      responses:
        "200": { $ref: "#/components/responses/Region" }
    delete:
      operationId: removeRegionMember
      summary: Take a user out of a region
      tags: [Regions]
      security: [{ bearer: ["regions:manage"] }]
      responses:
        "204": { description: The user is not a member. }

components:
  responses:
    Region:
      description: The region.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Region" }
  schemas:
    Region:
      type: object
      required: [id, name, memberIds]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        memberIds: { type: array, items: { $ref: "#/components/schemas/Id" } }
